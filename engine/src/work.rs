//! Stopping slow work from another thread, and seeing how far it has got.
//!
//! Slow functions take no argument for this. They call [`checkpoint`], which unwinds to the
//! [`Token::run`] that they are under, so no half-made result can escape. Under none, it does nothing.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

#[cfg(not(panic = "unwind"))]
compile_error!(
    "flagstone-engine cancels slow work by unwinding, so it cannot be built with `panic = \"abort\"`"
);

thread_local! {
    static CURRENT: RefCell<Option<CancelToken>> = const { RefCell::new(None) };
}

/// A handle on one piece of work. Its clones are the same handle.
///
/// ```
/// use flagstone_engine::{generate::no_guess, random::Rng, work::Token};
///
/// let lay = || no_guess("square-30x16".parse().unwrap(), 99, 0, &mut Rng::new(1));
/// let token = Token::default();
/// assert!(token.run(lay).is_some());
/// token.cancel();
/// assert!(token.run(lay).is_none());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    percent: AtomicU8,
}

struct Cancelled;

impl CancelToken {
    /// Runs work on this thread. `None` if it was cancelled; any other panic goes on.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            checkpoint();
            work()
        }));
        CURRENT.set(outer);
        match result {
            Err(panic) if !panic.is::<Cancelled>() => panic::resume_unwind(panic),
            result => result.ok(),
        }
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How much is done, as far as the work has said.
    pub fn percent(&self) -> u8 {
        self.0.percent.load(Relaxed)
    }
}

/// Ends the work here if it has been cancelled.
#[inline]
pub fn checkpoint() {
    if CURRENT.with_borrow(|token| token.as_ref().is_some_and(CancelToken::is_cancelled)) {
        // Unlike `panic!`, this prints nothing.
        panic::resume_unwind(Box::new(Cancelled));
    }
}

/// A [`checkpoint`] for one in every thousand turns of a quick loop.
#[inline]
pub(crate) fn checkpoint_at(turn: usize) {
    if turn.is_multiple_of(1024) {
        checkpoint();
    }
}

/// Tells how far the work has got. It never goes back.
pub fn progress(done: usize, total: usize) {
    let percent = (done as f64 / total.max(1) as f64 * 100.0).min(100.0) as u8;
    CURRENT.with_borrow(|token| token.as_ref().map(|it| it.0.percent.fetch_max(percent, Relaxed)));
}
