//! A small still picture of a pattern, in the board's own art.

use flagstone_engine::rules::{Cell, Position, Tile};
use gtk::cairo::{Context, Error};
use gtk::prelude::*;

use super::geometry::Geometry;
use super::palette::{BoardTheme, Palette};
use super::plane::Size;
use super::scale::Raster;
use super::sprites::{Sprite, Sprites, Style};
use crate::present::page::{Letter, Mark, Page};

/// The picture's side, in a widget's pixels.
const SIDE: i32 = 108;
/// A cell's width, in a widget's pixels.
const CELL: i32 = 18;

/// Shows the part of a position around a page's numbers, with those and the cells that they decide.
pub fn thumbnail(position: Position, page: Page) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    area.set_draw_func(move |area, cr, _, _| {
        // Nothing depends on the picture, so one that cannot be drawn is left out.
        let _ = draw(area, cr, &position, &page);
    });
    Raster::connect_changed(&area, WidgetExt::queue_draw);
    area
}

fn draw(
    area: &gtk::DrawingArea,
    cr: &Context,
    position: &Position,
    page: &Page,
) -> Result<(), Error> {
    let raster = Raster::of(area);
    // In so wide a room the board is never turned, and a cube's layers stand in one line.
    let room = Size { width: i32::MAX / 2, height: 0 };
    let geometry = Geometry::new(position.grid(), CELL, room, raster.scale);
    let font = area.pango_context().font_description().unwrap_or_default();
    let mut sprites =
        Sprites::new(Style::new(Palette::new(BoardTheme::of_system()), geometry, font));

    let marks = marks(position, page);
    let xs: Vec<i32> = marks.iter().map(|&(cell, _)| geometry.bounds(cell).x).collect();
    let ys: Vec<i32> = marks.iter().map(|&(cell, _)| geometry.bounds(cell).y).collect();
    let left = first_pixel(geometry, &xs, geometry.extent().width);
    let top = first_pixel(geometry, &ys, geometry.extent().height);

    raster.apply_to_cairo(cr);
    let tiles = (0..position.grid().cells()).map(|cell| (cell, Sprite::Tile(position[cell])));
    for (cell, sprite) in tiles.chain(marks) {
        let bounds = geometry.bounds(cell);
        let x = bounds.x - left;
        let y = bounds.y - top;
        cr.set_source_surface(sprites.get(sprite, cell)?, x.into(), y.into())?;
        cr.paint()?;
    }
    Ok(())
}

/// The page's numbers, and the cells that they show to be safe or mines.
fn marks(position: &Position, page: &Page) -> Vec<(Cell, Sprite)> {
    let marks = page.marks.iter().filter_map(|&(cell, mark)| match (mark, position[cell]) {
        (Mark::Number(_), Tile::Open(number)) => Some((cell, Sprite::Cited(number, Letter(0)))),
        (Mark::Safe | Mark::Mine, _) => Some((cell, Sprite::Mark(mark))),
        _ => None,
    });
    marks.collect()
}

/// Where the picture begins along one axis of the board. That is on a cell's edge, and puts the
/// cells that begin at `starts` in the middle.
fn first_pixel(geometry: Geometry, starts: &[i32], extent: i32) -> i32 {
    let side = geometry.scale().to_screen(SIDE);
    let cell_width = geometry.cell_width();
    let min = starts.iter().min().unwrap_or(&0);
    let max = starts.iter().max().unwrap_or(&0);
    let middle = (min + max + cell_width) / 2;
    ((middle - side / 2) / cell_width * cell_width).clamp(0, (extent - side).max(0))
}
