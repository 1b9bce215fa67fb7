//! The library's promised surface. It checks every argument, which the modules behind it take on trust.

mod board;
mod error;
mod grid;
mod position;
mod replay;
mod series;

pub use board::{Board, FewestClicks};
pub use error::Error;
pub use grid::Grid;
pub use position::{Analysis, Group, Position, Step};
pub use replay::{Action, Move, Replay};
pub use series::{Rule, Score, Series};

use crate::notation::Given;
use crate::play::MAX_RECORD_BYTES;
use crate::replay::Content;

fn read(bytes: &[u8], name: &str, given: Given) -> Result<Content, Error> {
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(Error::unreadable(format!("it is over {} MiB", MAX_RECORD_BYTES >> 20)));
    }
    Ok(crate::replay::read(bytes, name, given).map_err(Error::unreadable)?.1)
}
