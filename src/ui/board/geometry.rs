//! Where cells are, in whole pixels from the board's top left corner.

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Cell, Grid, Setup};

/// The smallest cell whose number can be read.
pub const MIN_CELL: i32 = 16;
pub const MAX_CELL: i32 = 128;

/// Fitting stops at these sizes: smaller cells are hard to hit, and larger ones look absurd.
const FIT: (i32, i32) = (20, 80);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn meets(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    grid: Grid,
    size: i32,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { grid: Setup::default().grid(), size: MIN_CELL }
    }
}

impl Geometry {
    /// Cells of `size` pixels or, for 0, the largest that fit the room.
    pub fn new(grid: Grid, size: i32, room: (i32, i32)) -> Self {
        let size = match size {
            0 => (room.0 / grid.width() as i32)
                .min(room.1 / grid.height() as i32)
                .clamp(FIT.0, FIT.1),
            size => size.clamp(MIN_CELL, MAX_CELL),
        };
        Self { grid, size }
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    pub fn size(self) -> i32 {
        self.size
    }

    /// The whole board's width and height.
    pub fn extent(self) -> (i32, i32) {
        (self.grid.width() as i32 * self.size, self.grid.height() as i32 * self.size)
    }

    /// A cell's bounding box.
    pub fn bounds(self, cell: Cell) -> Rect {
        let (column, row, _) = self.grid.coordinates(cell);
        Rect {
            x: column as i32 * self.size,
            y: row as i32 * self.size,
            width: self.size,
            height: self.size,
        }
    }

    /// Every cell that may reach into an area.
    pub fn cells_in(self, area: Rect) -> impl Iterator<Item = Cell> {
        let span = move |from: i32, length: i32| {
            (from.max(0) / self.size)..=((from + length - 1) / self.size)
        };
        span(area.y, area.height).flat_map(move |row| {
            span(area.x, area.width)
                .filter_map(move |column| self.grid.cell(column as usize, row as usize, 0))
        })
    }

    /// The place on the board under a pixel.
    pub fn locate(self, x: f64, y: f64) -> Point {
        let (column, row) = (x / f64::from(self.size), y / f64::from(self.size));
        let cell =
            self.grid.cell(column as usize, row as usize, 0).filter(|_| x >= 0.0 && y >= 0.0);
        cell.map_or(Point::OUTSIDE, |cell| {
            Point::within(self.grid, cell, column.fract(), row.fract())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_owns_its_pixels_up_to_the_edges() {
        let grid = Setup::default().grid();
        let geometry = Geometry::new(grid, 30, (0, 0));
        let at = |x, y| geometry.locate(x, y).cell(grid);
        assert_eq!(
            [at(0.0, 0.0), at(29.99, 29.99), at(30.0, 0.0), at(269.9, 269.9)],
            [0, 0, 1, 80].map(Some)
        );
        assert_eq!([at(-0.1, 5.0), at(5.0, -0.1), at(270.0, 5.0), at(5.0, 270.0)], [None; 4]);
    }
}
