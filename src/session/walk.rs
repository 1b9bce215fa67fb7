//! A reader's place in a proof.

use flagstone_engine::proof::Proof;

/// At one of the steps or, at first and after either end, at the page that sums them up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walk(Option<usize>);

impl Walk {
    pub fn step(self) -> Option<usize> {
        self.0
    }

    pub fn next(self, proof: &Proof) -> Self {
        Self(Some(self.0.map_or(0, |step| step + 1)).filter(|&step| step < proof.steps().len()))
    }

    pub fn back(self) -> Self {
        Self(self.0.and_then(|step| step.checked_sub(1)))
    }
}
