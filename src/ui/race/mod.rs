//! The window's views of a race.

mod bars;
mod dialog;
mod join;
mod room;

pub use bars::Bars;
pub use dialog::{RaceDialog, Request};
