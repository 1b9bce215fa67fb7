//! The parts of a proof's picture that reach over more than one cell: each group's outline and
//! count, each number's letter, and risks.

use std::collections::{BTreeSet, HashSet};
use std::f64::consts::{FRAC_PI_2, PI};

use flagstone_engine::rules::{Cell, Position, Tile};
use gtk::cairo::{Context, Error, LineJoin};
use gtk::{gsk, prelude::*};

use super::geometry::{Geometry, Rect};
use super::sprites::Style;
use super::viewport::MARGIN;
use crate::present::names;
use crate::present::page::{Mark, Page, Shade};
use crate::ui::art::{self, Colour};

type Place = (f64, f64);

/// `None` if the page has none of these. The node covers `area`.
pub fn node(
    page: &Page,
    position: &Position,
    geometry: Geometry,
    style: &Style,
    area: Rect,
) -> Result<Option<gsk::RenderNode>, Error> {
    let letters = page.marks.iter().filter_map(|&(cell, mark)| match mark {
        Mark::Number(Some(letter)) => Some((cell, letter)),
        // The mine is drawn over the letter on its face.
        Mark::Grouped(letter, _) if page.marks.contains(&(cell, Mark::Fatal)) => {
            Some((cell, letter))
        }
        _ => None,
    });
    let letters = Vec::from_iter(letters);
    if letters.is_empty() && page.shades.is_empty() && page.risks.is_empty() {
        return Ok(None);
    }
    let node = gsk::CairoNode::new(&area.into());
    let (cr, palette) = (&node.draw_context(), &style.palette);
    let taken =
        page.marks.iter().filter(|mark| mark.1 != Mark::Counted).map(|mark| mark.0).collect();
    let (scale, least) = (geometry.scale().0, geometry.scale().to_screen(MARGIN));
    let margin = (f64::from(least.max(-area.x)), f64::from(least.max(-area.y)));
    let mut diagram = Diagram { cr, position, geometry, style, margin, taken, labels: Vec::new() };
    let mut pieces = Vec::new();
    for (index, shade) in page.shades.iter().enumerate() {
        pieces.push(diagram.outline(shade, &page.shades[..index])?);
    }
    for (cell, letter) in letters {
        let (bounds, tip) = (geometry.bounds(cell), f64::from(geometry.tip()));
        // On a small cell it sits where four meet, and hides least.
        let inset = ((f64::from(bounds.width) - 24.0 * scale) * 0.15).clamp(0.0, 6.0 * scale);
        let corner =
            (f64::from(bounds.x) + inset + tip / 4.0, f64::from(bounds.y) + inset + tip / 2.0);
        let colour = palette.pen(letter).colour;
        diagram.pill(|_, _| vec![corner], &letter.to_string(), false, (colour, palette.paper))?;
    }
    for (shade, pieces) in page.shades.iter().zip(pieces) {
        if let Some(label) = shade.label() {
            // On one piece of several, a bare count would seem to be of that piece alone.
            let label = if pieces > 1 { format!("{}: {label}", shade.letter) } else { label };
            let colours = (palette.paper, palette.pen(shade.letter).colour);
            diagram.pill(|it, width| it.rim(&shade.cells, width), &label, true, colours)?;
        }
    }
    for &(cell, risk) in &page.risks {
        let percent = format!("{}%", names::unproven_percent(risk));
        diagram.pill(
            |it, width| it.rim(&[cell], width),
            &percent,
            false,
            (palette.paper, palette.ink),
        )?;
    }
    Ok(Some(node.upcast()))
}

struct Diagram<'a> {
    cr: &'a Context,
    position: &'a Position,
    geometry: Geometry,
    style: &'a Style,
    /// The room beside the board, and above and below it.
    margin: Place,
    /// The cells that a label should not cover.
    taken: HashSet<Cell>,
    /// The centres and widths of the labels so far.
    labels: Vec<(Place, f64)>,
}

