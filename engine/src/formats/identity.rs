//! Whether two replays are of one game.

use crate::play::{Record, Round};
use crate::rules::{Cell, State};

/// Formats differ in which clicks they can hold and how they spell them, so this compares what the
/// clicks did: the same cells opened in the same order, in the same time, on the same mines.
pub fn is_same_game(a: &Record, b: &Record) -> bool {
    a.board == b.board
        && a.started.zip(b.started).is_none_or(|(a, b)| a.abs_diff(b) < 1000)
        && course(a).is_some_and(|first| Some(first) == course(b))
}

/// The lowest cell that each move opened, the outcome and the time.
fn course(record: &Record) -> Option<(Vec<Cell>, State, u32)> {
    let (mut round, events) = Round::rewound(record.clone()).ok()?;
    let mut opened = Vec::new();
    for event in events {
        let changed = round.replay(event).into_iter();
        opened.extend(changed.filter(|&cell| round.position()[cell].is_open()).min());
    }
    Some((opened, round.state(), round.duration()))
}
