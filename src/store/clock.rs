//! Making do with times that were stored while the computer's clock was ahead.
//!
//! They are corrected as they are read, and never on the disk, since it may be today's clock that
//! is wrong.

/// Two clocks that are both right may differ by this much.
const TOLERANCE_MS: i64 = 60_000;

/// Both are in Unix milliseconds.
pub fn is_in_future(time: i64, now: i64) -> bool {
    time > now + TOLERANCE_MS
}

/// Takes times in the order in which they were stored. Each that lies in the future becomes the
/// next that does not, since it had happened by then. With no such time after it, it stays.
pub fn correct_future<'a>(times: impl DoubleEndedIterator<Item = &'a mut i64>, now: i64) {
    let mut next_believable = None;
    for time in times.rev() {
        if !is_in_future(*time, now) {
            next_believable = Some(*time);
        } else if let Some(believable) = next_believable {
            *time = believable;
        }
    }
}
