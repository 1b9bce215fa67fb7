//! Slow work off the main loop, of which only the latest result is ever applied.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gtk::glib;

use crate::worker::Worker;

/// Runs one piece of work at a time. Its thread starts with the first.
#[derive(Default)]
pub struct Lane {
    worker: OnceCell<Worker<()>>,
    cancelled: RefCell<Arc<AtomicBool>>,
}

impl Lane {
    /// Cancels any earlier work. `done` runs on the main loop, unless this is cancelled in turn.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        self.cancel();
        let cancelled = self.cancelled.borrow().clone();
        let seen = cancelled.clone();
        let worker = self.worker.get_or_init(|| Worker::spawn(()));
        let answer = worker.run(move |()| (!seen.load(Relaxed)).then(|| work(&seen)));
        glib::spawn_future_local(async move {
            if let Some(result) = answer.await.ok().flatten().filter(|_| !cancelled.load(Relaxed)) {
                done(result);
            }
        });
    }

    pub fn cancel(&self) {
        self.cancelled.take().store(true, Relaxed);
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.cancel();
    }
}
