//! Where cells lie among characters. Drawing and clicking ask the same question, so they agree.

use flagstone_engine::rules::{Cell, Grid};

/// The columns between a cube's layers.
const GAP: usize = 2;

/// A place or a distance on the board, in columns and lines of characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chars {
    pub x: usize,
    pub y: usize,
}

/// How much room a cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellSize {
    Small,
    Medium,
    /// A cell has two lines, of which half blocks fill one.
    Large,
}

impl CellSize {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];
}

/// Which part of a cell a character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellPart {
    /// The character of its text that has this index.
    Text(usize),
    /// The half line above its text.
    Top,
    /// The half line below its text.
    Bottom,
    /// The blank between this cell and the next.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenGeometry {
    pub grid: Grid,
    pub cell_size: CellSize,
    /// How many layers are side by side.
    layers_across: usize,
}

impl ScreenGeometry {
    /// Wraps a cube's layers to a number of columns, in rows that are as even as can be.
    pub fn new(grid: Grid, cell_size: CellSize, columns: usize) -> Self {
        let stacked = Self { grid, cell_size, layers_across: 1 };
        let max_across = ((columns + GAP) / stacked.layer_step().x).max(1);
        let rows = grid.layers().div_ceil(max_across);
        Self { layers_across: grid.layers().div_ceil(rows), ..stacked }
    }

    /// The distance from one cell to the next. A hexagon's width is even, so that it can be halved.
    pub fn step(self) -> Chars {
        let is_hexagon = self.grid.is_staggered();
        match self.cell_size {
            CellSize::Small => Chars { x: 2, y: 1 },
            CellSize::Medium if is_hexagon => Chars { x: 4, y: 1 },
            CellSize::Medium => Chars { x: 3, y: 1 },
            CellSize::Large if is_hexagon => Chars { x: 6, y: 2 },
            CellSize::Large => Chars { x: 4, y: 2 },
        }
    }

    /// The columns of a cell's text. Only wide cells have a gap between them.
    pub fn text_width(self) -> usize {
        let width = self.step().x;
        if width <= 3 { width } else { width - 1 }
    }

    /// The size of the whole board.
    pub fn size(self) -> Chars {
        let step = self.layer_step();
        let rows = self.grid.layers().div_ceil(self.layers_across);
        Chars { x: self.layers_across * step.x - GAP, y: rows * step.y }
    }

    /// Where a layer begins. In a cube, its name is on that line.
    pub fn layer_origin(self, layer: usize) -> Chars {
        let step = self.layer_step();
        Chars { x: layer % self.layers_across * step.x, y: layer / self.layers_across * step.y }
    }

    pub fn layer_width(self) -> usize {
        self.grid.width() * self.step().x + self.shift(self.grid.height().min(2) - 1)
    }

    /// Where a cell's text begins.
    pub fn origin(self, cell: Cell) -> Chars {
        let (column, row, layer) = self.grid.coordinates(cell);
        let corner = self.layer_origin(layer);
        let step = self.step();
        Chars {
            x: corner.x + self.shift(row) + column * step.x,
            y: corner.y + self.headroom() + row * step.y,
        }
    }

    /// Which part of which cell is at a place on the board.
    pub fn locate(self, place: Chars) -> Option<(Cell, CellPart)> {
        let layer_step = self.layer_step();
        let layer_column = place.x / layer_step.x;
        if layer_column >= self.layers_across {
            return None;
        }
        let layer = place.y / layer_step.y * self.layers_across + layer_column;
        let x = place.x % layer_step.x;
        let y = place.y % layer_step.y;
        if self.has_caps() && y.is_multiple_of(2) {
            // The points of the hexagons below alternate with those of the hexagons above.
            if let Some(below) = self.cap_at(x, y / 2, layer) {
                return Some((below, CellPart::Top));
            }
            let above = self.cap_at(x, (y / 2).checked_sub(1)?, layer)?;
            return Some((above, CellPart::Bottom));
        }
        let y = y.checked_sub(self.headroom())?;
        let height = self.step().y;
        let (cell, offset) = self.cell_in_row(x, y / height, layer)?;
        let part = if offset >= self.text_width() {
            CellPart::Gap
        } else if y % height == 0 {
            CellPart::Text(offset)
        } else {
            CellPart::Bottom
        };
        Some((cell, part))
    }

    /// The cell of a row at a column of its layer, and how far into the cell that column is.
    fn cell_in_row(self, x: usize, row: usize, layer: usize) -> Option<(Cell, usize)> {
        let x = x.checked_sub(self.shift(row))?;
        let width = self.step().x;
        Some((self.grid.cell(x / width, row, layer)?, x % width))
    }

    /// The hexagon of a row whose points are at a column.
    fn cap_at(self, x: usize, row: usize, layer: usize) -> Option<Cell> {
        let (cell, offset) = self.cell_in_row(x, row, layer)?;
        if (1..4).contains(&offset) { Some(cell) } else { None }
    }

    fn layer_step(self) -> Chars {
        Chars {
            x: self.layer_width() + GAP,
            y: self.headroom() + self.grid.height() * self.step().y,
        }
    }

    /// Whether the cells are hexagons that are drawn with their points.
    fn has_caps(self) -> bool {
        self.grid.is_staggered() && self.cell_size == CellSize::Large
    }

    /// The lines above the first row, for a layer's name or the points of hexagons.
    fn headroom(self) -> usize {
        usize::from(self.grid.is_layered() || self.has_caps())
    }

    /// How many columns a row is moved to the right.
    fn shift(self, row: usize) -> usize {
        if self.grid.is_staggered() && row % 2 == 1 { self.step().x / 2 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_found_where_it_begins_and_has_the_same_share_of_the_board() {
        for grid in ["square-5x3", "hex-4x5", "hex-3x1", "cube-3x2x5"] {
            for cell_size in CellSize::ALL {
                for columns in [1, 30, 99] {
                    check(ScreenGeometry::new(grid.parse().unwrap(), cell_size, columns));
                }
            }
        }
    }

    fn check(geometry: ScreenGeometry) {
        let size = geometry.size();
        let mut shares = vec![0; geometry.grid.cells()];
        for x in 0..size.x + 9 {
            for y in 0..size.y + 9 {
                let place = Chars { x, y };
                if let Some((cell, part)) = geometry.locate(place) {
                    assert!(x < size.x && y < size.y, "{geometry:?}");
                    assert_eq!(part == CellPart::Text(0), geometry.origin(cell) == place);
                    shares[cell] += 1;
                }
            }
        }
        let share = geometry.step().x * geometry.step().y;
        assert!(shares.iter().all(|&found| found == share), "{geometry:?}");
    }
}
