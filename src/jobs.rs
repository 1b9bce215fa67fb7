//! Whatever takes time, kept off the main loop: a [`Task`] for work whose latest result is all that
//! matters, and a [`Queue`] for work that must all be done, in order. A panic in either is reported.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use flagstone_engine::work::CancelToken;
use futures::channel::oneshot;
use gtk::{gio, glib};

/// A place for one thing that is awaited. To start another, or to drop it, cancels the first:
/// its work stops, and its `done` never runs. `done` runs on this thread's main context.
#[derive(Default)]
pub struct Task(Rc<RefCell<Option<Awaited>>>);

struct Awaited {
    /// Stops the work.
    token: CancelToken,
    /// The future that waits for the result, and then calls `done`.
    waiting: glib::JoinHandle<()>,
}

impl Task {
    /// Runs work on GIO's pool of threads. If it panics, `done` gets `None`.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Option<T> + Send + 'static,
        done: impl FnOnce(Option<T>) + 'static,
    ) {
        let token = CancelToken::default();
        let work_token = token.clone();
        let result = gio::spawn_blocking(move || guarded(|| work_token.run(work)?)?);
        self.begin(token, async { result.await.ok().flatten() }, done);
    }

    /// Awaits a future on this thread, and hands its result to `done`.
    pub fn wait_for<T>(
        &self,
        future: impl Future<Output = T> + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        self.begin(CancelToken::default(), future, done);
    }

    pub fn after(&self, delay: Duration, done: impl FnOnce() + 'static) {
        self.wait_for(glib::timeout_future(delay), |()| done());
    }

    pub fn cancel(&self) {
        if let Some(Awaited { token, waiting }) = self.0.take() {
            token.cancel();
            waiting.abort();
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// How far the work has got, while it runs.
    pub fn percent(&self) -> Option<u8> {
        self.0.borrow().as_ref().map(|awaited| awaited.token.percent())
    }

    fn begin<T>(
        &self,
        token: CancelToken,
        future: impl Future<Output = T> + 'static,
        done: impl FnOnce(T) + 'static,
    ) {
        self.cancel();
        let slot = Rc::downgrade(&self.0);
        let waiting = glib::spawn_future_local(async move {
            let result = future.await;
            let Some(slot) = slot.upgrade() else { return };
            // The slot is emptied first, so that `done` may start this task again.
            if slot.take().is_some() {
                done(result);
            }
        });
        self.0.replace(Some(Awaited { token, waiting }));
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.cancel();
    }
}

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

struct Running<S> {
    sender: mpsc::Sender<Job<S>>,
    thread: JoinHandle<()>,
}

/// A thread that owns some state, and runs jobs on it in order.
pub struct Queue<S>(RefCell<Option<Running<S>>>);

impl<S: Send + 'static> Queue<S> {
    pub fn spawn(mut state: S) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<S>>();
        let thread = thread::spawn(move || {
            for job in jobs {
                guarded(|| job(&mut state));
            }
        });
        Self(RefCell::new(Some(Running { sender, thread })))
    }

    /// Queues a job whose answer nobody needs.
    pub fn send<T>(&self, job: impl FnOnce(&mut S) -> T + Send + 'static) {
        if let Some(Running { sender, .. }) = &*self.0.borrow() {
            let _ = sender.send(Box::new(move |state| {
                job(state);
            }));
        }
    }

    /// Queues a job at once. Its answer is cancelled if it panics, or the queue has stopped.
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
        if let Some(Running { sender, thread }) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

type Listener = Box<dyn Fn(String) -> bool + Send>;

static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());

thread_local! {
    /// Whether this thread is inside [`guarded`].
static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Calls `listener` with the message of each panic in a job, until it returns false.
pub fn on_panic(listener: impl Fn(String) -> bool + Send + 'static) {
    LISTENERS.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(listener));
}

/// For a panic hook: whether the program will outlive a panic on this thread.
pub fn is_guarded() -> bool {
    GUARDED.get()
}

/// Runs a job. If it panics, that is reported, and the thread lives to run the next.
pub fn guarded<T>(job: impl FnOnce() -> T) -> Option<T> {
    let was_guarded = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    GUARDED.set(was_guarded);
    match result {
        Ok(value) => Some(value),
        Err(panic) => {
            report_panic(&*panic);
            None
        }
    }
}

fn report_panic(panic: &(dyn Any + Send)) {
    let message = match panic.downcast_ref::<String>() {
        Some(message) => message.as_str(),
        None => panic.downcast_ref::<&str>().copied().unwrap_or_default(),
    };
    let mut listeners = LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
    listeners.retain(|listener| listener(message.to_owned()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_panic_is_reported_a_queue_goes_on() {
        let (sender, reports) = mpsc::channel();
        on_panic(move |text| sender.send(text).is_ok());
        let queue = Queue::spawn(1);
        let mut failed = queue.run(|state| assert_eq!(*state, 2, "a job's own fault"));
        let mut next = queue.run(|state| *state);
        queue.stop();
        assert!(failed.try_recv().is_err());
        assert_eq!(next.try_recv(), Ok(Some(1)));
        assert!(reports.try_iter().any(|text| text.contains("a job's own fault")));
    }

    #[test]
    fn a_task_stops_its_old_work_and_outlives_a_panic() {
        // A worker may wake it late, so it is never freed.
        let context = std::mem::ManuallyDrop::new(glib::MainContext::new());
        let test = || {
            let task = Task::default();
            let (sender, results) = mpsc::channel();
            let done = || {
                let sender = sender.clone();
                move |result| sender.send(result).unwrap()
            };
            let (alive, ended) = mpsc::channel();
            let endless = move || loop {
                alive.send(()).unwrap();
                flagstone_engine::work::checkpoint();
            };
            task.run(endless, done());
            ended.recv().unwrap();
            for work in [|| panic!("a task's own fault"), || Some(7)] {
                task.run(work, done());
                while task.is_running() {
                    context.iteration(true);
                }
            }
            while ended.recv().is_ok() {}
            assert_eq!(results.try_iter().collect::<Vec<_>>(), [None, Some(7)]);
        };
        context.with_thread_default(test).unwrap();
    }
}
