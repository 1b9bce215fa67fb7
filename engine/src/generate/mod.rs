//! Laying mines.

mod no_guess;
mod uniform;

pub use no_guess::{NoGuessError, grade, no_guess};
pub use uniform::{Spare, uniform};
