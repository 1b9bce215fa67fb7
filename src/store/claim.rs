//! A saved game on its way to a session, which gives the game up if nobody takes it.
//!
//! Taking up a game locks its journal. If the session has moved on by the time the answer comes,
//! the lock must go, or neither this copy nor another could have the game again.

use std::rc::Rc;

use flagstone_engine::play::Round;
use futures::channel::oneshot;

use super::Store;
use super::archiver::Archiver;

/// An answer that may hold a game whose journal is locked.
pub(super) trait Claimed: Send + 'static {
    fn round(&self) -> Option<&Round>;
}

impl Claimed for Option<Round> {
    fn round(&self) -> Option<&Round> {
        self.as_ref()
    }
}

struct Pending<T: Claimed> {
    store: Rc<Store>,
    /// It is `None` only while this is being dropped.
    answer: Option<oneshot::Receiver<T>>,
}

impl Store {
    /// Runs a job that may lock a journal. Dropping the future unlocks it, unless the answer has
    /// been handed over. The answer is `None` if the job failed.
    pub(super) fn claim_game<T: Claimed, Job: FnOnce(&mut Archiver) -> T + Send + 'static>(
        self: &Rc<Self>,
        job: Job,
    ) -> impl Future<Output = Option<T>> + use<T, Job> {
        let mut pending = Pending { store: self.clone(), answer: Some(self.saving.run(job)) };
        async move {
            // The whole of it is named, so that the future owns all of it and runs its `drop`.
            let pending = &mut pending;
            pending.answer.as_mut()?.await.ok()
        }
    }
}

impl<T: Claimed> Drop for Pending<T> {
    fn drop(&mut self) {
        let Some(mut answer) = self.answer.take() else { return };
        // Jobs run in order, so by then the answer is there, unless it has been taken.
        self.store.saving.send(move |archiver| {
            if let Ok(Some(unwanted)) = answer.try_recv()
                && let Some(round) = unwanted.round()
            {
                archiver.saves.release(round.record().id);
            }
        });
    }
}
