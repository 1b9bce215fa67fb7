//! A reader's place in a proof.

/// At one of a proof's steps or, at first and after either end, at the page that sums them up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProofWalk(Option<usize>);

impl ProofWalk {
    /// The index of the step, unless it is at the summary.
    pub fn step(self) -> Option<usize> {
        self.0
    }

    /// The next place in a proof of so many steps.
    pub fn next(self, steps: usize) -> Self {
        let next = self.0.map_or(0, |step| step + 1);
        if next < steps { Self(Some(next)) } else { Self(None) }
    }

    pub fn back(self) -> Self {
        Self(self.0.and_then(|step| step.checked_sub(1)))
    }
}
