//! Many games' tallies taken together, and what can be said of them with confidence.

use super::TopicCount;

/// How many standard deviations make a difference sure. It is high because some thirty patterns are
/// tested, and none should be named by chance.
const CONFIDENCE: f64 = 3.0;

/// The sum of some [`TopicCount`]s.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub met: u32,
    pub missed: u32,
    pub times: Vec<u32>,
}

impl Sample {
    pub fn add(&mut self, tally: &TopicCount) {
        self.met += tally.met;
        self.missed += tally.missed;
        self.times.extend(&tally.times);
    }

    pub fn merge(&mut self, other: &Self) {
        self.met += other.met;
        self.missed += other.missed;
        self.times.extend(&other.times);
    }

    pub fn median(&self) -> Option<u32> {
        median(self.times.clone())
    }

    pub fn miss_rate(&self) -> f64 {
        f64::from(self.missed) / f64::from(self.met.max(1))
    }

    /// Whether it is surely missed more often than at this rate.
    pub fn misses_over(&self, rate: f64) -> bool {
        min_share(self.missed as usize, self.met as usize) > rate
    }

    /// Whether it surely takes longer than this more often than not.
    pub fn takes_over(&self, ms: f64) -> bool {
        let longer = self.times.iter().filter(|&&time| f64::from(time) > ms).count();
        min_share(longer, self.times.len()) > 0.5
    }

    /// Whether it surely takes less time than this more often than not.
    pub fn takes_under(&self, ms: f64) -> bool {
        let shorter = self.times.iter().filter(|&&time| f64::from(time) < ms).count();
        min_share(shorter, self.times.len()) > 0.5
    }
}

/// The median of some times, or `None` if there are none. Of two in the middle, it is the longer.
pub fn median(mut times: Vec<u32>) -> Option<u32> {
    if times.is_empty() {
        return None;
    }
    let middle = times.len() / 2;
    let (_, &mut median, _) = times.select_nth_unstable(middle);
    Some(median)
}

/// The lower end of Wilson's interval for a share.
fn min_share(count: usize, total: usize) -> f64 {
    let count = count as f64;
    let total = total as f64;
    let square = CONFIDENCE * CONFIDENCE;
    let spread = CONFIDENCE * (count * (total - count) / total.max(1.0) + square / 4.0).sqrt();
    (count + square / 2.0 - spread) / (total + square)
}
