//! The counters that take a search of the board, or of the whole game.

use super::Counter;
use crate::clicks::{self, Par};
use crate::play::{Record, Round};
use crate::rules::{Board, State};
use crate::solver::Tracker;

/// The most steps that the solver may take for one game's luck.
const LUCK_BUDGET: usize = 1_000_000_000;

/// What the slow counters are made from. It has only those that were asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Appraisal {
    /// The value of [`Counter::Islands`].
    pub islands: Option<usize>,
    /// The value of [`Counter::Zini`].
    pub zini: Option<usize>,
    /// The value of [`Counter::FewestClicks`], and whether it is proven.
    pub par: Option<Par>,
    risks: Option<Vec<RiskyMove>>,
}

/// A move that might have hit a mine.
#[derive(Clone, Copy, Debug, PartialEq)]
struct RiskyMove {
    /// Its index among the record's events.
    event: usize,
    /// What it adds to pLuck. That is infinite if the move could not be safe, or if its odds could
    /// not be counted.
    luck: f64,
}

impl Appraisal {
    /// Works out those of the wanted counters that depend only on the board.
    pub fn of_board(board: &Board, wanted: &[Counter]) -> Self {
        let mut appraisal = Self::default();
        if wanted.contains(&Counter::Islands) {
            appraisal.islands = Some(clicks::islands(board));
        }
        if wanted.contains(&Counter::Zini) {
            appraisal.zini = Some(clicks::zini(board));
        }
        if wanted.contains(&Counter::FewestClicks) {
            appraisal.par = Some(board.fewest_clicks());
        }
        appraisal
    }

    /// Works out the wanted counters of a game's board, and its luck if that is wanted.
    pub fn of_game(record: &Record, wanted: &[Counter]) -> Self {
        let mut appraisal = match &record.board {
            Some(board) => Self::of_board(board, wanted),
            None => Self::default(),
        };
        if wanted.contains(&Counter::Pluck) {
            appraisal.risks = risky_moves(record);
        }
        appraisal
    }

    /// The pLuck of the game's first so many events.
    pub(super) fn luck_after(&self, events: usize) -> Option<f64> {
        let past = self.risks.as_ref()?.iter().take_while(|risk| risk.event < events);
        // `sum` would make -0 of no risks.
        Some(past.fold(0.0, |sum, risk| sum + risk.luck))
    }
}

/// The list ends at the first move whose odds could not be counted.
fn risky_moves(record: &Record) -> Option<Vec<RiskyMove>> {
    let (mut round, events) = Round::rewound(record.clone()).ok()?;
    let mut tracker = Tracker::of(round.position()).ok()?;
    let mut risks = Vec::new();
    for (index, event) in events.into_iter().enumerate() {
        // The first reveal is no risk.
        let targets = match round.intent(event.1) {
            Some((action, cell)) if round.state() == State::Playing => {
                Some(round.position().targets(action, cell))
            }
            _ => None,
        };
        let struck_before = round.struck().len();
        let changed = round.replay(event);
        if changed.is_empty() {
            continue;
        }
        if let Some(targets) = targets {
            match tracker.chance_of_all_safe(&targets) {
                Some(chance) if tracker.work() < LUCK_BUDGET => {
                    if chance != 1.0 {
                        risks.push(RiskyMove { event: index, luck: -chance.log10() });
                    }
                }
                _ => {
                    risks.push(RiskyMove { event: index, luck: f64::INFINITY });
                    break;
                }
            }
        }
        if !round.state().is_over() {
            for &mine in &round.struck()[struck_before..] {
                tracker.learn_mine(mine);
            }
            tracker.follow(round.position(), &changed).ok()?;
        }
    }
    Some(risks)
}
