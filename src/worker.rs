//! A thread that owns some state and runs jobs on it in order.

use std::cell::RefCell;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use futures_channel::oneshot;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;
type Running<S> = (mpsc::Sender<Job<S>>, JoinHandle<()>);

pub struct Worker<S> {
    running: RefCell<Option<Running<S>>>,
}

impl<S: Send + 'static> Worker<S> {
    pub fn spawn(mut state: S) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<S>>();
        let thread = thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut state)));
        Self { running: RefCell::new(Some((sender, thread))) }
    }

    /// Queues a job whose answer nobody needs.
    pub fn send<T>(&self, job: impl FnOnce(&mut S) -> T + Send + 'static) {
        if let Some((sender, _)) = &*self.running.borrow() {
            let _ = sender.send(Box::new(move |state| drop(job(state))));
        }
    }

    /// Queues a job at once. Its answer is cancelled if the worker has stopped.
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
