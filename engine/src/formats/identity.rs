//! Whether two replays are of one game.

use crate::play::{Record, Round};
use crate::rules::{Cell, State};

/// Some formats keep a date only to the second.
const DATE_SLACK_MS: u64 = 1000;

/// Whether two records are of one game, though they may have come through different formats.
///
/// Formats differ in which clicks they can hold and how they spell them, so this compares what the
/// clicks did: the same cells opened in the same order, in the same time, on the same mines.
pub fn is_same_game(first: &Record, second: &Record) -> bool {
    if first.board != second.board {
        return false;
    }
    if let (Some(first), Some(second)) = (first.started, second.started)
        && first.abs_diff(second) >= DATE_SLACK_MS
    {
        return false;
    }
    Effect::of(first).is_some_and(|effect| Some(effect) == Effect::of(second))
}

/// What a game's clicks did.
#[derive(PartialEq)]
struct Effect {
    /// The lowest cell that each move opened.
    opened: Vec<Cell>,
    state: State,
    ms: u32,
}

impl Effect {
    fn of(record: &Record) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let mut opened = Vec::new();
        for event in events {
            let changed = round.replay(event).into_iter();
            if let Some(lowest) = changed.filter(|&cell| round.position()[cell].is_open()).min() {
                opened.push(lowest);
            }
        }
        Some(Self { opened, state: round.state(), ms: round.duration() })
    }
}
