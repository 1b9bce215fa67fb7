//! Boards and positions as clean text.

use std::fmt;

use crate::rules::{Board, Cell, Grid, Position, Shape, Tile};

impl Position {
    /// Only its rows, with `#` for every cell that is not open. Its `Display` also has the flags,
    /// the shape and the count of mines.
    pub fn to_text(&self) -> String {
        write_position(self, '#', '#')
    }
}

/// Writes the shape, the count of mines, the numbers and the flags. [`Position::parse`] reads that
/// back.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_shape(f, self.grid())?;
        if let Some(mines) = self.mines() {
            writeln!(f, "Mines: {mines}")?;
        }
        // In a cube, F is the number 15.
        let flag = if self.grid().is_layered() { '!' } else { 'F' };
        f.write_str(&write_position(self, '#', flag))
    }
}

impl Board {
    /// Only its rows, of `*` and `.`. Its `Display` also has the shape.
    pub fn to_text(&self) -> String {
        write_cells(self.grid(), |cell| if self.is_mine(cell) { '*' } else { '.' })
    }
}

/// Writes the shape, and rows of `*` and `.`. [`Board::parse`] reads that back.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_shape(f, self.grid())?;
        f.write_str(&self.to_text())
    }
}

/// Writes a line that names the shape, unless that is squares.
fn write_shape(f: &mut fmt::Formatter<'_>, grid: Grid) -> fmt::Result {
    match grid.shape() {
        Shape::Square => Ok(()),
        shape => writeln!(f, "Grid: {shape}"),
    }
}

/// A position's rows, with these symbols for its cells that are not open. Numbers go on from `a`.
pub(crate) fn write_position(position: &Position, covered: char, flag: char) -> String {
    write_cells(position.grid(), |cell| match position[cell] {
        Tile::Open(number) => char::from_digit(number.into(), 27).unwrap_or(covered),
        Tile::Flag => flag,
        _ => covered,
    })
}

/// Rows of symbols, with an empty line between layers.
pub(crate) fn write_cells(grid: Grid, symbol: impl Fn(Cell) -> char) -> String {
    let layer_cells = grid.width() * grid.height();
    let mut text = String::new();
    for first in (0..grid.cells()).step_by(grid.width()) {
        if first > 0 {
            text += if first % layer_cells == 0 { "\n\n" } else { "\n" };
        }
        text.extend((first..first + grid.width()).map(&symbol));
    }
    text
}
