//! Which attempt at a daily challenge counts, and the calendar of those that did.

use flagstone_engine::play::Round;
use futures_channel::oneshot;

use super::{Deal, Library};

impl Library {
    /// Starts a game. Front ends deal through this, because only the library knows whether an
    /// attempt at a daily challenge is the first.
    pub fn deal(&self, deal: Deal) -> oneshot::Receiver<Round> {
        self.worker.run(|_| deal.round())
    }
}
