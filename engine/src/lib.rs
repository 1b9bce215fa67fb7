#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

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

pub use clicks::Par;
pub use error::Error;
pub use formats::{Caveat, Format, Move, PathPoint, Region, Replay};
pub use generate::Rule;
pub use play::{Round, Score, Series};
pub use proof::{Group, Step};
pub use rules::{
    Action, Board, Cell, Grid, Level, Logic, Luck, Position, Setup, Shape, State, Tile,
};
pub use share::LaidBoard;
pub use solver::Analysis;
pub use work::CancelToken;
