//! The thread that a host or a client runs on, and the way to give it orders.

use std::io;
use std::thread::{self, JoinHandle};

use tokio::sync::mpsc;

/// It closes when the [`Worker`] is dropped, and the work must then end.
pub type Orders<T> = mpsc::UnboundedReceiver<T>;

/// Dropping it waits for the work to end.
pub struct Worker<T>(Option<(mpsc::UnboundedSender<T>, JoinHandle<()>)>);

impl<T> Worker<T> {
    pub fn spawn<F>(work: impl FnOnce(Orders<T>) -> F) -> io::Result<Self>
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (sender, orders) = mpsc::unbounded_channel();
        let work = work(orders);
        let thread = thread::Builder::new().name("race".into()).spawn(move || {
            runtime.block_on(work);
            // A name lookup cannot be cancelled, and is not worth waiting for.
            runtime.shutdown_background();
        })?;
        Ok(Self(Some((sender, thread))))
    }

    /// It never waits. Work that has ended has nobody left to tell, so the order is then dropped.
    pub fn order(&self, order: T) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(order);
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
