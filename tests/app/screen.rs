//! Reading the board from the pixels of the screen, in the default light style.

use std::ops::Range;
use std::path::Path;

use flagstone_engine::rules::{Cell, Grid, Shape};

/// The tones of the paving stones, and then those of their paler layers.
const COVERED: [u32; 8] =
    [0x8fa9c2, 0x99b1c7, 0x88a3bf, 0x92adbf, 0x98b0c7, 0xa1b7cb, 0x92aac4, 0x9bb4c4];
const FLAG: u32 = 0xe5322d;
const LIT: u32 = 0x4f8fe6;
/// The colour of a proof's first number.
const PEN: u32 = 0x7a2fb8;
const BLAST: u32 = 0xe01b24;

/// How many pixels of a colour a cell needs before it counts as having that colour.
const MIN_PIXELS: usize = 4;

/// A place on the screen, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// An area in pixels, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }
}

/// How a cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Covered,
    Flag,
    Exploded,
    Lit,
    /// It is revealed or pressed.
    Flat,
}

/// One frame of Xvfb's screen file, which is in the XWD format.
pub struct Screen {
    bytes: Vec<u8>,
    width: i32,
    height: i32,
    /// Where the pixels begin in `bytes`.
    start: usize,
}

/// Connected pixels of a covered cell's colours.
struct Patch {
    /// It runs from the first of the pixels to the last, in each direction.
    bounds: Rect,
    pixels: i32,
}

impl Screen {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let field = |index: usize| i32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap());
        let header_size = field(0);
        let colours = field(19);
        let start = (header_size + 12 * colours) as usize;
        Self { width: field(4), height: field(5), start, bytes }
    }

    fn pixel(&self, x: i32, y: i32) -> u32 {
        let index = self.start + 4 * (y * self.width + x) as usize;
        u32::from_le_bytes([self.bytes[index], self.bytes[index + 1], self.bytes[index + 2], 0])
    }

    /// How many pixels of an area have one of some colours.
    pub fn count(&self, colours: &[u32], area: Rect) -> usize {
        let mut count = 0;
        for y in area.y..area.bottom() {
            for x in area.x..area.x + area.width {
                if colours.contains(&self.pixel(x, y)) {
                    count += 1;
                }
            }
        }
        count
    }

    fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub fn rows(&self, rows: Range<i32>) -> Vec<u32> {
        rows.flat_map(|y| (0..self.width).map(move |x| self.pixel(x, y))).collect()
    }

    pub fn shows_proof(&self) -> bool {
        self.count(&[PEN], self.bounds()) > 0
    }

    /// The longest run of a proof's first colour in any row, which grows with the cells.
    pub fn proof_width(&self) -> usize {
        let pixels = self.rows(0..self.bounds().bottom());
        pixels.split(|&pixel| pixel != PEN).map(<[u32]>::len).max().unwrap_or(0)
    }

    /// Whether a mine that was hit is in view, rather than just a small red mark.
    pub fn shows_blast(&self) -> bool {
        self.count(&[BLAST], self.bounds()) > 400
    }

    /// Whether nothing has been drawn at a place.
    pub fn is_bare(&self, point: Point) -> bool {
        self.pixel(point.x, point.y) == 0
    }

    /// Finds a wholly covered board, with the place of each cell, if one of this grid is in view.
    pub fn find(&self, grid: Grid) -> Option<Cells> {
        let mut places = Vec::new();
        for Patch { bounds, pixels } in self.patches() {
            // The faces in a cube's 3D view are slanted, and do not fill their bounds.
            let is_slanted =
                grid.shape() == Shape::Cube && pixels * 10 <= bounds.width * bounds.height * 8;
            if bounds.width > 8 && bounds.height > 8 && !is_slanted {
                places.push(bounds);
            }
        }
        if places.len() != grid.cells() {
            return None;
        }
        // Layers stand side by side, so one line of the screen has a row of each.
        let lines: Vec<_> = places.chunk_by(|a, b| a.centre().y == b.centre().y).collect();
        let layers_across = (lines[0].len() / grid.width()).max(1);
        let mut cells = Vec::new();
        for cell in 0..grid.cells() {
            let (column, row, layer) = grid.coordinates(cell);
            let line = lines.get(layer / layers_across * grid.height() + row)?;
            cells.push(*line.get(layer % layers_across * grid.width() + column)?);
        }
        Some(Cells(cells))
    }

    /// Every patch of a covered cell's colours, in reading order.
    fn patches(&self) -> Vec<Patch> {
        let mut visited = vec![false; (self.width * self.height) as usize];
        let mut patches = Vec::new();
        for y in 0..self.height {
            for x in 0..self.width {
                if COVERED.contains(&self.pixel(x, y)) && !visited[(y * self.width + x) as usize] {
                    patches.push(self.flood(Point { x, y }, &mut visited));
                }
            }
        }
        patches
    }

    /// The patch around a pixel. Its pixels are marked as visited.
    fn flood(&self, start: Point, visited: &mut [bool]) -> Patch {
        let mut min = start;
        let mut max = start;
        let mut pixels = 0;
        let mut pending = vec![start];
        while let Some(Point { x, y }) = pending.pop() {
            if x < 0 || y < 0 || x >= self.width || y >= self.height {
                continue;
            }
            let index = (y * self.width + x) as usize;
            if visited[index] || !COVERED.contains(&self.pixel(x, y)) {
                continue;
            }
            visited[index] = true;
            pixels += 1;
            min = Point { x: min.x.min(x), y: min.y.min(y) };
            max = Point { x: max.x.max(x), y: max.y.max(y) };
            pending.push(Point { x: x - 1, y });
            pending.push(Point { x: x + 1, y });
            pending.push(Point { x, y: y - 1 });
            pending.push(Point { x, y: y + 1 });
        }
        let bounds = Rect { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y };
        Patch { bounds, pixels }
    }

    /// Whether a cell has the faded blue of a paused board.
    pub fn is_veiled(&self, cells: &Cells, cell: Cell) -> bool {
        let Point { x, y } = cells.centre(cell);
        let [blue, _, red, _] = self.pixel(x, y).to_le_bytes();
        red > 0xd0 && blue > red.saturating_add(4)
    }

    pub fn cell(&self, cells: &Cells, cell: Cell) -> Seen {
        // Only the middle counts, which is within the cell whatever its shape.
        let Point { x, y } = cells.centre(cell);
        let reach = cells.0[cell].width / 2 * 7 / 10;
        let middle = Rect { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
        let looks: [(&[u32], Seen); 4] = [
            (&[BLAST], Seen::Exploded),
            (&[FLAG], Seen::Flag),
            (&COVERED, Seen::Covered),
            (&[LIT], Seen::Lit),
        ];
        for (colours, look) in looks {
            if self.count(colours, middle) >= MIN_PIXELS {
                return look;
            }
        }
        Seen::Flat
    }
}

/// Where each cell of a board is drawn on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(Vec<Rect>);

impl Cells {
    pub fn centre(&self, cell: Cell) -> Point {
        self.0[cell].centre()
    }

    /// The distance from one cell to the next in its row.
    pub fn pitch(&self) -> i32 {
        self.centre(1).x - self.centre(0).x
    }

    /// The upper edge of the first row.
    pub fn top(&self) -> i32 {
        self.0[0].y
    }
}
