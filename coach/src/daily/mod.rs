//! The board of each date, and dates as people type them.

mod challenge;
mod date;

pub use challenge::{Challenge, Difficulty};
pub use date::{DateError, parse_date};

use flagstone_engine::play::{Origin, Stakes};

/// The origin of the first attempt at today's board. It counts in the calendar, and not in the high
/// scores.
pub const FIRST_ATTEMPT: Origin = Origin::new("daily", Stakes::Unranked).unwrap();
