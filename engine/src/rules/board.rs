//! Where the mines are: the secret of a game.

use std::sync::Arc;

use data_encoding::BASE64;

use super::{BoardError, Cell, Grid};
use crate::Error;
use crate::work::checkpoint_at;

/// The bit that marks a mine in a cell's byte.
const MINE: u8 = 0x80;

/// Where the mines are. It is cheap to clone.
///
/// It is displayed as rows of `*` and `.`, and serde stores it as [`Board::to_compact`] does.
///
/// ```
/// use flagstone_engine::{Board, Grid};
///
/// let board = Board::new(Grid::square(4, 1)?, &[3])?;
/// assert_eq!([0, 2, 3].map(|cell| board.number(cell)), [Some(0), Some(1), None]);
/// assert_eq!(board.bbbv(), 1);
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    grid: Grid,
    /// Each cell's number, plus [`MINE`] if it holds one.
    cells: Arc<[u8]>,
    mines: usize,
}

impl Board {
    /// A board with mines in these cells. A cell that is named twice has one.
    ///
    /// # Errors
    /// [`Error::NoCell`], or [`Error::Mines`] if no cell is left free.
    pub fn new(grid: Grid, mines: &[Cell]) -> Result<Self, Error> {
        for &cell in mines {
            grid.check_cell(cell)?;
        }
        let board = Self::from_mines(grid, mines.iter().copied());
        grid.check_mines(board.mines)?;
        Ok(board)
    }

    /// [`Self::new`] without its checks, for code that makes boards by the thousand. The caller
    /// must leave a cell free if the board is to be played or measured.
    ///
    /// # Panics
    /// If a cell is not on the grid.
    pub fn from_mines(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut mined = vec![0; grid.cells()];
        for cell in mines {
            mined[cell] = 1;
        }
        let numbers = grid.sums_around(&mined);
        let cells = numbers.iter().zip(&mined).map(|(number, mine)| number + mine * MINE).collect();
        Self { grid, cells, mines: mined.into_iter().map(usize::from).sum() }
    }

    /// The inverse of [`Self::bitmap`]; `None` if the bytes do not fit the grid.
    pub(crate) fn from_bitmap(grid: Grid, bytes: &[u8]) -> Option<Self> {
        if bytes.len() != grid.cells().div_ceil(8) {
            return None;
        }
        let is_set = |&cell: &Cell| bytes[cell / 8] & (0x80 >> (cell % 8)) != 0;
        Some(Self::from_mines(grid, (0..grid.cells()).filter(is_set)))
    }

    /// The mines as one bit a cell in reading order, high bit first.
    pub fn bitmap(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.grid.cells().div_ceil(8)];
        for cell in self.mines() {
            bytes[cell / 8] |= 0x80 >> (cell % 8);
        }
        bytes
    }

    /// Its grid.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// How many mines it has.
    pub fn mine_count(&self) -> usize {
        self.mines
    }

    /// Whether a cell holds a mine. One that is not on the grid does not.
    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|&byte| byte >= MINE)
    }

    /// The cells that hold a mine, ascending.
    pub fn mines(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.cells.len()).filter(|&cell| self.is_mine(cell))
    }

    /// What a cell shows when it is opened. `None` if it is a mine, or not on the grid.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.cells.get(cell).copied().filter(|&byte| byte < MINE)
    }

    /// How many mines touch a cell, even if it is one itself. It is 0 off the grid.
    #[inline]
    pub fn mines_around(&self, cell: Cell) -> u8 {
        self.cells.get(cell).map_or(0, |byte| byte & !MINE)
    }

    /// 3BV, the fewest left clicks that clear the board: one for each opening, and one for each
    /// number that touches no zero.
    pub fn bbbv(&self) -> usize {
        self.bbbv_visiting(|_, _| {})
    }

    /// [`Self::bbbv`], which also calls `visit` with each zero and the index of its opening.
    pub(crate) fn bbbv_visiting(&self, mut visit: impl FnMut(Cell, usize)) -> usize {
        let is_zero = |cell: Cell| self.cells[cell] == 0;
        let mut done: Vec<bool> = self.cells.iter().map(|&cell| cell >= MINE).collect();
        let mut openings = 0;
        let mut pending = Vec::new();
        for first in 0..done.len() {
            checkpoint_at(first);
            if !is_zero(first) || done[first] {
                continue;
            }
            done[first] = true;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                checkpoint_at(cell);
                visit(cell, openings);
                self.grid.each_neighbour(cell, |other| {
                    let was_done = done[other];
                    done[other] = true;
                    if !was_done && is_zero(other) {
                        pending.push(other);
                    }
                });
            }
            openings += 1;
        }
        openings + done.iter().filter(|&&done| !done).count()
    }

    /// The grid, a colon and a Base64 bitmap, such as `square-4x1:EA==`.
    pub fn to_compact(&self) -> String {
        format!("{}:{}", self.grid, BASE64.encode(&self.bitmap()))
    }

    /// The inverse of [`Self::to_compact`].
    ///
    /// # Errors
    /// If the text has another form, or its mines leave no cell free.
    pub fn from_compact(text: &str) -> Result<Self, BoardError> {
        let syntax = || BoardError::Syntax(text.chars().take(40).collect());
        let (grid, bitmap) = text.split_once(':').ok_or_else(syntax)?;
        let bytes = BASE64.decode(bitmap.as_bytes()).map_err(|_| syntax())?;
        let board = Self::from_bitmap(grid.parse()?, &bytes).ok_or_else(syntax)?;
        if board.mines == board.grid.cells() {
            return Err(BoardError::Mines { max: board.mines - 1 });
        }
        Ok(board)
    }
}

impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.to_compact())
    }
}

impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_compact(&String::deserialize(input)?).map_err(serde::de::Error::custom)
    }
}
