//! Where cells are, in whole pixels of the screen from the board's top left corner.

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Cell, Grid, Setup};

use super::scale::Scale;

/// The smallest cell whose number can be read. Like the other lengths here, it is in a widget's pixels.
pub const MIN_CELL: i32 = 16;
pub const MAX_CELL: i32 = 128;

/// Fitting stops at these sizes: smaller cells are hard to hit, and larger ones look absurd.
const FIT: (i32, i32) = (20, 80);

/// The room above each layer of a cube for its name, and between layers that are side by side.
const CAPTION: i32 = 28;
const LAYER_GAP: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    fn transposed(self) -> Self {
        Self { x: self.y, y: self.x, width: self.height, height: self.width }
    }
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (
            (self.x + self.width).max(other.x + other.width),
            (self.y + self.height).max(other.y + other.height),
        );
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The part of it that lies in another.
    pub fn within(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (
            (self.x + self.width).min(other.x + other.width),
            (self.y + self.height).min(other.y + other.height),
        );
        self.meets(other).then_some(Self { x, y, width: right - x, height: bottom - y })
    }

    pub fn meets(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    grid: Grid,
    scale: Scale,
    size: i32,
    /// How many layers stand side by side.
    across: i32,
    /// Whether rows run down the screen. Sizes are as if they did not; places are the screen's.
    turned: bool,
}

impl Default for Geometry {
    fn default() -> Self {
        Self::new(Setup::default().grid(), MIN_CELL, (0, 0), Scale::default())
    }
}

impl Geometry {
    /// Cells `size` of a widget's pixels wide or, for 0, the largest that fit a room of the screen's.
    /// Layers wrap to fit it, and a board that is too wide for an upright room is turned upright.
    pub fn new(grid: Grid, size: i32, room: (i32, i32), scale: Scale) -> Self {
        let [least, small, large, gap] =
            [MIN_CELL, FIT.0, FIT.1, LAYER_GAP].map(|it| scale.to_screen(it));
        let is_wide = !grid.is_layered() && 2 * grid.width() > 3 * grid.height();
        let turned =
            is_wide && room.1 >= room.0 && room.0 > 0 && grid.width() as i32 * small > room.0;
        let sized = |size: i32| {
            // Every other row of hexagons is half a cell along, which must be whole pixels too.
            let size = if grid.is_staggered() { size & !1 } else { size };
            let layers = grid.layers() as u32;
            let most = (room.0 + gap) / (grid.width() as i32 * size + gap);
            let lines = layers.div_ceil(most.max(1) as u32);
            Self { grid, scale, size, across: layers.div_ceil(lines) as i32, turned }
        };
        let fits = |tried: &Self| tried.extent().0 <= room.0 && tried.extent().1 <= room.1;
        // An upright board is scrolled one way only, even if that takes smaller cells.
        let fits_across = |tried: &Self| turned && tried.extent().0 <= room.0;
        match size {
            0 => ((small..=large).rev().map(sized).find(fits))
                .or_else(|| (least..=small).rev().map(sized).find(fits_across))
                .unwrap_or_else(|| sized(small)),
            size => sized(scale.to_screen(size.clamp(MIN_CELL, MAX_CELL))),
        }
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    pub fn scale(self) -> Scale {
        self.scale
    }

    pub fn is_turned(self) -> bool {
        self.turned
    }

    /// From the screen's axes to the board's, or back.
    fn turn<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.turned { (y, x) } else { (x, y) }
    }

    fn turn_rect(self, rect: Rect) -> Rect {
        if self.turned { rect.transposed() } else { rect }
    }

    /// A cell's width.
    pub fn size(self) -> i32 {
        self.size
    }

    /// A cell's height.
    pub fn height(self) -> i32 {
        self.pitch() + self.tip()
    }

    /// How far a hexagon's points reach into the rows above and below; 0 for a square.
    pub fn tip(self) -> i32 {
        if self.is_hex() { (self.pitch() + 1) / 3 } else { 0 }
    }

