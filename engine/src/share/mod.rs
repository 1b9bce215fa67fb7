//! Boards that people have in common: share codes.

mod code;

pub use code::{CodeError, MAX_TEXT_BYTES};

use crate::rules::{Board, Cell, Luck, Setup};

/// Mines that are laid already, and perhaps the cell to begin with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaidBoard {
    pub board: Board,
    pub start: Option<Cell>,
}

impl LaidBoard {
    /// # Panics
    /// If every cell is a mine, which no reader of boards lets through.
    pub fn setup(&self) -> Setup {
        Setup::new(self.board.grid(), self.board.mine_count(), Luck::Random)
            .expect("a cell is safe")
    }
}
