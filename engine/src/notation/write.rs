//! Boards and positions as clean text.

use std::fmt;

use crate::rules::{Board, Cell, Grid, Position, Shape, Tile};

impl Position {
    /// Flags and question marks are written as covered cells.
    pub fn to_text(&self) -> String {
        write(self.grid(), |cell| self.digit(cell).unwrap_or('#'))
    }

    /// With its flags, its grid and its count, so that it is read back whole.
    pub fn to_whole_text(&self) -> String {
        let (grid, shape) = (self.grid(), self.grid().shape());
        let flag = if grid.is_layered() { '!' } else { 'F' };
        let cells = write(grid, |cell| {
            self.digit(cell).unwrap_or(if self[cell] == Tile::Flag { flag } else { '#' })
        });
        let titles = [
            (shape != Shape::Square).then(|| format!("Grid: {shape}")),
            self.mines().map(|mines| format!("Mines: {mines}")),
        ];
        Vec::from_iter(titles.into_iter().flatten().chain([cells])).join("\n")
    }

    pub(crate) fn digit(&self, cell: Cell) -> Option<char> {
        char::from_digit(self[cell].number()?.into(), 27)
    }
}

impl Board {
    pub fn to_text(&self) -> String {
        write(self.grid(), |cell| if self.is_mine(cell) { '*' } else { '.' })
    }
}

/// Rows of symbols, with an empty line between layers.
pub fn write(grid: Grid, symbol: impl Fn(Cell) -> char) -> String {
    let mut text = String::new();
    for cell in 0..grid.cells() {
        text += match grid.coordinates(cell) {
            (0, 0, 1..) => "\n\n",
            (0, 1.., _) => "\n",
            _ => "",
        };
        text.push(symbol(cell));
    }
    text
}

/// Writes rows of `*` and `.`, after a line that names the grid unless it is of squares.
/// [`Board::parse`] reads that back.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.grid().shape() {
            Shape::Square => f.write_str(&self.to_text()),
            shape => write!(f, "Grid: {shape}\n{}", self.to_text()),
        }
    }
}

/// Writes the grid, the count of mines, the numbers and the flags. [`Position::parse`] reads that
/// back.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_whole_text())
    }
}