    /// The whole board's width and height.
    pub fn extent(self) -> (i32, i32) {
        let (last, gap) = (self.layer(self.grid.layers() - 1), self.scale.to_screen(LAYER_GAP));
        self.turn((self.across * (last.width + gap) - gap, last.y + last.height))
    }

    /// The box around a layer's cells.
    pub fn layer(self, layer: usize) -> Rect {
        let (columns, rows) = (self.grid.width() as i32, self.grid.height() as i32);
        let width = columns * self.size + self.indent(rows.min(2) - 1);
        let height = rows * self.pitch() + self.tip();
        let caption = if self.grid.is_layered() { self.scale.to_screen(CAPTION) } else { 0 };
        let (line, place) = (layer as i32 / self.across, layer as i32 % self.across);
        Rect {
            x: place * (width + self.scale.to_screen(LAYER_GAP)),
            y: line * (height + caption) + caption,
            width,
            height,
        }
    }

    /// A cell's bounding box.
    pub fn bounds(self, cell: Cell) -> Rect {
        self.turn_rect(self.unturned(cell))
    }

    fn unturned(self, cell: Cell) -> Rect {
        let (column, row, layer) = self.grid.coordinates(cell);
        let (corner, row) = (self.layer(layer), row as i32);
        Rect {
            x: corner.x + column as i32 * self.size + self.indent(row),
            y: corner.y + row * self.pitch(),
            width: self.size,
            height: self.height(),
        }
    }

    /// A cell's corners, in order. Cells that touch along a side have the same two.
    pub fn corners(self, cell: Cell) -> Vec<(i32, i32)> {
        let (Rect { x, y, width, height }, tip) = (self.unturned(cell), self.tip());
        let (right, bottom, middle) = (x + width, y + height, x + width / 2);
        let corners = match self.is_hex() {
            true => vec![
                (middle, y),
                (right, y + tip),
                (right, bottom - tip),
                (middle, bottom),
                (x, bottom - tip),
                (x, y + tip),
            ],
            false => vec![(x, y), (right, y), (right, bottom), (x, bottom)],
        };
        corners.into_iter().map(|corner| self.turn(corner)).collect()
    }

    /// Every cell that may reach into an area.
    pub fn cells_in(self, area: Rect) -> impl Iterator<Item = Cell> {
        let area = self.turn_rect(area);
        let span = |from: i32, to: i32, step: i32| from.max(0) / step..=(to - 1) / step;
        let layers = (0..self.grid.layers()).filter(move |&layer| self.layer(layer).meets(area));
        layers.flat_map(move |layer| {
            let (x, y) = (area.x - self.layer(layer).x, area.y - self.layer(layer).y);
            span(y - self.tip(), y + area.height, self.pitch()).flat_map(move |row| {
                span(x - self.indent(row), x + area.width, self.size)
                    .filter_map(move |column| self.grid.cell(column as usize, row as usize, layer))
            })
        })
    }

    /// The place on the board under a pixel.
    pub fn locate(self, x: f64, y: f64) -> Point {
        let pixel = Rect { x: x.floor() as i32, y: y.floor() as i32, width: 1, height: 1 };
        let hit = self.cells_in(pixel).find_map(|cell| {
            let (bounds, (x, y)) = (self.unturned(cell), self.turn((x, y)));
            let (x, y) = (x - f64::from(bounds.x), y - f64::from(bounds.y));
            let (width, height) = (f64::from(bounds.width), f64::from(bounds.height));
            let slope = f64::from(self.tip()) * (2.0 * x - width).abs() / width;
            ((0.0..width).contains(&x) && (slope..height - slope).contains(&y))
                .then(|| Point::within(self.grid, cell, x / width, y / height))
        });
        hit.unwrap_or(Point::OUTSIDE)
    }

    /// The pixel of a place on the board.
    pub fn place(self, point: Point) -> Option<(f64, f64)> {
        let (bounds, (x, y)) =
            (self.unturned(point.cell(self.grid)?), (point.0 % 100, point.1 % 100));
        let along = |from: i32, length: i32, hundredths: i32| {
            f64::from(from) + f64::from(length * hundredths) / 100.0
        };
        Some(self.turn((along(bounds.x, bounds.width, x), along(bounds.y, bounds.height, y))))
    }

