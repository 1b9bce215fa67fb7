//! Playing a game: input events, the mouse, the clock and the record that they leave.

mod autoplay;
mod deal;
mod event;
mod job;
mod mouse;
mod name;
mod record;
mod round;
pub mod series;
mod touch;

pub use autoplay::autoplay;
pub use deal::Deal;
pub use event::{Aid, Button, Device, Event, Input, Options, Point};
pub use job::Job;
pub use mouse::Clicks;
pub use name::{MAX_NAME, steers_text, tidy_name};
pub(crate) use record::PROGRAM;
pub use record::{GameId, MAX_EVENTS, MAX_RECORD_BYTES, Origin, Record, RecordError};
pub use round::{Marks, Round, Wasted};
pub use touch::{Gesture, LONG_PRESS_MS, Touch};
