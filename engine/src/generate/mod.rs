//! Laying mines, at random or so that no guess is needed.
//!
//! [`Board::random`](crate::Board::random) and [`Board::no_guess`](crate::Board::no_guess) take a
//! seed and check their arguments. The functions here are for drawing many boards from one stream.

mod no_guess;
mod uniform;

pub(crate) use no_guess::{BoardSpec, must_stop};
pub use no_guess::{NoGuessError, grade, no_guess};
pub(crate) use uniform::allowed;
pub use uniform::{Rule, uniform};
