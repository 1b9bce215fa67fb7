//! A small still picture of a pattern, in the board's own art.

use flagstone_engine::rules::{Cell, Position, Tile};
use gtk::cairo::{Context, Error};
use gtk::prelude::*;

use super::geometry::Geometry;
use super::palette::Palette;
use super::scale::Raster;
use super::sprites::{Sprite, Sprites, Style};
use crate::present::page::{Letter, Mark, Page};

/// The pixels of the picture's side, and of a cell's.
const SIDE: i32 = 108;
const CELL: i32 = 18;

/// The part of a position around a page's numbers, with those and what they decide.
pub fn thumbnail(position: Position, page: Page) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .valign(gtk::Align::Center);
    let area = area.accessible_role(gtk::AccessibleRole::Presentation).build();
    // A picture that cannot be drawn is only missed.
    area.set_draw_func(move |area, cr, _, _| _ = draw(area, cr, &position, &page));
    Raster::follow(&area, WidgetExt::queue_draw);
    area
}

fn draw(
    area: &gtk::DrawingArea,
    cr: &Context,
    position: &Position,
    page: &Page,
) -> Result<(), Error> {
    let (system, raster) = (adw::StyleManager::default(), Raster::of(area));
    let geometry = Geometry::new(position.grid(), CELL, (i32::MAX / 2, 0), raster.scale);
    let (side, cell) = (raster.scale.to_screen(SIDE), geometry.size());
    let mut sprites = Sprites::new(Style {
        palette: Palette::new(false, system.is_dark(), system.is_high_contrast()),
        size: geometry.size(),
        height: geometry.height(),
        tip: geometry.tip(),
        turned: false,
        font: area.pango_context().font_description().unwrap_or_default(),
    });
    let marks = page.marks.iter().filter_map(|&(cell, mark)| match (mark, position[cell]) {
        (Mark::Number(_), Tile::Open(number)) => Some((cell, Sprite::Cited(number, Letter(0)))),
        (Mark::Safe | Mark::Mine, _) => Some((cell, Sprite::Mark(mark))),
        _ => None,
    });
    let marks: Vec<(Cell, Sprite)> = marks.collect();
    // The first pixel of the part, which is on a cell's edge.
    let first = |along: fn(super::geometry::Rect) -> i32, extent: i32| {
        let places = || marks.iter().map(|&(cell, _)| along(geometry.bounds(cell)));
        let middle = (places().min().unwrap_or(0) + places().max().unwrap_or(0) + cell) / 2;
        ((middle - side / 2) / cell * cell).clamp(0, (extent - side).max(0))
    };
    let (left, top) =
        (first(|it| it.x, geometry.extent().0), first(|it| it.y, geometry.extent().1));
    let tiles = (0..position.grid().cells()).map(|cell| (cell, Sprite::Tile(position[cell])));
    raster.apply_to_cairo(cr);
    for (cell, sprite) in tiles.chain(marks.iter().copied()) {
        let bounds = geometry.bounds(cell);
        cr.set_source_surface(
            sprites.get(sprite)?,
            (bounds.x - left).into(),
            (bounds.y - top).into(),
        )?;
        cr.paint()?;
    }
    Ok(())
}
