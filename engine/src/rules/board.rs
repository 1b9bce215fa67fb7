//! Where the mines are: the secret of a game.

use std::sync::Arc;

use data_encoding::BASE64;

use super::{BoardError, Cell, Grid};

const MINE: u8 = 0x80;

/// The mines of a grid. Cheap to clone. Written as the grid, a colon and a Base64 bitmap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    /// Each cell's number, plus [`MINE`] if it holds one.
    cells: Arc<[u8]>,
    mines: usize,
}

impl Board {
    /// # Panics
    /// If a cell is not on the grid.
    pub fn from_mines(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut mined = vec![0; grid.cells()];
        mines.into_iter().for_each(|cell| mined[cell] = 1);
        let numbers = grid.sums_around(&mined);
        let cells = numbers.iter().zip(&mined).map(|(number, mine)| number + mine * MINE).collect();
        Self { grid, cells, mines: mined.into_iter().map(usize::from).sum() }
    }

    /// The inverse of [`Self::bitmap`]; `None` if the bytes do not fit the grid.
    pub(crate) fn from_bitmap(grid: Grid, bytes: &[u8]) -> Option<Self> {
        let set = |&cell: &Cell| bytes[cell / 8] & (0x80 >> (cell % 8)) != 0;
        (bytes.len() == grid.cells().div_ceil(8))
            .then(|| Self::from_mines(grid, (0..grid.cells()).filter(set)))
    }

    /// One bit a cell in reading order, high bit first.
    pub fn bitmap(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.grid.cells().div_ceil(8)];
        for cell in self.mines() {
            bytes[cell / 8] |= 0x80 >> (cell % 8);
        }
        bytes
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn mine_count(&self) -> usize {
        self.mines
    }

    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells[cell] >= MINE
    }

    pub fn mines(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.cells.len()).filter(|&cell| self.is_mine(cell))
    }

    /// How many mines touch a cell.
    #[inline]
    pub fn mines_around(&self, cell: Cell) -> u8 {
        self.cells[cell] & !MINE
    }

    /// 3BV, the fewest left clicks that clear the board: one for each opening, and one for each
    /// number that touches no zero.
    pub fn bbbv(&self) -> usize {
        self.bbbv_visiting(|_, _| {})
    }

    /// [`Self::bbbv`], which on the way names each zero and its opening, counted from 0.
    pub(crate) fn bbbv_visiting(&self, mut visit: impl FnMut(Cell, usize)) -> usize {
        let zero = |cell: Cell| self.cells[cell] == 0;
        let mut done: Vec<bool> = self.cells.iter().map(|&cell| cell >= MINE).collect();
        let mut openings = 0;
        let mut pending = Vec::new();
        for first in (0..done.len()).filter(|&cell| zero(cell)) {
            if std::mem::replace(&mut done[first], true) {
                continue;
            }
            pending.push(first);
            while let Some(cell) = pending.pop() {
                visit(cell, openings);
                self.grid.each_neighbour(cell, |other| {
                    if !std::mem::replace(&mut done[other], true) && zero(other) {
                        pending.push(other);
                    }
                });
            }
            openings += 1;
        }
        openings + done.iter().filter(|&&done| !done).count()
    }
}

impl Board {
    /// The grid, a colon and a Base64 bitmap. It is how serde and our own tables store a board.
    pub fn to_compact(&self) -> String {
        format!("{}:{}", self.grid, BASE64.encode(&self.bitmap()))
    }

    /// The inverse of [`Self::to_compact`].
    pub fn from_compact(text: &str) -> Result<Self, BoardError> {
        let syntax = || BoardError::Syntax(text.chars().take(40).collect());
        let (grid, bitmap) = text.split_once(':').ok_or_else(syntax)?;
        let bytes = BASE64.decode(bitmap.as_bytes()).map_err(|_| syntax())?;
        Self::from_bitmap(grid.parse()?, &bytes).ok_or_else(syntax)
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
