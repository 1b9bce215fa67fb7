//! Laying mines.

mod no_guess;
mod uniform;

pub use no_guess::{NoGuessError, grade, no_guess};
pub(crate) use no_guess::{Order, must_stop};
pub(crate) use uniform::allowed;
pub use uniform::{Rule, uniform};
