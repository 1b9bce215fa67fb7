#![doc = include_str!("../README.md")]

pub mod clicks;
pub mod counters;
mod decode;
mod error;
pub mod formats;
pub mod generate;
pub mod graded;
pub mod logic;
pub mod notation;
pub mod play;
pub mod playback;
pub mod proof;
pub mod random;
pub mod rules;
pub mod share;
pub mod solver;
pub mod work;

pub use decode::decode;
pub use error::Error;
pub use generate::Rule;
pub use rules::{Action, Board, Grid, Position};
pub use solver::Analysis;
