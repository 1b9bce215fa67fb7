//! The 3D view's orthographic projection, in which every cell has the same outline.

use std::f64::consts::FRAC_PI_2;

use flagstone_engine::rules::{Cell, Grid};

/// Along the columns, down through the layers, and along the rows. A cell's side is 1.
pub type Vector = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    yaw: f64,
    pitch: f64,
    /// From 0 for a solid block to 1 for one that is pulled right apart.
    pub spread: f64,
}

impl Default for Camera {
    /// From above and a little to the right, where the first layer reads as it does when flat.
    fn default() -> Self {
        Self { yaw: -0.5, pitch: 0.5, spread: 0.0 }
    }
}

impl Camera {
    /// Turns the block's near side to the right and downwards, in radians.
    pub fn turned(self, right: f64, down: f64) -> Self {
        Self {
            yaw: self.yaw + right,
            pitch: (self.pitch + down).clamp(-FRAC_PI_2, FRAC_PI_2),
            ..self
        }
    }
}

/// A camera pointed at a grid, in a view of some size.
pub struct Projection {
    grid: Grid,
    right: Vector,
    down: Vector,
    /// Towards the viewer.
    pub near: Vector,
    spacing: Vector,
    /// Pixels to a cell's side.
    pub scale: f64,
    middle: (f64, f64),
}

impl Projection {
    pub fn new(camera: Camera, grid: Grid, (width, height): (f64, f64)) -> Self {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) =
            (camera.yaw.sin_cos(), camera.pitch.sin_cos());
        let spacing = [0.7, 1.6, 0.7].map(|most| 1.0 + most * camera.spread);
        let sides = sides(grid);
        let size: Vector =
            std::array::from_fn(|axis| (sides[axis] - 1) as f64 * spacing[axis] + 1.0);
        // Fitted to whatever way it may be turned, so that it keeps its size while it turns.
        let scale = (width / size[0].hypot(size[2])).min(height / dot(size, size).sqrt());
        Self {
            grid,
            right: [cos_yaw, 0.0, sin_yaw],
            down: [-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch],
            near: [-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch],
            spacing,
            scale: scale.max(1.0),
            middle: (width / 2.0, height / 2.0),
        }
    }

    /// Whether there is room between the cells to read their numbers.
    pub fn is_apart(&self) -> bool {
        self.spacing[0] > 1.3
    }

    /// A step in space, in pixels.
    pub fn flatten(&self, step: Vector) -> (f64, f64) {
        (dot(step, self.right) * self.scale, dot(step, self.down) * self.scale)
    }

    /// The pixel of a cell's centre.
    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        let ((column, row, layer), sides) = (self.grid.coordinates(cell), sides(self.grid));
        let along = |axis: usize| {
            ([column, layer, row][axis] as f64 - (sides[axis] - 1) as f64 / 2.0)
                * self.spacing[axis]
        };
        let (x, y) = self.flatten(std::array::from_fn(along));
        (self.middle.0 + x, self.middle.1 + y)
    }

    /// Every cell, each before any that can hide it.
    pub fn far_to_near(&self) -> impl DoubleEndedIterator<Item = Cell> {
        let (grid, near) = (self.grid, self.near);
        (0..grid.cells()).filter_map(move |index| {
            let (column, row, layer) = grid.coordinates(index);
            let far_first = |at: usize, axis: usize| {
                if near[axis] < 0.0 { sides(grid)[axis] - 1 - at } else { at }
            };
            grid.cell(far_first(column, 0), far_first(row, 2), far_first(layer, 1))
        })
    }

    /// How far a pixel is from a cell's centre, in cell sides.
    pub fn offset(&self, cell: Cell, (x, y): (f64, f64)) -> (f64, f64) {
        let centre = self.centre(cell);
        ((x - centre.0) / self.scale, (y - centre.1) / self.scale)
    }

    /// Whether the line of sight at this offset from a cell's centre goes through its cube.
    pub fn pierces(&self, (x, y): (f64, f64)) -> bool {
        let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..3 {
            let at = x * self.right[axis] + y * self.down[axis];
            let [a, b] = [-0.5, 0.5].map(|face| (face - at) / self.near[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        enter < leave
    }
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn sides(grid: Grid) -> [usize; 3] {
    [grid.width(), grid.layers(), grid.height()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_cube_on_the_line_of_sight_comes_last() {
        let grid = "cube-3x3x3".parse().unwrap();
        let middle = |right, down| {
            let camera = Camera { yaw: 0.0, pitch: 0.0, spread: 0.5 }.turned(right, down);
            let view = Projection::new(camera, grid, (200.0, 200.0));
            let hit =
                view.far_to_near().rfind(|&cell| view.pierces(view.offset(cell, (100.0, 100.0))));
            grid.coordinates(hit.unwrap())
        };
        assert_eq!(middle(0.0, 0.0), (1, 2, 1));
        assert_eq!(middle(0.0, 9.0), (1, 1, 0));
        assert_eq!(middle(FRAC_PI_2, 0.0), (0, 1, 1));
        assert_eq!(middle(2.0 * FRAC_PI_2, 0.0), (1, 0, 1));
    }
}
