//! The thread that a host or a client runs on, and the way to send it commands.

use std::io;
use std::thread::{self, JoinHandle};

use tokio::sync::mpsc;

/// The commands for a [`NetworkThread`]. The channel closes when that is dropped, and the work must then
/// end.
pub type CommandReceiver<T> = mpsc::UnboundedReceiver<T>;

/// A thread that runs one asynchronous task. Dropping it waits for the task to end.
pub struct NetworkThread<T> {
    /// This is `None` only while the worker is being dropped.
    running: Option<Running<T>>,
}

struct Running<T> {
    commands: mpsc::UnboundedSender<T>,
    thread: JoinHandle<()>,
}

impl<T> NetworkThread<T> {
    pub fn spawn<F>(work: impl FnOnce(CommandReceiver<T>) -> F) -> io::Result<Self>
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (commands, receiver) = mpsc::unbounded_channel();
        let work = work(receiver);
        let thread = thread::Builder::new().name("race".into()).spawn(move || {
            runtime.block_on(work);
            // A name lookup cannot be cancelled, and is not worth waiting for.
            runtime.shutdown_background();
        })?;
        Ok(Self { running: Some(Running { commands, thread }) })
    }

    /// Sends a command without waiting. If the work has ended, the command is dropped.
    pub fn send(&self, command: T) {
        if let Some(running) = &self.running {
            let _ = running.commands.send(command);
        }
    }
}

impl<T> Drop for NetworkThread<T> {
    fn drop(&mut self) {
        if let Some(Running { commands, thread }) = self.running.take() {
            drop(commands);
            let _ = thread.join();
        }
    }
}
