//! Solved 3BV over time.

use super::figures::Progress;
use crate::play::{Record, Round};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaceCurve {
    /// For each piece of 3BV in turn, the milliseconds from the first reveal until it was solved.
    pub times: Vec<u32>,
    /// The board's.
    pub bbbv: usize,
}

impl PaceCurve {
    pub fn of(record: &Record) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let (mut progress, mut times) = (Progress::new(&round), Vec::new());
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
        let reached = solved.checked_sub(1).map_or(Some(&0), |last| self.times.get(last))?;
        let passed = self.times.get(solved).unwrap_or(reached);
        Some(i64::from(now.clamp(*reached, *passed)) - i64::from(now))
    }
}
