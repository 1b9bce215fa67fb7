//! A grid.

use std::fmt;

use super::Error;
use crate::rules::{self, Shape};

/// A shape and a size: how many cells there are, and which of them touch.
///
/// It is displayed as `square-30x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) rules::Grid);

impl Grid {
    /// Squares, each of which touches up to 8.
    ///
    /// # Errors
    /// [`Error::Size`] unless each side is from 1 to 1000.
    pub fn square(width: usize, height: usize) -> Result<Self, Error> {
        Self::new(Shape::Square, width, height, 1)
    }

    /// Hexagons, each of which touches up to 6. The 2nd, 4th… rows sit half a cell to the right.
    ///
    /// # Errors
    /// [`Error::Size`] unless each side is from 1 to 1000.
    pub fn hex(width: usize, height: usize) -> Result<Self, Error> {
        Self::new(Shape::Hex, width, height, 1)
    }

    /// Cubes, each of which touches up to 26.
    ///
    /// # Errors
    /// [`Error::Size`] unless each side is from 1 to 32.
    pub fn cube(width: usize, height: usize, layers: usize) -> Result<Self, Error> {
        Self::new(Shape::Cube, width, height, layers)
    }

    fn new(shape: Shape, width: usize, height: usize, layers: usize) -> Result<Self, Error> {
        let grid = rules::Grid::new(shape, width, height, layers);
        grid.map(Self).map_err(|_| Error::Size { max: shape.max_side() })
    }

    /// Its width, height and layers. A flat grid has one layer.
    pub fn size(self) -> (usize, usize, usize) {
        (self.0.width(), self.0.height(), self.0.layers())
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.0.cells()
    }

    /// The cell at these coordinates, counted from 0, if there is one.
    pub fn cell(self, column: usize, row: usize, layer: usize) -> Option<usize> {
        self.0.cell(column, row, layer)
    }

    /// A cell's column, row and layer, if it is on the grid.
    pub fn coordinates(self, cell: usize) -> Option<(usize, usize, usize)> {
        (cell < self.cells()).then(|| self.0.coordinates(cell))
    }

    /// The cells that touch one, ascending. A cell that is not on the grid has none.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        (cell < self.cells()).then(|| self.0.neighbours(cell)).into_iter().flatten()
    }

    pub(super) fn check_cell(self, cell: usize) -> Result<usize, Error> {
        if cell < self.cells() { Ok(cell) } else { Err(Error::NoCell(cell)) }
    }

    pub(super) fn check_mines(self, mines: usize) -> Result<usize, Error> {
        if mines < self.cells() { Ok(mines) } else { Err(Error::Mines { max: self.cells() - 1 }) }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
