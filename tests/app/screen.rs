//! Reading the board from the pixels of the screen, in the default light style.

use std::path::Path;

use flagstone_engine::rules::{Cell, Grid, Shape};

const COVERED: u32 = 0xa3c4ee;
const FLAG: u32 = 0xd11621;
const LIT: u32 = 0x4f8fe6;
/// The colour of a proof's first number.
const PEN: u32 = 0x7a2fb8;
const BLAST: u32 = 0xe01b24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Covered,
    Flag,
    Exploded,
    Lit,
    /// Revealed, or pressed.
    Flat,
}

/// One frame of Xvfb's screen file, which is in the XWD format.
pub struct Screen {
    bytes: Vec<u8>,
    width: usize,
    height: usize,
    origin: usize,
}

impl Screen {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap()) as usize;
        Self { width: field(4), height: field(5), origin: field(0) + 12 * field(19), bytes }
    }

    fn pixel(&self, x: usize, y: usize) -> u32 {
        let at = self.origin + 4 * (y * self.width + x);
        u32::from_le_bytes([self.bytes[at], self.bytes[at + 1], self.bytes[at + 2], 0])
    }

    pub fn rows(&self, rows: std::ops::Range<usize>) -> Vec<u32> {
        rows.flat_map(|y| (0..self.width).map(move |x| self.pixel(x, y))).collect()
    }

    pub fn shows_proof(&self) -> bool {
        (0..self.height).any(|y| (0..self.width).any(|x| self.pixel(x, y) == PEN))
    }

    /// Whether nothing has been drawn at a place.
    pub fn is_bare(&self, x: usize, y: usize) -> bool {
        self.pixel(x, y) == 0
    }

    /// Finds a wholly covered board, with the place of each cell, if one of this grid is in view.
    pub fn find(&self, grid: Grid) -> Option<Cells> {
        let mut seen = vec![false; self.width * self.height];
        let mut tiles = Vec::new();
        for first in 0..seen.len() {
            let (mut from, mut to, mut pending) = ((usize::MAX, usize::MAX), (0, 0), vec![first]);
            let mut area = 0;
            while let Some(at) = pending.pop() {
                let (x, y) = (at % self.width, at / self.width);
                if y > 0
                    && y + 1 < self.height
                    && self.pixel(x, y) == COVERED
                    && !std::mem::replace(&mut seen[at], true)
                {
                    (from, to) = ((from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y)));
                    area += 1;
                    pending.extend([at - 1, at + 1, at - self.width, at + self.width]);
                }
            }
            // The faces in a cube's 3D view are slanted, and do not fill their box.
            let upright =
                || grid.shape() != Shape::Cube || area * 10 > (to.0 - from.0) * (to.1 - from.1) * 9;
            if to.0 > from.0.saturating_add(8) && upright() {
                tiles.push((from.0.midpoint(to.0), from.1.midpoint(to.1), (to.0 - from.0) / 2));
            }
        }
        if tiles.len() != grid.cells() {
            return None;
        }
        // Layers stand side by side, so one line of the screen has a row of each.
        let lines: Vec<_> = tiles.chunk_by(|a, b| a.1 == b.1).collect();
        let across = lines[0].len() / grid.width();
        let place = |cell| {
            let (column, row, layer) = grid.coordinates(cell);
            lines
                .get(layer / across.max(1) * grid.height() + row)?
                .get(layer % across.max(1) * grid.width() + column)
                .copied()
        };
        (0..grid.cells()).map(place).collect::<Option<_>>().map(Cells)
    }

    /// Whether a mine that was hit is in view, rather than just a small red mark.
    pub fn shows_blast(&self) -> bool {
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        all.filter(|&(x, y)| self.pixel(x, y) == BLAST).count() > 400
    }

    /// Whether a cell has the faded blue of a paused board.
    pub fn is_veiled(&self, cells: &Cells, cell: Cell) -> bool {
        let (x, y) = cells.centre(cell);
        let [blue, _, red, _] = self.pixel(x, y).to_le_bytes();
        red > 0xd0 && blue > red.saturating_add(8)
    }

    pub fn cell(&self, cells: &Cells, cell: Cell) -> Seen {
        let (x, y, reach) = cells.0[cell];
        let reach = reach * 7 / 10;
        let count = |colour| {
            let area =
                (y - reach..y + reach).flat_map(|y| (x - reach..x + reach).map(move |x| (x, y)));
            area.filter(|&(x, y)| self.pixel(x, y) == colour).count()
        };
        match (count(BLAST), count(FLAG), count(COVERED)) {
            (4.., _, _) => Seen::Exploded,
            (_, 4.., _) => Seen::Flag,
            (_, _, 4..) => Seen::Covered,
            _ if count(LIT) >= 4 => Seen::Lit,
            _ => Seen::Flat,
        }
    }
}

/// Each cell's centre on the screen, and half its width.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(Vec<(usize, usize, usize)>);

impl Cells {
    pub fn centre(&self, cell: Cell) -> (usize, usize) {
        (self.0[cell].0, self.0[cell].1)
    }

    pub fn pitch(&self) -> usize {
        self.0[1].0 - self.0[0].0
    }
}
