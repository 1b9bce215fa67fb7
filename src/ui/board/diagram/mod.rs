//! The parts of a proof's picture that reach over more than one cell: each group's outline and
//! count, each number's letter, and risks.

mod placement;

use std::collections::{BTreeSet, HashSet};
use std::f64::consts::{FRAC_PI_2, PI};

use flagstone_engine::rules::{Cell, Position};
use gtk::cairo::{Context, Error, LineJoin};
use gtk::{gsk, prelude::*};

use super::geometry::{Geometry, MARGIN};
use super::plane::{Rect, Vec2};
use super::sprites::Style;
use crate::present::page::{Letter, Mark, Page, Shade};
use crate::present::{gettext_f, names};
use crate::ui::art::{self, Colour};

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
