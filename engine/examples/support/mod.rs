//! CPU time for the measuring programs, so that a busy machine does not show in their figures.

use std::time::Duration;

/// What a call returns, and the CPU time that it took on this thread.
pub fn timed<T>(call: impl FnOnce() -> T) -> (T, Duration) {
    let began = cpu_time();
    (call(), cpu_time() - began)
}

fn cpu_time() -> Duration {
    // Linux brings the figure up to date when the thread yields.
    std::thread::yield_now();
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").expect("this is Linux");
    let nanoseconds = text.split(' ').next().and_then(|field| field.parse().ok());
    Duration::from_nanos(nanoseconds.expect("the first field is a number"))
}
