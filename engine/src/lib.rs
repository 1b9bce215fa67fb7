//! Flagstone's rules, solver and formats, free of any toolkit.
//!
//! Each module uses only those to its right: [`study`] → [`drill`], [`playback`] → [`counters`] →
//! [`analysis`], [`clicks`], [`replay`], [`review`] → [`play`], [`coach`], [`share`] → [`notation`], [`proof`],
//! [`graded`] → [`solver`] → [`generate`] → [`logic`] → [`rules`], [`random`].
//! Time and randomness are always arguments, so the same input gives the same game.
//!
//! The crate is internal to Flagstone. Scripts should use the command line, which is stable.

pub mod analysis;
pub mod clicks;
pub mod coach;
pub mod counters;
mod decode;
pub mod drill;
pub mod generate;
pub mod graded;
pub mod logic;
pub mod notation;
pub mod play;
pub mod playback;
pub mod proof;
pub mod random;
pub mod replay;
pub mod review;
pub mod rules;
pub mod share;
pub mod solver;
pub mod study;
pub mod work;

pub use decode::decode;
