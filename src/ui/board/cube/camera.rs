//! The 3D view's orthographic projection, in which every cell has the same outline.

use std::array;
use std::f64::consts::FRAC_PI_2;

use flagstone_engine::rules::{Cell, Grid};

use crate::ui::board::plane::Vec2;

/// How much wider than a cell the spacing is on each axis, in a block that is pulled right apart.
const MAX_GAPS: Vec3 = [0.7, 1.6, 0.7];

/// A step along the columns, down through the layers, and along the rows. A cell's side is 1.
pub type Vec3 = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    yaw: f64,
    pitch: f64,
    /// It goes from 0 for a solid block to 1 for one that is pulled right apart.
    pub spread: f64,
}

impl Default for Camera {
    /// Looks from above and a little to the right, where the first layer reads as it does when flat.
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
    /// The direction of the screen's right.
    right: Vec3,
    /// The direction of the screen's bottom.
    down: Vec3,
    /// The direction of the viewer.
    pub near: Vec3,
    /// The distance from one cell to the next on each axis.
    spacing: Vec3,
    /// How many pixels a cell's side is long.
    pub scale: f64,
    /// The pixel of the block's centre.
    middle: Vec2,
}

impl Projection {
    pub fn new(camera: Camera, grid: Grid, (width, height): Vec2) -> Self {
        let (sin_yaw, cos_yaw) = camera.yaw.sin_cos();
        let (sin_pitch, cos_pitch) = camera.pitch.sin_cos();
        let spacing = MAX_GAPS.map(|gap| 1.0 + gap * camera.spread);
        let sides = sides(grid);
        let size: Vec3 = array::from_fn(|axis| (sides[axis] - 1) as f64 * spacing[axis] + 1.0);
        // The block fits whichever way it is turned, so that it keeps its size while it turns.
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

    /// Converts a step in space to pixels.
    pub fn flatten(&self, step: Vec3) -> Vec2 {
        (dot(step, self.right) * self.scale, dot(step, self.down) * self.scale)
    }

    /// The pixel of a cell's centre.
    pub fn centre(&self, cell: Cell) -> Vec2 {
        let (column, row, layer) = self.grid.coordinates(cell);
        let indices = [column, layer, row];
        let sides = sides(self.grid);
        let from_middle = array::from_fn(|axis| {
            (indices[axis] as f64 - (sides[axis] - 1) as f64 / 2.0) * self.spacing[axis]
        });
        let (x, y) = self.flatten(from_middle);
        (self.middle.0 + x, self.middle.1 + y)
    }

    /// Every cell, each before any that can hide it.
    pub fn far_to_near(&self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.grid.cells()).filter_map(|index| {
            let (column, row, layer) = self.grid.coordinates(index);
            let column = self.counted_from_far_side(column, 0);
            let layer = self.counted_from_far_side(layer, 1);
            let row = self.counted_from_far_side(row, 2);
            self.grid.cell(column, row, layer)
        })
    }

    /// The coordinate on an axis that is `steps` from the side that faces away from the viewer.
    fn counted_from_far_side(&self, steps: usize, axis: usize) -> usize {
        if self.near[axis] < 0.0 { sides(self.grid)[axis] - 1 - steps } else { steps }
    }

    /// How far a pixel is from a cell's centre, in cell sides.
    pub fn offset(&self, cell: Cell, (x, y): Vec2) -> Vec2 {
        let centre = self.centre(cell);
        ((x - centre.0) / self.scale, (y - centre.1) / self.scale)
    }

    /// Whether the line of sight at this offset from a cell's centre goes through its cube.
    pub fn pierces(&self, (x, y): Vec2) -> bool {
        let mut enter = f64::NEG_INFINITY;
        let mut leave = f64::INFINITY;
        for axis in 0..3 {
            let start = x * self.right[axis] + y * self.down[axis];
            let to_low_face = (-0.5 - start) / self.near[axis];
            let to_high_face = (0.5 - start) / self.near[axis];
            enter = enter.max(to_low_face.min(to_high_face));
            leave = leave.min(to_low_face.max(to_high_face));
        }
        enter < leave
    }
}

pub fn dot(a: Vec3, b: Vec3) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// How many cells the block has on each axis of a [`Vec3`].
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
