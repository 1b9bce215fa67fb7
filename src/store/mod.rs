//! All that outlives the process: settings, high scores, unfinished games and the history.

pub mod daily;
mod deal;
mod history;
mod library;
mod saves;
mod scores;
pub mod settings;
mod trouble;

pub use deal::{Deal, continued};
pub use library::{Library, Placing, Troubles};
pub use scores::{Score, Tables};
pub use trouble::Trouble;

/// The date and time, in Unix milliseconds.
pub fn unix_now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
