//! The parts of a proof's picture that reach over more than one cell: each group's outline and
//! count, each number's letter, and risks.

use std::collections::{BTreeSet, HashSet};
use std::f64::consts::{FRAC_PI_2, PI};

use flagstone_engine::rules::{Cell, Position, Tile};
use gtk::cairo::{Context, Error, LineJoin};
use gtk::{gsk, prelude::*};

use super::geometry::{Geometry, MARGIN};
use super::plane::{Rect, Vec2};
use super::sprites::Style;
use crate::present::page::{Letter, Mark, Page, Shade};
use crate::present::{gettext_f, names};
use crate::ui::art::{self, Colour};

/// What it costs to cover a point of a cell that has a mark. A number with no mark costs 1.
const MARKED_CELL_COST: usize = 3;
/// What it costs to cover another label, or to be cut off by the widget's edge.
const CLASH_COST: usize = 30;

/// Draws a page's diagram on a node that covers `area`. Returns `None` if the page has none.
pub fn node(
    page: &Page,
    position: &Position,
    geometry: Geometry,
    style: &Style,
    area: Rect,
) -> Result<Option<gsk::RenderNode>, Error> {
    let letters = letters(page);
    let around = page.marked(|mark| mark == Mark::Around);
    if letters.is_empty() && around.is_empty() && page.shades.is_empty() && page.risks.is_empty() {
        return Ok(None);
    }
    let node = gsk::CairoNode::new(&area.into());
    let min_margin = geometry.scale().to_screen(MARGIN);
    let marks = page.marks.iter().filter(|&&(_, mark)| mark != Mark::Counted);
    let mut diagram = Diagram {
        cr: &node.draw_context(),
        position,
        geometry,
        style,
        margin: (min_margin.max(-area.x).into(), min_margin.max(-area.y).into()),
        marked: marks.map(|&(cell, _)| cell).collect(),
        blank: blank_cells(page),
        labels: Vec::new(),
    };

    if !around.is_empty() {
        let cells = page.marked(|mark| matches!(mark, Mark::Around | Mark::Source(_)));
        let shade = Shade { letter: Letter(0), is_labelled: false, cells, count: None };
        diagram.draw_outline(&shade, &[])?;
    }
    let mut piece_counts = Vec::new();
    for (index, shade) in page.shades.iter().enumerate() {
        piece_counts.push(diagram.draw_outline(shade, &page.shades[..index])?);
    }
    let palette = &style.palette;
    for (cell, letter) in letters {
        diagram.draw_pill(&Pill {
            text: letter.to_string(),
            has_mine: false,
            ink: palette.pen(letter).colour,
            background: palette.paper,
            anchor: PillAnchor::Corner(cell),
        })?;
    }
    for (shade, pieces) in page.shades.iter().zip(piece_counts) {
        let Some(count) = shade.label() else { continue };
        diagram.draw_pill(&Pill {
            // On one piece of several, a bare count would seem to be of that piece alone.
            text: match (pieces, shade.is_labelled) {
                (..=1, _) => count,
                (_, true) => format!("{}: {count}", shade.letter),
                (_, false) => gettext_f("together {count}", &[("count", &count)]),
            },
            has_mine: true,
            ink: palette.paper,
            background: palette.pen(shade.letter).colour,
            anchor: PillAnchor::Group(&shade.cells),
        })?;
    }
    for &(cell, risk) in &page.risks {
        diagram.draw_pill(&Pill {
            text: format!("{}%", names::unproven_percent(risk)),
            has_mine: false,
            ink: palette.paper,
            background: palette.ink,
            anchor: PillAnchor::Rim(&[cell]),
        })?;
    }
    Ok(Some(node.upcast()))
}

fn blank_cells(page: &Page) -> HashSet<Cell> {
    let mut blank = HashSet::new();
    let mut written = HashSet::new();
    for &(cell, mark) in &page.marks {
        if !matches!(mark, Mark::Shaded(_)) || !blank.insert(cell) {
            written.insert(cell);
        }
    }
    &blank - &written
}

/// The cells that have a letter at their corner.
fn letters(page: &Page) -> Vec<(Cell, Letter)> {
    let letters = page.marks.iter().filter_map(|&(cell, mark)| match mark {
        Mark::Number(Some(letter)) => Some((cell, letter)),
        // The mine that was hit hides the letter on the cell's face.
        Mark::Grouped(letter, _) if page.marks.contains(&(cell, Mark::Fatal)) => {
            Some((cell, letter))
        }
        _ => None,
    });
    letters.collect()
}

/// A label with round ends.
struct Pill<'a> {
    text: String,
    /// Whether a small mine follows the text.
    has_mine: bool,
    ink: Colour,
    background: Colour,
    anchor: PillAnchor<'a>,
}

enum PillAnchor<'a> {
    /// The label is at a cell's top left corner.
    Corner(Cell),
    /// The label is on the edge of some cells, wherever it hides least.
    Rim(&'a [Cell]),
    /// The label is on a group's own cells if those have room, and else on their edge.
    Group(&'a [Cell]),
}

struct PlacedLabel {
    centre: Vec2,
    width: f64,
}

struct Diagram<'a> {
    cr: &'a Context,
    position: &'a Position,
    geometry: Geometry,
    style: &'a Style,
    /// The room beside the board, and above and below it.
    margin: Vec2,
    /// The cells that a label should not cover.
    marked: HashSet<Cell>,
    /// The cells of one group alone, with nothing written on them.
    blank: HashSet<Cell>,
    /// The labels that have been drawn.
    labels: Vec<PlacedLabel>,
}

