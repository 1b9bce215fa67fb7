//! Where cells lie among characters. Drawing and clicking ask the same question, so they agree.

use flagstone_engine::rules::{Cell, Grid};

/// Columns between a cube's layers.
const GAP: usize = 2;

/// How much room a cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Small,
    Medium,
    /// Two lines a cell, of which half blocks fill one.
    Large,
}

impl Scale {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];
}

/// Which part of a cell a character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// This character of its text.
    Text(usize),
    /// The half line above or below that.
    Top,
    Bottom,
    /// Blank, between this cell and the next.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub grid: Grid,
    pub scale: Scale,
    /// How many layers are side by side.
    across: usize,
}

impl Geometry {
    /// Wraps a cube's layers to a number of columns, in rows that are as even as can be.
    pub fn new(grid: Grid, scale: Scale, columns: usize) -> Self {
        let one = Self { grid, scale, across: 1 };
        let most = ((columns + GAP) / one.layer_step().0).max(1);
        Self { across: grid.layers().div_ceil(grid.layers().div_ceil(most)), ..one }
    }

    /// Columns and lines from one cell to the next. A hexagon's width is even, to be halved.
    pub fn step(self) -> (usize, usize) {
        match (self.scale, self.grid.is_staggered()) {
            (Scale::Small, _) => (2, 1),
            (Scale::Medium, false) => (3, 1),
            (Scale::Medium, true) => (4, 1),
            (Scale::Large, false) => (4, 2),
            (Scale::Large, true) => (6, 2),
        }
    }

    pub fn text_width(self) -> usize {
        match self.step().0 {
            width @ ..=3 => width,
            width => width - 1,
        }
    }

    /// The whole board, in columns and lines.
    pub fn size(self) -> (usize, usize) {
        let (width, height) = self.layer_step();
        (self.across * width - GAP, self.grid.layers().div_ceil(self.across) * height)
    }

    /// Where a layer begins. In a cube, its name is on that line.
    pub fn layer_origin(self, layer: usize) -> (usize, usize) {
        let (width, height) = self.layer_step();
        (layer % self.across * width, layer / self.across * height)
    }

    pub fn layer_width(self) -> usize {
        self.grid.width() * self.step().0 + self.shift(self.grid.height().min(2) - 1)
    }

    /// Where a cell's text begins.
    pub fn origin(self, cell: Cell) -> (usize, usize) {
        let (column, row, layer) = self.grid.coordinates(cell);
        let ((x, y), (width, height)) = (self.layer_origin(layer), self.step());
        (x + self.shift(row) + column * width, y + self.headroom() + row * height)
    }

    pub fn locate(self, x: usize, y: usize) -> Option<(Cell, Part)> {
        let ((width, height), (across, down)) = (self.step(), self.layer_step());
        let layer = (x / across < self.across).then_some(y / down * self.across + x / across)?;
        let (x, y) = (x % across, y % down);
        let in_row = |row: usize| {
            let x = x.checked_sub(self.shift(row))?;
            Some((self.grid.cell(x / width, row, layer)?, x % width))
        };
        if self.has_caps() && y % 2 == 0 {
            // The points of the hexagons below alternate with those of the hexagons above.
            let cap = |row: usize, part| {
                in_row(row).filter(|(_, at)| (1..4).contains(at)).map(|(cell, _)| (cell, part))
            };
            return cap(y / 2, Part::Top).or_else(|| cap((y / 2).checked_sub(1)?, Part::Bottom));
        }
        let y = y.checked_sub(self.headroom())?;
        let (cell, at) = in_row(y / height)?;
        Some(match (at < self.text_width(), y % height) {
            (false, _) => (cell, Part::Gap),
            (true, 0) => (cell, Part::Text(at)),
            (true, _) => (cell, Part::Bottom),
        })
    }

    fn layer_step(self) -> (usize, usize) {
        (self.layer_width() + GAP, self.headroom() + self.grid.height() * self.step().1)
    }

    fn has_caps(self) -> bool {
        self.grid.is_staggered() && self.scale == Scale::Large
    }

    /// Lines above the first row: a layer's name, or the points of hexagons.
    fn headroom(self) -> usize {
        usize::from(self.grid.is_layered() || self.has_caps())
    }

    fn shift(self, row: usize) -> usize {
        if self.grid.is_staggered() && row % 2 == 1 { self.step().0 / 2 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_found_where_it_begins_and_has_the_same_share_of_the_board() {
        for grid in ["square-5x3", "hex-4x5", "hex-3x1", "cube-3x2x5"] {
            let grid: Grid = grid.parse().unwrap();
            for (scale, columns) in Scale::ALL.into_iter().flat_map(|s| [(s, 1), (s, 30), (s, 99)])
            {
                let geometry = Geometry::new(grid, scale, columns);
                let ((width, height), mut shares) = (geometry.size(), vec![0; grid.cells()]);
                for (x, y) in (0..width + 9).flat_map(|x| (0..height + 9).map(move |y| (x, y))) {
                    if let Some((cell, part)) = geometry.locate(x, y) {
                        assert!(x < width && y < height, "{geometry:?}");
                        assert_eq!(part == Part::Text(0), geometry.origin(cell) == (x, y));
                        shares[cell] += 1;
                    }
                }
                let share = geometry.step().0 * geometry.step().1;
                assert!(shares.iter().all(|&found| found == share), "{geometry:?}");
            }
        }
    }
}
