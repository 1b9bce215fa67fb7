//! The counters that take a search of the board, or of the whole game.

use super::Counter;
use crate::clicks::{self, Par};
use crate::play::{Record, Round};
use crate::rules::{Board, State};
use crate::solver::Tracker;

/// The solver's steps for one game's luck.
const LUCK_BUDGET: usize = 1_000_000_000;

/// It has only what was asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Appraisal {
    pub islands: Option<usize>,
    pub zini: Option<usize>,
    pub par: Option<Par>,
    /// Each move that had a risk, by its place among the events, and what it adds to pLuck. That is
    /// infinite if the move could not be safe, or its odds could not be counted.
    risks: Option<Vec<(usize, f64)>>,
}

impl Appraisal {
    pub fn of_board(layout: &Board, wanted: &[Counter]) -> Self {
        Self {
            islands: wanted.contains(&Counter::Islands).then(|| clicks::islands(layout)),
            zini: wanted.contains(&Counter::Zini).then(|| clicks::zini(layout)),
            par: wanted.contains(&Counter::FewestClicks).then(|| layout.fewest_clicks()),
            risks: None,
        }
    }

    pub fn of_game(record: &Record, wanted: &[Counter]) -> Self {
        let board = record.board.as_ref().map(|layout| Self::of_board(layout, wanted));
        let risks = wanted.contains(&Counter::Pluck).then(|| risks(record)).flatten();
        Self { risks, ..board.unwrap_or_default() }
    }

    pub(super) fn luck_after(&self, events: usize) -> Option<f64> {
        let past = self.risks.as_ref()?.iter().take_while(|risk| risk.0 < events);
        Some(past.fold(0.0, |sum, risk| sum + risk.1))
    }
}

fn risks(record: &Record) -> Option<Vec<(usize, f64)>> {
    let (mut round, events) = Round::rewound(record.clone()).ok()?;
    let (mut tracker, mut risks) = (Tracker::of(round.position()).ok()?, Vec::new());
    for (place, event) in events.into_iter().enumerate() {
        let asked = round.intent(event.1).filter(|_| round.state() == State::Playing);
        let targets = asked.map(|(action, cell)| round.position().targets(action, cell));
        let struck = round.struck().len();
        let changed = round.replay(event);
        if let Some(targets) = targets.filter(|_| !changed.is_empty()) {
            let chance =
                tracker.chance_of_all_safe(&targets).filter(|_| tracker.work() < LUCK_BUDGET);
            risks.extend((chance != Some(1.0)).then(|| (place, -chance.unwrap_or(0.0).log10())));
            if chance.is_none() {
                break;
            }
        }
        if !changed.is_empty() && !round.state().is_over() {
            round.struck()[struck..].iter().for_each(|&mine| tracker.learn_mine(mine));
            tracker.follow(round.position(), &changed).ok()?;
        }
    }
    Some(risks)
}
