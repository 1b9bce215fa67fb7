//! Boards that people have in common: the daily challenge and share codes.

mod code;
mod daily;
mod date;

pub use code::{CodeError, MAX_TEXT_BYTES};
pub use daily::{Challenge, Difficulty};
pub use date::{DateError, parse_date};

use crate::rules::{Cell, Layout, Luck, Setup};

/// Mines that are laid already, and perhaps the cell to begin with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub layout: Layout,
    pub start: Option<Cell>,
}

impl Puzzle {
    /// # Panics
    /// If every cell is a mine, which no reader of boards lets through.
    pub fn setup(&self) -> Setup {
        Setup::new(self.layout.grid(), self.layout.mines(), Luck::Random).expect("a cell is safe")
    }
}
