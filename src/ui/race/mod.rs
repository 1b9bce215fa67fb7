//! Races. [`Race`] needs no display, and serves the terminal too; the rest are the window's views.

mod bars;
mod dialog;
mod join;
mod room;
mod session;

pub use bars::Bars;
pub use dialog::{RaceDialog, Request, Rival};
pub use session::{Race, Step};
