//! A player's weaknesses: a [`Study`] of each game, and a [`Report`] on them all.

mod report;
mod sample;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::report::{Finding, MIN_GAMES, RECENT_GAMES, Report, Trend};
pub use self::sample::median;
use crate::drill::{Moment, Topic};
use crate::review::{Grade, GradedMove, Review};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{Device, Input, OnMine, Origin, Record};
use flagstone_engine::rules::{Action, Shape};

/// An expert opens a board with a spree of reveals that come quicker than this, in milliseconds.
const SPREE_MS: u32 = 700;
/// The spree has ended once this many reveals in a row are proven.
const SPREE_PROVEN: usize = 3;
/// Two moves in a row that each take more than one number count as one thought, if they are at
/// most this far apart.
const SAME_THOUGHT_DISTANCE: usize = 3;
/// How many times are kept for one pattern in one game.
const MAX_TIMES: usize = 9;

/// How one game went with each pattern.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The shape of the game's cells.
    pub shape: Shape,
    /// The milliseconds from the first move that counts to the last.
    pub ms: u32,
    /// The counts for each topic that came up.
    pub tallies: BTreeMap<Topic, TopicCount>,
}

/// How one game went with one topic.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TopicCount {
    /// How often it came up.
    pub met: u32,
    /// How often that ended in a guess, a blunder or a wrong flag.
    pub missed: u32,
    /// The sum of those misses' chances of losing the game.
    pub risk: f32,
    /// Whether one of the misses lost the game.
    pub fatal: bool,
    /// The milliseconds that the player took to act on it, shortest first. Where there were many,
    /// this is an even sample of them.
    pub times: Vec<u32>,
    /// The last miss, or else the longest thought.
    pub worst: Option<Moment>,
}

impl Study {
    /// Studies a game, up to the first help that the player had.
    ///
    /// Returns `None` unless a person made the moves, on mines that they had not just seen.
    pub fn of(record: &Record, review: &Review) -> Option<Self> {
        if !is_unseen_board(record) || record.assisted {
            return None;
        }
        let first_help = first_help(record).unwrap_or(usize::MAX);
        let unhelped = review.moves.partition_point(|judged| judged.event < first_help);
        let moves = &review.moves[..unhelped];
        let ms = moves.last()?.time - moves.first()?.time;
        let grid = record.setup.grid();

        let mut tallies = BTreeMap::<Topic, TopicCount>::new();
        // The cell of the last move with a pattern, if that took more than one number.
        let mut last_hard_cell = None;
        let mut wasted_ms = 0;
        for judged in &moves[spree_length(moves)..] {
            // A click that did nothing does not end a thought.
            let thought = judged.thought + wasted_ms;
            wasted_ms = if judged.grade == Grade::Wasted { thought } else { 0 };
            let Some((topic @ Topic::Pattern(pattern), moment)) = Moment::of(judged) else {
                continue;
            };
            let is_hard = pattern.technique() > Technique::OneNumber;
            let is_same_thought = is_hard
                && last_hard_cell
                    .is_some_and(|last| grid.distance(last, moment.cell) <= SAME_THOUGHT_DISTANCE);
            last_hard_cell = if is_hard { Some(moment.cell) } else { None };

            let tally = tallies.entry(topic).or_default();
            if let Some(risk) = risk_of_miss(judged.grade) {
                tally.add_miss(judged, moment, risk);
            } else if !is_same_thought {
                tally.add_success(moment, thought);
            }
        }
        if tallies.is_empty() {
            return None;
        }
        for tally in tallies.values_mut() {
            tally.sample_times();
        }
        Some(Self { shape: grid.shape(), ms, tallies })
    }
}

/// Whether the player had not just seen the mines. A board from a seed, a code or a file counts.
fn is_unseen_board(record: &Record) -> bool {
    let is_from_outside = matches!(record.origin, Origin::SEED | Origin::CODE | Origin::FILE);
    (is_from_outside || !record.is_board_known()) && !record.known_board
}

/// The index of the first event in which the player had help.
fn first_help(record: &Record) -> Option<usize> {
    // A race's first event opens the board for the player, which is not help.
    let first_own = usize::from(record.on_mine == OnMine::Freeze);
    (first_own..record.events.len()).find(|&index| {
        matches!(record.events[index].1, Input::Assist(_) | Input::Act(Device::Computer, ..))
    })
}

/// The chance of losing that a move took, if its grade means that a pattern was missed.
fn risk_of_miss(grade: Grade) -> Option<f32> {
    match grade {
        Grade::Blunder => Some(1.0),
        Grade::NeedlessGuess { risk, .. } => Some(risk as f32),
        Grade::WrongFlag => Some(0.0),
        _ => None,
    }
}

/// How many of the first moves are the quick clicks that open a board. They are a choice of style,
/// and show no weakness.
fn spree_length(moves: &[GradedMove]) -> usize {
    let is_quick = |judged: &&GradedMove| {
        judged.grade == Grade::Wasted
            || (judged.action == Action::Reveal && judged.thought < SPREE_MS)
    };
    let quick = &moves[..moves.iter().take_while(is_quick).count()];
    let is_proven = |run: &[GradedMove]| run.iter().all(|judged| judged.grade == Grade::Proven);
    quick.windows(SPREE_PROVEN).position(is_proven).unwrap_or(quick.len())
}

impl TopicCount {
    fn add_success(&mut self, moment: Moment, thought: u32) {
        if self.missed == 0 && self.times.iter().all(|&time| time < thought) {
            self.worst = Some(moment);
        }
        self.met += 1;
        self.times.push(thought);
    }

    fn add_miss(&mut self, judged: &GradedMove, moment: Moment, risk: f32) {
        self.met += 1;
        self.missed += 1;
        self.risk += risk;
        self.fatal = judged.fatal;
        self.worst = Some(moment);
    }

    /// Sorts the times, and cuts them down to an even sample of [`MAX_TIMES`].
    fn sample_times(&mut self) {
        self.times.sort_unstable();
        let count = self.times.len();
        if count >= MAX_TIMES {
            let middles = (0..MAX_TIMES).map(|part| (2 * part + 1) * count / (2 * MAX_TIMES));
            self.times = middles.map(|index| self.times[index]).collect();
        }
    }
}
