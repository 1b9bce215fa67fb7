//! Where a diagram's labels go, so that they hide as little as they can.

use flagstone_engine::rules::{Cell, Tile};

use super::Diagram;
use crate::ui::board::plane::Vec2;

/// What it costs to cover a point of a cell that has a mark. A number with no mark costs 1.
const MARKED_CELL_COST: usize = 3;
/// What it costs to cover another label, or to be cut off by the widget's edge.
const CLASH_COST: usize = 30;

impl Diagram<'_> {
    /// The place for a cell's letter. On a small cell that is where four meet, which hides least.
    pub(super) fn corner_place(&self, cell: Cell) -> Vec2 {
        let bounds = self.geometry.bounds(cell);
        let tip = f64::from(self.geometry.tip());
        let inset = (f64::from(bounds.width) - self.scaled(24.0)) * 0.15;
        let inset = inset.clamp(0.0, self.scaled(6.0));
        (f64::from(bounds.x) + inset + tip / 4.0, f64::from(bounds.y) + inset + tip / 2.0)
    }

    /// A place between two of a group's cells, or on its only one, where a label hides nothing.
    /// Anywhere else it could be taken for the label of the cell under it.
    pub(super) fn inner_place(&self, cells: &[Cell], label_width: f64) -> Option<Vec2> {
        let centre = |cell: Cell| self.geometry.bounds(cell).centre();
        let blank: Vec<Cell> =
            cells.iter().copied().filter(|cell| self.blank.contains(cell)).collect();
        let mut places = Vec::new();
        for (index, &cell) in blank.iter().enumerate() {
            let (x, y) = centre(cell);
            for (other_x, other_y) in blank[index + 1..].iter().map(|&other| centre(other)) {
                if (other_x - x).hypot(other_y - y) <= self.cell_width() * 1.1 {
                    places.push((x.midpoint(other_x), y.midpoint(other_y)));
                }
            }
        }
        if let [only] = blank[..]
            && cells.len() == 1
        {
            places.push(centre(only));
        }
        let is_on_group = |x, y| {
            let cell = self.geometry.locate(x, y).cell(self.geometry.grid());
            cell.is_some_and(|cell| blank.contains(&cell))
        };
        let reach = label_width * 0.4;
        places.into_iter().find(|&(x, y)| is_on_group(x - reach, y) && is_on_group(x + reach, y))
    }

    pub(super) fn rim_place(&self, cells: &[Cell], label_width: f64) -> Option<Vec2> {
        let places = self.rim_places(cells, label_width);
        places.into_iter().min_by_key(|&place| self.label_cost(place, label_width))
    }

    /// The places for a label on the edge of some cells, the most central first.
    fn rim_places(&self, cells: &[Cell], label_width: f64) -> Vec<Vec2> {
        let centres: Vec<Vec2> =
            cells.iter().map(|&cell| self.geometry.bounds(cell).centre()).collect();
        let size = self.cell_width();
        let label_height = self.label_height();
        let cell_height = f64::from(self.geometry.bounds(0).height - self.geometry.tip() / 2);
        let down = cell_height / 2.0 + label_height * 0.25;
        let across = (size + label_width - label_height / 2.0) / 2.0;

        let mut places = Vec::new();
        let mut middle = (0.0, 0.0);
        for &(x, y) in &centres {
            middle.0 += x / centres.len() as f64;
            middle.1 += y / centres.len() as f64;
            places.extend([(x, y - down), (x, y + down), (x + across, y), (x - across, y)]);
            // A label between two cells is seen to be of both.
            if centres.contains(&(x + size, y)) {
                places.extend([(x + size / 2.0, y - down), (x + size / 2.0, y + down)]);
            }
            let is_below = |other: &&Vec2| other.0 == x && other.1 > y && other.1 - y <= size;
            if let Some(below) = centres.iter().find(is_below) {
                let between = y.midpoint(below.1);
                places.extend([(x + across, between), (x - across, between)]);
            }
        }
        // Above a board that fills its room, a label comes down until it shows.
        for (_, y) in &mut places {
            *y = y.max(label_height / 2.0 - self.margin.1);
        }
        let distance = |&(x, y): &Vec2| (x - middle.0).abs() * 1.01 + (y - middle.1).abs();
        places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        places
    }

    /// How much of the picture a label would hide, or lose to the board's edge.
    fn label_cost(&self, (x, y): Vec2, width: f64) -> usize {
        let height = self.label_height();
        let mut cost = 0;
        for across in [-0.45, -0.2, 0.0, 0.2, 0.45] {
            for down in [-0.4, 0.0, 0.4] {
                cost += self.point_cost((x + across * width, y + down * height));
            }
        }
        for other in &self.labels {
            let (other_x, other_y) = other.centre;
            if (other_x - x).abs() < width.midpoint(other.width) && (other_y - y).abs() < height {
                cost += CLASH_COST;
            }
        }
        let extent = self.geometry.extent();
        let (side_margin, top_margin) = self.margin;
        let is_whole = x - width / 2.0 >= -side_margin
            && x + width / 2.0 <= f64::from(extent.width) + side_margin
            && y - height / 2.0 >= -top_margin
            && y + height / 2.0 <= f64::from(extent.height) + top_margin;
        if !is_whole {
            cost += CLASH_COST;
        }
        cost
    }

    /// How much of the picture is lost if a label covers one point.
    fn point_cost(&self, (x, y): Vec2) -> usize {
        let grid = self.geometry.grid();
        let Some(cell) = self.geometry.locate(x, y).cell(grid) else {
            // A layer's name stands just above its cells.
            let is_on_caption = grid.is_layered()
                && self.geometry.locate(x, y + self.label_height()).cell(grid).is_some();
            return usize::from(is_on_caption);
        };
        let (centre_x, centre_y) = self.geometry.bounds(cell).centre();
        let off_centre = (x - centre_x).abs().max((y - centre_y).abs());
        if off_centre >= self.cell_width() * 0.38 {
            // A cell's rim holds nothing to read.
            0
        } else if self.marked.contains(&cell) {
            MARKED_CELL_COST
        } else {
            usize::from(matches!(self.position[cell], Tile::Open(1..) | Tile::Flag))
        }
    }
}