impl Diagram<'_> {
    fn cell_width(&self) -> f64 {
        self.geometry.cell_width().into()
    }

    /// Converts a widget's pixels to the screen's, without rounding.
    fn scaled(&self, length: f64) -> f64 {
        length * self.geometry.scale().0
    }

    /// The height has a lower limit, so that a label stays readable however small the cells are.
    fn label_height(&self) -> f64 {
        (self.cell_width() * 0.42).clamp(self.scaled(15.0), self.scaled(26.0)).round()
    }

    /// Draws a line just inside a group's edge, and returns how many loops it has. The line is
    /// thinner if the group overlaps an earlier one.
    fn draw_outline(&self, shade: &Shade, earlier: &[Shade]) -> Result<usize, Error> {
        let loops = self.add_outline_path(&shade.cells);
        let mut earlier_cells = earlier.iter().flat_map(|other| &other.cells);
        let overlaps = earlier_cells.any(|cell| shade.cells.contains(cell));
        let fraction = if overlaps { 0.06 } else { 0.09 };
        let width = (self.cell_width() * fraction).max(self.scaled(2.0)).round();
        let cr = self.cr;
        cr.save()?;
        cr.clip_preserve();
        cr.set_line_join(LineJoin::Round);
        cr.set_line_width(2.0 * width);
        self.style.palette.pen(shade.letter).apply(cr, width);
        cr.stroke()?;
        cr.restore()?;
        Ok(loops)
    }

    /// Adds the path around some cells, and returns how many loops it has.
    fn add_outline_path(&self, cells: &[Cell]) -> usize {
        // Two cells run along the side that they share in opposite directions, so it cancels out.
        let mut edges = BTreeSet::new();
        for &cell in cells {
            let corners = self.geometry.corners(cell);
            for (index, &from) in corners.iter().enumerate() {
                let to = corners[(index + 1) % corners.len()];
                if !edges.remove(&(to, from)) {
                    edges.insert((from, to));
                }
            }
        }
        let mut loops = 0;
        while let Some(&(mut corner, _)) = edges.first() {
            loops += 1;
            self.cr.new_sub_path();
            while let Some(&(from, to)) = edges.range((corner, (i32::MIN, 0))..).next()
                && from == corner
            {
                edges.remove(&(from, to));
                self.cr.line_to(from.0.into(), from.1.into());
                corner = to;
            }
            self.cr.close_path();
        }
        loops
    }

    /// The place for a cell's letter. On a small cell that is where four meet, which hides least.
    fn corner_place(&self, cell: Cell) -> Vec2 {
        let bounds = self.geometry.bounds(cell);
        let tip = f64::from(self.geometry.tip());
        let inset = (f64::from(bounds.width) - self.scaled(24.0)) * 0.15;
        let inset = inset.clamp(0.0, self.scaled(6.0));
        (f64::from(bounds.x) + inset + tip / 4.0, f64::from(bounds.y) + inset + tip / 2.0)
    }

    /// A place between two of a group's cells, or on its only one, where a label hides nothing.
    /// Anywhere else it could be taken for the label of the cell under it.
    fn inner_place(&self, cells: &[Cell], label_width: f64) -> Option<Vec2> {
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

    fn rim_place(&self, cells: &[Cell], label_width: f64) -> Option<Vec2> {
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

    fn draw_pill(&mut self, pill: &Pill) -> Result<(), Error> {
        let cr = self.cr;
        let is_round = pill.text.len() == 1 && !pill.has_mine;
        let mut height = self.label_height();
        if is_round {
            height -= self.scaled(2.0);
        }
        let layout = art::lettering(cr, &self.style.font, &pill.text, height * 0.72);
        let text_width = f64::from(layout.pixel_size().0);
        let mine_width = if pill.has_mine { height * 0.75 } else { 0.0 };
        let width = if is_round { height } else { text_width + mine_width + height * 0.5 };

        let place = match pill.anchor {
            PillAnchor::Corner(cell) => Some(self.corner_place(cell)),
            PillAnchor::Rim(cells) => self.rim_place(cells, width),
            PillAnchor::Group(cells) => {
                self.inner_place(cells, width).or_else(|| self.rim_place(cells, width))
            }
        };
        let Some((x, y)) = place else { return Ok(()) };
        let x = x.round();
        let y = y.round();
        self.labels.push(PlacedLabel { centre: (x, y), width });

        let to_end = (width - height) / 2.0;
        cr.new_sub_path();
        cr.arc(x + to_end, y, height / 2.0, -FRAC_PI_2, FRAC_PI_2);
        cr.arc(x - to_end, y, height / 2.0, FRAC_PI_2, PI + FRAC_PI_2);
        cr.close_path();
        pill.background.apply(cr);
        cr.fill_preserve()?;
        pill.ink.apply(cr);
        cr.set_line_width(self.scaled(1.2));
        cr.stroke()?;
        if pill.has_mine {
            let centre = (x + text_width / 2.0 + 1.0, y);
            art::placed(cr, centre, height * 0.52, || art::mine(cr, pill.ink, pill.ink))?;
        }
        art::write(cr, &layout, pill.ink, (x - mine_width / 2.0, y))
    }
}
