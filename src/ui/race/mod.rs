//! The window's views of a race.

mod bars;
mod dialog;

pub use bars::RaceBars;
pub use dialog::{RaceDialog, RaceRequest};
