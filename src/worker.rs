//! A thread that owns some state and runs jobs on it in order.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use futures_channel::oneshot;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;
type Running<S> = (mpsc::Sender<Job<S>>, JoinHandle<()>);

type Listener = Box<dyn Fn(String) -> bool + Send>;

static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());

/// Has the message of each panic in a job told, for as long as `listener` answers true.
pub fn on_panic(listener: impl Fn(String) -> bool + Send + 'static) {
    LISTENERS.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(listener));
}

/// Runs a job. If it panics, that is reported, and the thread lives to run the next.
pub fn guarded<T>(job: impl FnOnce() -> T) -> Option<T> {
    let report = |panic: Box<dyn std::any::Any + Send>| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        listeners.retain(|tell| tell(text.unwrap_or_default().to_owned()));
    };
    panic::catch_unwind(AssertUnwindSafe(job)).map_err(report).ok()
}

pub struct Worker<S> {
    running: RefCell<Option<Running<S>>>,
}

impl<S: Send + 'static> Worker<S> {
    pub fn spawn(mut state: S) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<S>>();
        let thread = thread::spawn(move || {
            for job in jobs {
                guarded(|| job(&mut state));
            }
        });
        Self { running: RefCell::new(Some((sender, thread))) }
    }

    /// Queues a job whose answer nobody needs.
    pub fn send<T>(&self, job: impl FnOnce(&mut S) -> T + Send + 'static) {
        if let Some((sender, _)) = &*self.running.borrow() {
            let _ = sender.send(Box::new(move |state| drop(job(state))));
        }
    }

    /// Queues a job at once. Its answer is cancelled if it panics, or the worker has stopped.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (reply, answer) = oneshot::channel();
        self.send(move |state| reply.send(job(state)));
        answer
    }

    /// Waits for the queued jobs, and takes no more.
    pub fn stop(&self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported_and_the_next_job_runs() {
        let (sender, reports) = mpsc::channel();
        on_panic(move |text| sender.send(text).is_ok());
        let worker = Worker::spawn(1);
        let mut failed = worker.run(|state| assert_eq!(*state, 2, "a job's own fault"));
        let mut next = worker.run(|state| *state);
        worker.stop();
        assert!(failed.try_recv().is_err());
        assert_eq!(next.try_recv(), Ok(Some(1)));
        assert!(reports.try_iter().any(|text| text.contains("a job's own fault")));
    }
}
