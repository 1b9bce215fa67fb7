//! Many games' tallies taken together, and what can be said of them with confidence.

use super::TopicCount;

/// Standard deviations. Some thirty patterns are tested, and none should be named by chance.
const CONFIDENCE: f64 = 3.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub met: u32,
    pub missed: u32,
    pub times: Vec<u32>,
}

impl Sample {
    pub fn add(&mut self, tally: &TopicCount) {
        (self.met, self.missed) = (self.met + tally.met, self.missed + tally.missed);
        self.times.extend(&tally.times);
    }

    pub fn sum<'a>(samples: impl Iterator<Item = &'a Self>) -> Self {
        samples.fold(Self::default(), |mut sum, sample| {
            (sum.met, sum.missed) = (sum.met + sample.met, sum.missed + sample.missed);
            sum.times.extend(&sample.times);
            sum
        })
    }

    pub fn median(&self) -> Option<u32> {
        median(self.times.clone())
    }

    pub fn miss_rate(&self) -> f64 {
        f64::from(self.missed) / f64::from(self.met.max(1))
    }

    /// Whether it is surely missed more often than at this rate.
    pub fn misses_over(&self, rate: f64) -> bool {
        least_share(self.missed as usize, self.met as usize) > rate
    }

    /// Whether it surely takes longer than this more often than not.
    pub fn takes_over(&self, ms: f64) -> bool {
        least_share(
            self.times.iter().filter(|&&time| f64::from(time) > ms).count(),
            self.times.len(),
        ) > 0.5
    }

    pub fn takes_under(&self, ms: f64) -> bool {
        least_share(
            self.times.iter().filter(|&&time| f64::from(time) < ms).count(),
            self.times.len(),
        ) > 0.5
    }
}

pub fn median(mut times: Vec<u32>) -> Option<u32> {
    let middle = times.len() / 2;
    (!times.is_empty()).then(|| *times.select_nth_unstable(middle).1)
}

/// The lower end of Wilson's interval for a share.
fn least_share(some: usize, all: usize) -> f64 {
    let (some, all, square) = (some as f64, all as f64, CONFIDENCE * CONFIDENCE);
    let spread = CONFIDENCE * (some * (all - some) / all.max(1.0) + square / 4.0).sqrt();
    (some + square / 2.0 - spread) / (all + square)
}