impl Diagram<'_> {
    fn size(&self) -> f64 {
        self.geometry.size().into()
    }

    fn scaled(&self, length: f64) -> f64 {
        length * self.geometry.scale().0
    }

    /// A label stays readable however small the cells are.
    fn label_height(&self) -> f64 {
        (self.size() * 0.42).clamp(self.scaled(15.0), self.scaled(26.0)).round()
    }

    /// Draws the line just inside a group's edge, and returns how many loops it has. It is thinner
    /// over a group that it overlaps.
    fn outline(&self, shade: &Shade, before: &[Shade]) -> Result<usize, Error> {
        let mut edges = BTreeSet::new();
        for corners in shade.cells.iter().map(|&cell| self.geometry.corners(cell)) {
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if !edges.remove(&(to, from)) {
                    edges.insert((from, to));
                }
            }
        }
        let (cr, mut loops) = (self.cr, 0);
        while let Some(&(mut at, _)) = edges.first() {
            loops += 1;
            cr.new_sub_path();
            while let Some(&edge) =
                edges.range((at, (i32::MIN, 0))..).next().filter(|edge| edge.0 == at)
            {
                edges.remove(&edge);
                cr.line_to(at.0.into(), at.1.into());
                at = edge.1;
            }
            cr.close_path();
        }
        let overlaps =
            before.iter().any(|other| other.cells.iter().any(|it| shade.cells.contains(it)));
        let width =
            (self.size() * if overlaps { 0.06 } else { 0.09 }).max(self.scaled(2.0)).round();
        cr.save()?;
        cr.clip_preserve();
        cr.set_line_join(LineJoin::Round);
        cr.set_line_width(2.0 * width);
        self.style.palette.pen(shade.letter).apply(cr, width);
        cr.stroke()?;
        cr.restore().map(|()| loops)
    }

    /// Places for a label on the edge of some cells, the most central first.
    fn rim(&self, cells: &[Cell], width: f64) -> Vec<Place> {
        let centre = |cell| {
            let Rect { x, y, width, height } = self.geometry.bounds(cell);
            (f64::from(2 * x + width) / 2.0, f64::from(2 * y + height) / 2.0)
        };
        let centres = Vec::from_iter(cells.iter().map(|&cell| centre(cell)));
        let count = centres.len() as f64;
        let middle =
            centres.iter().fold((0.0, 0.0), |sum, at| (sum.0 + at.0 / count, sum.1 + at.1 / count));
        let (size, label) = (self.size(), self.label_height());
        let down = f64::from(self.geometry.bounds(0).height - self.geometry.tip() / 2) / 2.0
            + label * 0.25;
        let across = (size + width - label / 2.0) / 2.0;
        let mut places = Vec::new();
        for &(x, y) in &centres {
            places.extend([(x, y - down), (x, y + down), (x + across, y), (x - across, y)]);
            // Between two cells it is seen to be of both.
            if centres.contains(&(x + size, y)) {
                places.extend([(x + size / 2.0, y - down), (x + size / 2.0, y + down)]);
            }
            let below = centres.iter().find(|at| at.0 == x && at.1 > y && at.1 - y <= size);
            places.extend(
                below
                    .into_iter()
                    .flat_map(|at| [x + across, x - across].map(|x| (x, y.midpoint(at.1)))),
            );
        }
        // Above a board that fills its room, a label comes down until it shows.
        for place in &mut places {
            place.1 = place.1.max(label / 2.0 - self.margin.1);
        }
        let distance = |at: &Place| (at.0 - middle.0).abs() * 1.01 + (at.1 - middle.1).abs();
        places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        places
    }

    /// How much of the picture a label would hide, or lose to the board's edge.
    fn harm(&self, (x, y): Place, width: f64) -> usize {
        let (height, extent) = (self.label_height(), self.geometry.extent());
        let hides = |(x, y): Place| {
            let grid = self.geometry.grid();
            let Some(cell) = self.geometry.locate(x, y).cell(grid) else {
                // Above a layer stands its name.
                return usize::from(
                    grid.is_layered() && self.geometry.locate(x, y + height).cell(grid).is_some(),
                );
            };
            let worth = if self.taken.contains(&cell) {
                3
            } else {
                usize::from(matches!(self.position[cell], Tile::Open(1..)))
            };
            // A cell's rim holds nothing to read.
            let bounds = self.geometry.bounds(cell);
            let off =
                |at: f64, from: i32, length: i32| (at - f64::from(2 * from + length) / 2.0).abs();
            let off = off(x, bounds.x, bounds.width).max(off(y, bounds.y, bounds.height));
            if off < self.size() * 0.38 { worth } else { 0 }
        };
        let points = [-0.45, -0.2, 0.0, 0.2, 0.45].into_iter().flat_map(|across| {
            [-0.4, 0.0, 0.4].map(|down| (x + across * width, y + down * height))
        });
        let meets = |&&((left, top), other): &&(Place, f64)| {
            (left - x).abs() < width.midpoint(other) && (top - y).abs() < height
        };
        let inside = |at: f64, half: f64, side: i32, margin: f64| {
            at - half >= -margin && at + half <= f64::from(side) + margin
        };
        let is_cut = !inside(x, width / 2.0, extent.0, self.margin.0)
            || !inside(y, height / 2.0, extent.1, self.margin.1);
        points.map(hides).sum::<usize>()
            + 30 * self.labels.iter().filter(meets).count()
            + 30 * usize::from(is_cut)
    }

    /// A label at the first of the places where it does least harm.
    fn pill(
        &mut self,
        places: impl Fn(&Self, f64) -> Vec<Place>,
        text: &str,
        mine: bool,
        (ink, ground): (Colour, Colour),
    ) -> Result<(), Error> {
        let is_letter = text.len() == 1 && !mine;
        let (cr, height) =
            (self.cr, self.label_height() - if is_letter { self.scaled(2.0) } else { 0.0 });
        let layout = art::lettering(cr, &self.style.font, text, height * 0.72);
        let (words, icon) =
            (f64::from(layout.pixel_size().0), if mine { height * 0.75 } else { 0.0 });
        let width = if is_letter { height } else { words + icon + height * 0.5 };
        let Some((x, y)) =
            places(self, width).into_iter().min_by_key(|&place| self.harm(place, width))
        else {
            return Ok(());
        };
        let ((x, y), reach) = ((x.round(), y.round()), (width - height) / 2.0);
        self.labels.push(((x, y), width));
        cr.new_sub_path();
        cr.arc(x + reach, y, height / 2.0, -FRAC_PI_2, FRAC_PI_2);
        cr.arc(x - reach, y, height / 2.0, FRAC_PI_2, PI + FRAC_PI_2);
        cr.close_path();
        ground.apply(cr);
        cr.fill_preserve()?;
        ink.apply(cr);
        cr.set_line_width(self.scaled(1.2));
        cr.stroke()?;
        if mine {
            art::placed(cr, (x + words / 2.0 + 1.0, y), height * 0.52, || art::mine(cr, ink, ink))?;
        }
        art::write(cr, &layout, ink, (x - icon / 2.0, y))
    }
}
