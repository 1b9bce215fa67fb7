//! Stopping slow work from another thread, and seeing how far it has got.
//!
//! Slow functions take no argument for this. They call [`checkpoint`], which unwinds to the
//! [`CancelToken::run`] that they are under, so no half-made result can escape. Under none, it does
//! nothing.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

#[cfg(not(panic = "unwind"))]
compile_error!(
    "flagstone-engine cancels slow work by unwinding, so it cannot be built with `panic = \"abort\"`"
);

thread_local! {
    /// The token whose `run` this thread is in.
    static CURRENT: RefCell<Option<CancelToken>> = const { RefCell::new(None) };
}

/// A handle that stops one piece of work. Its clones are the same handle, and can go to any thread.
///
/// ```
/// use flagstone_engine::{Board, CancelToken, Grid};
///
/// let grid = Grid::square(30, 16)?;
/// let token = CancelToken::default();
/// assert!(token.run(|| Board::no_guess(grid, 99, 0, 1)).is_some());
/// token.cancel();
/// assert!(token.run(|| Board::no_guess(grid, 99, 0, 1)).is_none());
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    percent: AtomicU8,
}

/// What cancelled work unwinds with.
struct Cancelled;

impl CancelToken {
    /// Runs work on this thread. `None` if it was cancelled; a panic goes on to the caller.
    ///
    /// What the work was changing when it was cancelled may be left half changed.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            checkpoint();
            work()
        }));
        CURRENT.set(outer);
        match result {
            Ok(value) => Some(value),
            Err(payload) if payload.is::<Cancelled>() => None,
            Err(payload) => panic::resume_unwind(payload),
        }
    }

    /// Stops the work at its next [`checkpoint`], and any that this token is given later.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How much is done, from 0 to 100, as far as the work has told [`progress`].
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

/// Reports how far the work has got. The figure never goes back.
pub fn progress(done: usize, total: usize) {
    let percent = (done as f64 / total.max(1) as f64 * 100.0).min(100.0) as u8;
    CURRENT.with_borrow(|token| {
        if let Some(token) = token {
            token.0.percent.fetch_max(percent, Relaxed);
        }
    });
}
