//! One game in the list. Rows are made once, and filled again as they scroll.
//!
//! A cell is an inscription, whose width does not depend on its text. So the columns of all rows
//! and of the heading line up, and no text is measured until it is drawn.

use gtk::{glib, prelude::*};

use super::columns::Column;
use crate::present::scores;
use crate::store::{Entry, Outcome};
use crate::ui::widgets;

pub fn factory(columns: &[Column], is_speed_play: bool) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    let built = columns.to_vec();
    factory.connect_setup(move |_, item| {
        let item: &gtk::ListItem = item.downcast_ref().expect("the list has no headers");
        let row = build(&built);
        add_tooltip(&row, item, is_speed_play);
        item.set_child(Some(&row));
    });
    let columns = columns.to_vec();
    factory.connect_bind(move |_, item| {
        let entry: glib::BoxedAnyObject = item.property("item");
        let row: gtk::Widget = item.property("child");
        fill(&row, &columns, &entry.borrow());
        let spoken = scores::game_details(&entry.borrow(), is_speed_play).join(", ");
        // A screen reader speaks the list's own row. From GTK 4.12 that has no owner yet, and
        // would be freed by a look at it, but it can be named through the item.
        if item.has_property("accessible-label") {
            item.set_property("accessible-label", spoken);
        } else if let Some(row) = row.parent() {
            row.update_property(&[gtk::accessible::Property::Label(&spoken)]);
        }
    });
    factory
}

/// A row or the heading, with only the place for the result's icon in it.
pub fn line() -> gtk::Box {
    let line = gtk::Box::new(gtk::Orientation::Horizontal, 0);
    line.append(&gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).build());
    line
}

fn cell(column: Column) -> gtk::Inscription {
    gtk::Inscription::builder()
        .min_chars(if column.is_elastic() { 3 } else { column.chars() - 2 })
        .nat_chars(column.chars())
        .hexpand(column.is_elastic())
        .valign(gtk::Align::Center)
        .xalign(if column.is_number() { 1.0 } else { 0.0 })
        .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build()
}

/// The cells of a row or of the heading. If none has words, the date takes the room that is left.
pub fn cells(columns: &[Column]) -> Vec<gtk::Inscription> {
    let cells: Vec<_> = columns.iter().map(|&column| cell(column)).collect();
    if !columns.iter().any(|column| column.is_elastic()) {
        cells[0].set_hexpand(true);
    }
    cells
}

fn build(columns: &[Column]) -> gtk::Box {
    let row = line();
    for cell in cells(columns) {
        row.append(&cell);
    }
    row
}

fn fill(row: &gtk::Widget, columns: &[Column], entry: &Entry) {
    let (icon, class) = match entry.outcome {
        Outcome::Won => ("flagstone-flag-symbolic", "success"),
        Outcome::Lost => ("flagstone-mine-symbolic", "error"),
        Outcome::Abandoned => ("media-playback-stop-symbolic", "dim-label"),
    };
    let mut parts = widgets::children(row);
    let image: gtk::Image = parts.next().and_downcast().expect("a line begins with an icon");
    if !image.has_css_class(class) {
        image.set_icon_name(Some(icon));
        image.set_css_classes(&[class]);
    }
    for (cell, column) in parts.zip(columns) {
        cell.set_property("text", column.text(entry));
    }
}

/// The tooltip has what a narrow list leaves out. It is put together only when it is wanted.
fn add_tooltip(row: &gtk::Box, item: &gtk::ListItem, is_speed_play: bool) {
    let item = item.downgrade();
    row.set_has_tooltip(true);
    row.connect_query_tooltip(move |_, _, _, _, tooltip| {
        let entry = item.upgrade().and_then(|item| item.item());
        let Some(entry) = entry.and_downcast::<glib::BoxedAnyObject>() else { return false };
        let mut lines = scores::game_details(&entry.borrow(), is_speed_play);
        if is_speed_play {
            lines.extend(scores::click_details(&entry.borrow()));
        }
        tooltip.set_text(Some(&lines.join("\n")));
        true
    });
}
