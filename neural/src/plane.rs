//! A board as the network reads it: a rectangle of codes, where cells that touch are adjacent.

use flagstone_engine::rules::{Cell, Grid, Position, Shape};

/// The code of a place that is no cell. `trainer/network.py` has the same codes.
const OFF_BOARD: i32 = 0;
/// The code of a covered cell.
pub const COVERED: i32 = 1;
/// The code of a cell that the network has marked as a mine.
pub const MARKED: i32 = 2;
/// The code of an open zero. The other numbers follow it.
pub const ZERO: i32 = 3;

/// Where a grid's cells lie in the rectangle. A cube's layers lie one after another.
#[derive(Clone, Copy, Debug)]
pub struct Plane(pub Grid);

impl Plane {
    /// The rectangle's rows.
    pub fn height(self) -> usize {
        self.0.height()
    }

    /// The rectangle's columns, which for hexagons are more than the grid's.
    pub fn width(self) -> usize {
        self.0.width() + self.indent(0)
    }

    /// The rectangle's layers, rows and columns.
    pub fn shape(self) -> [usize; 3] {
        [self.0.layers(), self.height(), self.width()]
    }

    /// Hex rows slide into axial coordinates, where all six neighbours fit a 3×3 kernel.
    fn indent(self, row: usize) -> usize {
        if self.0.shape() == Shape::Hex { (self.height() - 1) / 2 - row / 2 } else { 0 }
    }

    /// A cell's index in the rectangle.
    pub fn place(self, cell: Cell) -> usize {
        let (column, row, layer) = self.0.coordinates(cell);
        (layer * self.height() + row) * self.width() + self.indent(row) + column
    }

    /// The rectangle with a value for each cell, and `blank` off the board.
    pub fn spread<T: Clone>(self, blank: T, value: impl Fn(Cell) -> T) -> Vec<T> {
        let mut values = vec![blank; self.shape().iter().product()];
        for cell in 0..self.0.cells() {
            values[self.place(cell)] = value(cell);
        }
        values
    }

    /// All that the network sees of the cells: their numbers, and which ones it has marked.
    pub fn codes(self, position: &Position, marked: &[bool]) -> Vec<i32> {
        self.spread(OFF_BOARD, |cell| match position[cell].number() {
            Some(number) => ZERO + i32::from(number),
            None if marked[cell] => MARKED,
            None => COVERED,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagons_neighbours_fit_one_kernel() {
        let plane = Plane("hex-5x6".parse().unwrap());
        let width = plane.width() as isize;
        for cell in 0..plane.0.cells() {
            for other in plane.0.neighbours(cell) {
                let step = (plane.place(other) as isize - plane.place(cell) as isize).abs();
                assert!([1, width - 1, width].contains(&step), "{cell} and {other}");
            }
        }
    }
}
