//! Boards that people have in common: share codes.

mod code;

pub use code::{CodeError, MAX_TEXT_BYTES};

use crate::rules::{Board, Cell, Luck, Setup};

/// Mines that are laid already, and perhaps the cell to begin with. It is what a share code holds.
///
/// ```
/// use flagstone_engine::{Board, Grid, LaidBoard};
///
/// let shared = LaidBoard { board: Board::new(Grid::square(5, 5)?, &[3, 17])?, start: Some(0) };
/// let message = format!("Try {} today!", shared.code());
/// assert_eq!(LaidBoard::find(&message)?, shared);
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LaidBoard {
    /// The mines.
    pub board: Board,
    /// The cell to open first.
    pub start: Option<Cell>,
}

impl LaidBoard {
    /// Its size and mine count, under [`Luck::Random`].
    ///
    /// # Panics
    /// If every cell is a mine. Only [`Board::from_mines`] can make such a board.
    pub fn setup(&self) -> Setup {
        Setup::new(self.board.grid(), self.board.mine_count(), Luck::Random)
            .expect("a cell is safe")
    }
}
