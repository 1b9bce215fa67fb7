//! Where the mines are: the secret of a game.

use std::{fmt, str::FromStr, sync::Arc};

use data_encoding::BASE64;

use super::{BoardError, Cell, Grid, serde_as_text};

/// The mines of a grid. Cheap to clone. Written as the grid, a colon and a Base64 bitmap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    grid: Grid,
    mined: Arc<[bool]>,
    mines: usize,
}

impl Layout {
    /// # Panics
    /// If a cell is not on the grid.
    pub fn new(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut mined = vec![false; grid.cells()];
        for cell in mines {
            mined[cell] = true;
        }
        let mines = mined.iter().filter(|&&mine| mine).count();
        Self { grid, mined: mined.into(), mines }
    }

    /// The inverse of [`Self::bitmap`]; `None` if the bytes do not fit the grid.
    pub fn from_bitmap(grid: Grid, bytes: &[u8]) -> Option<Self> {
        let set = |&cell: &Cell| bytes[cell / 8] & (0x80 >> (cell % 8)) != 0;
        (bytes.len() == grid.cells().div_ceil(8))
            .then(|| Self::new(grid, (0..grid.cells()).filter(set)))
    }

    /// One bit a cell in reading order, high bit first.
    pub fn bitmap(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.grid.cells().div_ceil(8)];
        for cell in self.mine_cells() {
            bytes[cell / 8] |= 0x80 >> (cell % 8);
        }
        bytes
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.mined[cell]
    }

    pub fn mine_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.mined.len()).filter(|&cell| self.mined[cell])
    }

    /// How many mines touch a cell.
    #[inline]
    pub fn number(&self, cell: Cell) -> u8 {
        let mut count = 0;
        self.grid.each_neighbour(cell, |other| count += u8::from(self.mined[other]));
        count
    }

    /// 3BV, the fewest left clicks that clear the board: one for each opening, and one for each
    /// number that touches no zero.
    pub fn bbbv(&self) -> usize {
        let cells = 0..self.grid.cells();
        let zero: Vec<bool> =
            cells.clone().map(|c| !self.mined[c] && self.number(c) == 0).collect();
        let mut done = self.mined.to_vec();
        let mut openings = 0;
        let mut pending = Vec::new();
        for first in cells.filter(|&cell| zero[cell]) {
            if std::mem::replace(&mut done[first], true) {
                continue;
            }
            openings += 1;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                self.grid.each_neighbour(cell, |other| {
                    if !std::mem::replace(&mut done[other], true) && zero[other] {
                        pending.push(other);
                    }
                });
            }
        }
        openings + done.iter().filter(|&&done| !done).count()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.grid, BASE64.encode(&self.bitmap()))
    }
}

impl FromStr for Layout {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let syntax = || BoardError::Syntax(text.chars().take(40).collect());
        let (grid, bitmap) = text.split_once(':').ok_or_else(syntax)?;
        let bytes = BASE64.decode(bitmap.as_bytes()).map_err(|_| syntax())?;
        Self::from_bitmap(grid.parse()?, &bytes).ok_or_else(syntax)
    }
}

serde_as_text!(Layout);
