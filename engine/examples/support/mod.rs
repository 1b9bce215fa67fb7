//! CPU time for the measuring programs, so that a busy machine does not show in their figures.

use std::time::Duration;

use cpu_time::ThreadTime;

/// What a call returns, and the CPU time that it took on this thread.
pub fn timed<T>(call: impl FnOnce() -> T) -> (T, Duration) {
    let began = ThreadTime::now();
    let result = call();
    (result, began.elapsed())
}
