//! The parts that the legend and its questions share: a line's sample, and the choice of a meaning.

use std::rc::Rc;

use flagstone_engine::rules::{Grid, Position, Shape, Tile};
use gtk::accessible::Property;
use gtk::{glib, pango, prelude::*};

use super::cutout::CutoutImage;
use crate::activity::analysis::tools;
use crate::present::gettext;
use crate::present::legend::{self, LegendLine};
use crate::ui::board::{Raster, miniature};
use crate::ui::widgets;

/// The side of a sample, and of a tile in the board's art.
const SIDE: i32 = 28;
/// A symbol of more characters than this is cut short.
const MAX_SYMBOL_CHARS: i32 = 10;

/// A line's symbol as it was typed, or one of its tiles from the picture.
pub fn sample(line: &LegendLine, image: Option<&Rc<CutoutImage>>) -> gtk::Widget {
    let Some(image) = image.cloned() else {
        let label = widgets::label(line.text.as_deref().unwrap_or_default(), &["symbol"]);
        label.set_ellipsize(pango::EllipsizeMode::Middle);
        label.set_max_width_chars(MAX_SYMBOL_CHARS);
        return label.upcast();
    };
    let area = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .valign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build();
    let (column, row) = image.place(line.example);
    area.set_draw_func(move |area, cr, _, _| {
        // GTK reports a context in error by itself.
        let _ = Raster::draw_flattened(area, cr, |cr, (side, _)| {
            image.paint(cr, (-column * side, -row * side), side)
        });
    });
    area.upcast()
}

/// One tile in the board's own art.
pub fn drawn(tile: Tile) -> gtk::DrawingArea {
    let grid = Grid::new(Shape::Square, 1, 1, 1).expect("one cell is a grid");
    let area = miniature(Position::from_tiles(grid, None, vec![tile]), SIDE);
    area.set_halign(gtk::Align::Center);
    area
}

/// Gives a button a menu of all that a cell can be. `shape` is asked each time that it opens.
pub fn offer_meanings(
    button: &gtk::MenuButton,
    shape: impl Fn() -> Shape + 'static,
    chosen: impl Fn(Tile) + 'static,
) {
    let chosen: Rc<dyn Fn(Tile)> = Rc::new(chosen);
    button.set_create_popup_func(move |button| {
        let popover = button.popover().unwrap_or_else(|| {
            let popover = gtk::Popover::new();
            widgets::tend_menu(button, &popover);
            button.set_popover(Some(&popover));
            popover
        });
        popover.set_child(Some(&meanings(&popover, shape(), &chosen)));
    });
}

fn meanings(popover: &gtk::Popover, shape: Shape, chosen: &Rc<dyn Fn(Tile)>) -> gtk::Grid {
    let columns = if shape == Shape::Cube { 5 } else { 3 };
    let table = gtk::Grid::builder().column_homogeneous(true).css_classes(["meanings"]).build();
    table.attach(&widgets::label(&gettext("What is it?"), &["heading"]), 0, 0, columns, 1);
    for (index, tile) in (0..).zip(tools(shape).flatten()) {
        let name = legend::meaning(tile);
        let content = gtk::Box::new(gtk::Orientation::Vertical, 2);
        content.append(&drawn(tile));
        if tile.number().is_none_or(|number| number == 0) {
            content.append(&widgets::label(&name, &["caption"]));
        }
        let button = gtk::Button::builder().child(&content).has_frame(false).build();
        button.update_property(&[Property::Label(&name)]);
        button.connect_clicked(glib::clone!(
            #[weak]
            popover,
            #[strong]
            chosen,
            move |_| {
                popover.popdown();
                // The choice may take away the button that the menu belongs to.
                let chosen = chosen.clone();
                glib::idle_add_local_once(move || chosen(tile));
            }
        ));
        table.attach(&button, index % columns, 1 + index / columns, 1, 1);
    }
    table
}
