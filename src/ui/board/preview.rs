//! A small picture of a game in one of the looks, to choose that look by.

use flagstone_engine::rules::Grid;
use flagstone_engine::rules::Tile::{self, Covered, Flag, Open};
use gtk::cairo::{Context, Error};
use gtk::prelude::*;

use super::frame;
use super::geometry::Geometry;
use super::palette::{BoardTheme, Palette};
use super::plane::Size;
use super::scale::Raster;
use super::sprites::{Sprite, Sprites, Style};

/// A cell's width, in a widget's pixels.
const CELL: i32 = 28;
/// The room around the cells for their frame, in a widget's pixels.
const MARGIN: i32 = 7;

const TILES: [[Tile; 4]; 3] = [
    [Open(0), Open(1), Flag, Covered],
    [Open(1), Open(2), Open(3), Covered],
    [Covered, Covered, Covered, Covered],
];

/// Shows a few cells in the classic look, or in the game's own.
pub fn preview(classic: bool) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_width(CELL * TILES[0].len() as i32 + 2 * MARGIN)
        .content_height(CELL * TILES.len() as i32 + 2 * MARGIN)
        .halign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    area.set_draw_func(move |area, cr, _, _| {
        // GTK reports a context in error by itself.
        let _ = draw(area, cr, BoardTheme { classic, ..BoardTheme::of_system() });
    });
    Raster::connect_changed(&area, WidgetExt::queue_draw);
    area
}

fn draw(area: &gtk::DrawingArea, cr: &Context, theme: BoardTheme) -> Result<(), Error> {
    let raster = Raster::of(area);
    let grid: Grid = "square-4x3".parse().expect("this names a grid");
    let geometry = Geometry::new(grid, CELL, Size::default(), raster.scale);
    let palette = Palette::new(theme);
    let font = area.pango_context().font_description().unwrap_or_default();
    let mut sprites = Sprites::new(Style::new(palette, geometry, font));

    if theme.classic {
        palette.covered.apply(cr);
        cr.paint()?;
    }
    raster.apply_to_cairo(cr);
    let margin = raster.scale.to_screen(MARGIN).into();
    cr.translate(margin, margin);
    if let Some(frame) = frame::node(geometry, &palette) {
        frame.draw(cr);
    }
    for (cell, &tile) in TILES.as_flattened().iter().enumerate() {
        sprites.paint(cr, Sprite::Tile(tile), cell, geometry.bounds(cell))?;
    }
    Ok(())
}