    fn is_hex(self) -> bool {
        self.grid.is_staggered()
    }

    /// The distance from one row to the next.
    fn pitch(self) -> i32 {
        if self.is_hex() { (self.size * 866 + 500) / 1000 } else { self.size }
    }

    fn indent(self, row: i32) -> i32 {
        if self.is_hex() { row % 2 * self.size / 2 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn geometry(grid: &str, size: i32, room: (i32, i32)) -> Geometry {
        Geometry::new(grid.parse().unwrap(), size, room, Scale::default())
    }

    #[test]
    fn a_cell_owns_its_pixels_up_to_the_edges() {
        let geometry = geometry("square-9x9", 30, (0, 0));
        let at = |x, y| geometry.locate(x, y).cell(geometry.grid);
        assert_eq!(
            [at(0.0, 0.0), at(29.99, 29.99), at(30.0, 0.0), at(269.9, 269.9)],
            [0, 0, 1, 80].map(Some)
        );
        assert_eq!([at(-0.1, 5.0), at(5.0, -0.1), at(270.0, 5.0), at(5.0, 270.0)], [None; 4]);
    }

    #[test]
    fn hexagons_own_their_corners_and_touch_only_their_neighbours() {
        for size in [16, 21, 30, 46] {
            let geometry = geometry("hex-5x5", size, (0, 0));
            let (grid, cell) = (geometry.grid, 12);
            let (width, height) = (f64::from(geometry.size), f64::from(geometry.height()));
            let (x, y) = geometry.place(Point::within(grid, cell, 0.5, 0.5)).unwrap();
            let side = height / 2.0 - f64::from(geometry.tip());
            let half = [(0.0, height / 2.0), (width / 2.0, side), (width / 2.0, -side)];
            let corners = [half, half.map(|(x, y)| (-x, -y))].concat();
            let at = |(dx, dy): (f64, f64), reach: f64| {
                geometry.locate(x + dx * reach, y + dy * reach).cell(grid).unwrap()
            };
            assert!(corners.iter().all(|&corner| at(corner, 0.99) == cell));
            let middle = |a: (f64, f64), b: (f64, f64)| (a.0.midpoint(b.0), a.1.midpoint(b.1));
            let mut beyond: Vec<Cell> =
                (0..6).map(|i| at(middle(corners[i], corners[(i + 1) % 6]), 1.01)).collect();
            beyond.sort_unstable();
            assert_eq!(beyond, grid.neighbours(cell).to_vec());
            assert_eq!(geometry.locate(1.0, 1.0), Point::OUTSIDE);
        }
    }

    #[test]
    fn a_wide_board_stands_upright_on_a_phone() {
        for name in ["square-30x16", "hex-30x18"] {
            let geometry = geometry(name, 0, (310, 440));
            assert!(geometry.is_turned() && geometry.extent().0 <= 310, "{geometry:?}");
            for cell in 0..geometry.grid.cells() {
                let (x, y) = geometry.place(Point::within(geometry.grid, cell, 0.5, 0.5)).unwrap();
                let pixel = Rect { x: x as i32, y: y as i32, width: 1, height: 1 };
                assert!(
                    geometry.locate(x, y).cell(geometry.grid) == Some(cell)
                        && geometry.bounds(cell).meets(pixel)
                );
            }
        }
        assert!(!geometry("square-30x16", 0, (836, 440)).is_turned());
    }

    #[test]
    fn layers_wrap_to_fit_and_every_cell_can_be_hit() {
        let geometry = geometry("cube-4x3x5", 0, (500, 400));
        assert_eq!((geometry.across, geometry.size), (3, 39));
        for cell in 0..geometry.grid.cells() {
            let (x, y) = geometry.place(Point::within(geometry.grid, cell, 0.5, 0.5)).unwrap();
            assert_eq!(geometry.locate(x, y).cell(geometry.grid), Some(cell));
        }
        assert_eq!(geometry.locate(4.0 * 39.0 + 2.0, 50.0), Point::OUTSIDE);
    }
}
