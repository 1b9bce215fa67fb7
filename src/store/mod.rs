//! All that outlives the process: settings, high scores, unfinished games and the history.

mod backup;
pub mod daily;
mod deal;
mod entry;
pub mod export;
mod games;
mod history;
mod keeper;
mod library;
mod other_files;
mod other_scores;
mod ranking;
mod reviewer;
mod saves;
mod scores;
mod selection;
pub mod settings;
mod summary;
mod transfer;
mod trouble;

pub use backup::Fuller;
pub use deal::{Deal, continued};
pub use entry::{Detail, Entry, Outcome};
pub use library::{Library, Troubles};
pub use other_scores::{OtherScore, OtherTable, Program};
pub use ranking::Placing;
pub use scores::{Score, Tables};
pub use selection::{Filter, Kind, Order, Sort};
pub use summary::{RECENT, Summary, categories, personal_bests};
pub use transfer::Added;
pub use trouble::Trouble;

/// The date and time, in Unix milliseconds.
pub fn unix_now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
