//! A cell's outline, square or hexagonal, and the plain ways to paint it.

use gtk::cairo::Error;

use super::SpritePainter;
use crate::ui::art::{self, Colour};
use crate::ui::board::plane::Vec2;

impl SpritePainter<'_> {
    /// A fraction of the cell, as a whole number of pixels so that edges stay sharp.
    pub(super) fn pixels(&self, fraction: f64) -> f64 {
        (self.width * fraction).round().max(1.0)
    }

    pub(super) fn centre(&self) -> Vec2 {
        self.turn((self.width / 2.0, self.height / 2.0))
    }

    /// Follows a hexagon onto its side.
    fn turn(&self, (x, y): Vec2) -> Vec2 {
        if self.style.turned { (y, x) } else { (x, y) }
    }

    /// The corners of a tile that leaves `gap` pixels to the next. It is moved in on all sides by
    /// `inset`, and up at the bottom by `lift`. A hexagon's first and fourth corners are its tips.
    pub(super) fn corners(&self, gap: f64, inset: f64, lift: f64) -> Vec<Vec2> {
        let left = (gap / 2.0).floor() + inset;
        let right = self.width - (gap / 2.0).ceil() - inset;
        if self.style.tip == 0 {
            return vec![(left, left), (right, left), (right, right - lift), (left, right - lift)];
        }
        let shrink = (right - left) / self.width;
        let middle = self.height / 2.0;
        let to_tip = middle * shrink;
        let to_shoulder = (middle - f64::from(self.style.tip)) * shrink;
        let upright = [
            (left.midpoint(right), middle - to_tip),
            (right, middle - to_shoulder),
            (right, middle + to_shoulder),
            (left.midpoint(right), middle + to_tip),
            (left, middle + to_shoulder),
            (left, middle - to_shoulder),
        ];
        let lifted = |(x, y): Vec2| (x, if y > self.centre().1 { y - lift } else { y });
        upright.into_iter().map(|corner| lifted(self.turn(corner))).collect()
    }

    /// Adds the path of the tile's edge, moved in on all sides by `inset` and up at the bottom by
    /// `lift`.
    pub(super) fn outline(&self, inset: f64, lift: f64) {
        if self.palette.theme.classic {
            art::polygon(self.cr, self.corners(0.0, inset, lift));
        } else {
            let rounding = if self.style.tip > 0 { 0.09 } else { 0.16 };
            let radius = (self.width * rounding - inset).max(0.0);
            art::rounded_polygon(self.cr, &self.corners(self.pixels(0.065), inset, lift), radius);
        }
    }

    pub(super) fn fill(&self, colour: Colour, inset: f64, lift: f64) -> Result<(), Error> {
        colour.apply(self.cr);
        self.outline(inset, lift);
        self.cr.fill()
    }

    /// Fills the tile with a colour that lets it show through.
    pub(super) fn wash(&self, colour: Colour, opacity: f64) -> Result<(), Error> {
        colour.apply_with_opacity(self.cr, opacity);
        self.outline(0.0, 0.0);
        self.cr.fill()
    }

    pub(super) fn ring(&self, colour: Colour, width: f64) -> Result<(), Error> {
        colour.apply(self.cr);
        self.cr.set_line_width(width);
        self.outline(width / 2.0, 0.0);
        self.cr.stroke()
    }
}
