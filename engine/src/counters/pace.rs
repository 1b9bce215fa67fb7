//! Solved 3BV over time.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::play::{Record, Round};

/// How a game's solved 3BV grew over time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PaceCurve {
    /// For each piece of 3BV in turn, the milliseconds from the first reveal until it was solved.
    pub times: Vec<u32>,
    /// The 3BV of the whole board.
    pub bbbv: usize,
}

impl PaceCurve {
    /// Plays every move of a record. `None` if it cannot be played.
    pub fn of(record: &Record) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let mut progress = Progress::new(&round);
        let mut times = Vec::new();
        for event in events {
            let changed = round.replay(event);
            progress.follow(&round, &changed);
            times.resize(progress.figures(&round).bbbv_solved, round.duration());
        }
        Some(Self { times, bbbv: progress.figures(&round).bbbv })
    }

    /// By how many milliseconds someone who has solved so much by now is ahead of this pace. It is
    /// negative if they are behind, and `None` if they have got further than this game did.
    pub fn lead(&self, solved: usize, now: u32) -> Option<i64> {
        let reached = match solved {
            0 => 0,
            _ => *self.times.get(solved - 1)?,
        };
        let passed = self.times.get(solved).copied().unwrap_or(reached);
        Some(i64::from(now.max(reached).min(passed)) - i64::from(now))
    }
}
