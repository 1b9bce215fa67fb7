//! One steady clock for timers and for the timestamps of input events.

use std::cell::Cell;

use gtk::glib;

/// An event older than this comes from a clock that has jumped, as after a suspend.
const MAX_DELAY_MS: i64 = 30_000;

thread_local! {
    /// An event's timestamp, and the same moment on our clock.
    static ANCHOR: Cell<Option<(u32, i64)>> = const { Cell::new(None) };
}

/// Milliseconds on the steady clock.
pub fn now() -> i64 {
    glib::monotonic_time() / 1000
}

/// When an event happened, however late it was delivered.
pub fn at(timestamp: u32) -> i64 {
    let anchor = advance(ANCHOR.get(), timestamp, now());
    ANCHOR.set(Some(anchor));
    anchor.1
}

/// Maps a timestamp to our clock, and returns both as the next anchor.
///
/// The display's clock has an unknown origin, so the event that arrived soonest after it happened
/// is the best anchor. An event that seems to come from the future has arrived sooner still.
fn advance(anchor: Option<(u32, i64)>, timestamp: u32, now: i64) -> (u32, i64) {
    if let Some((anchor_timestamp, anchor_time)) = anchor {
        let time = anchor_time + i64::from(timestamp.wrapping_sub(anchor_timestamp) as i32);
        if (0..MAX_DELAY_MS).contains(&(now - time)) {
            return (timestamp, time);
        }
    }
    (timestamp, now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_event_keeps_its_own_time_across_the_wrap() {
        let first = advance(None, u32::MAX - 49, 1000);
        assert_eq!(advance(Some(first), 50, 1302).1, 1100);
    }

    #[test]
    fn no_event_is_in_the_future() {
        assert_eq!(advance(Some((0, 1000)), 500, 1400).1, 1400);
    }
}
