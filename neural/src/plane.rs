//! A board as the network reads it: a rectangle of codes, where cells that touch are adjacent.

use flagstone_engine::rules::{Cell, Grid, Position, Shape};

const OFF_BOARD: i32 = 0;
pub const COVERED: i32 = 1;
pub const MARKED: i32 = 2;
pub const ZERO: i32 = 3;

/// Where a grid's cells lie in the rectangle. A cube's layers lie one after another.
#[derive(Clone, Copy, Debug)]
pub struct Plane(pub Grid);

impl Plane {
    pub fn height(self) -> usize {
        self.0.height()
    }

    pub fn width(self) -> usize {
        self.0.width() + self.indent(0)
    }

    /// Layers, rows and columns.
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
        (0..self.0.cells()).for_each(|cell| values[self.place(cell)] = value(cell));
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
