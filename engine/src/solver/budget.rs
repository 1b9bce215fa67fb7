//! Limits on work. They count steps, never time, so every machine gives the same answer.

use super::Impossible;

/// Why layouts were not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Impossible,
    OverBudget,
}

impl From<Impossible> for Failure {
    fn from(_: Impossible) -> Self {
        Self::Impossible
    }
}

/// The steps left. One step is about one multiplication and addition.
#[derive(Debug)]
pub struct Budget(usize);

impl Budget {
    /// The price of anything that is hashed or kept, which makes a budget bound memory too.
    pub const STORED: usize = 16;

    /// Enough for any ordinary position, and soon spent on one that needs more preparation.
    pub fn quick() -> Self {
        Self(1_000_000)
    }

    /// For one search of an end game.
    pub fn endgame() -> Self {
        Self(25_000_000)
    }

    /// For searching the pockets of a position.
    pub fn pocket() -> Self {
        Self(3_000_000)
    }

    /// For counting the 50/50s that may form in a position.
    pub fn threats() -> Self {
        Self(10_000_000)
    }

    /// For choosing one guess.
    pub fn guess() -> Self {
        Self(50_000_000)
    }

    /// For one exact count.
    pub fn full() -> Self {
        Self(100_000_000)
    }

    pub fn left(&self) -> usize {
        self.0
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        let left = self.0.checked_sub(steps);
        // About every tenth of a millisecond.
        if left.is_none_or(|left| (left ^ self.0) >> 16 != 0) {
            crate::work::checkpoint();
        }
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Failure::OverBudget)
    }
}
