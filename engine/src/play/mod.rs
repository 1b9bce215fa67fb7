//! Playing a game: input events, the mouse, the clock and the record that they leave.

mod event;
mod mouse;
mod record;
mod round;
mod touch;

pub use event::{Button, Device, Event, Input, Options, Point};
pub use mouse::Clicks;
pub use record::{GameId, Origin, Record, RecordError};
pub use round::{Marks, Round};
pub use touch::{Gesture, LONG_PRESS_MS, Touch};
