//! The popover in the header bar that chooses the level, the grid and the luck rule.

use flagstone_engine::rules::{Level, Logic, Luck, Setup, Shape};
use gtk::prelude::*;
use strum::VariantArray;

use super::widgets::label;
use crate::present::{gettext, names};

/// Its choices are the window's `level`, `grid`, `luck` and `logic` actions, with the sizes on this board's grid.
pub fn content(usual: Setup, custom: Option<Setup>, small: bool) -> gtk::ScrolledWindow {
    let column = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .css_classes(["chooser"])
        .build();
    let rule = || gtk::Separator::builder().margin_top(6).margin_bottom(6).build();
    let presets = Level::VARIANTS.iter().map(|&level| {
        (
            level.to_string(),
            names::level(level),
            Some(Setup::preset(usual.grid().shape(), level, usual.luck())),
        )
    });
    let evil = (usual.grid().shape() == Shape::Square)
        .then(|| ("evil".to_owned(), names::logic(Logic::Evil).0, Some(Setup::evil())));
    let small = (usual.is_small_beginner() || small && usual.grid().shape() == Shape::Square)
        .then(|| ("small".to_owned(), gettext("Beginner"), Some(Setup::small_beginner())));
    for (value, name, board) in small.into_iter().chain(presets).chain(evil).chain([(
        "custom".to_owned(),
        gettext("Custom…"),
        custom,
    )]) {
        let size = board.map(names::board).unwrap_or_default();
        column.append(&radio("win.level", &value, [&name, &size], gtk::Orientation::Horizontal));
    }
    column.append(&rule());
    let grids = gtk::Box::builder().homogeneous(true).spacing(6).build();
    Shape::VARIANTS.iter().for_each(|&shape| grids.append(&grid(shape)));
    column.append(&grids);
    column.append(&rule());
    for &luck in Luck::VARIANTS {
        let (name, meaning) = names::luck(luck);
        let button =
            radio("win.luck", &luck.to_string(), [&name, &meaning], gtk::Orientation::Vertical);
        column.append(&button);
        if luck == Luck::NoGuess {
            let row = difficulties();
            button.bind_property("active", &row, "visible").sync_create().build();
            column.append(&row);
        }
    }
    let scroller = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
    scroller.propagate_natural_height(true).propagate_natural_width(true).child(&column).build()
}

fn radio(
    action: &str,
    value: &str,
    [name, note]: [&str; 2],
    way: gtk::Orientation,
) -> gtk::CheckButton {
    let (beside, lines) = (
        way == gtk::Orientation::Horizontal,
        gtk::Box::builder().orientation(way).hexpand(true).build(),
    );
    let (first, second) = (label(name, &[]), label(note, &["caption", "dim-label"]));
    first.set_xalign(0.0);
    first.set_hexpand(true);
    second.set_xalign(if beside { 1.0 } else { 0.0 });
    second.set_margin_start(if beside { 12 } else { 0 });
    second.set_wrap(!beside);
    second.set_max_width_chars(38);
    lines.append(&first);
    lines.append(&second);
    let button = super::check::button(false);
    button.set_child(Some(&lines));
    button.set_detailed_action_name(&format!("{action}::{value}"));
    button.update_property(&[gtk::accessible::Property::Label(&format!("{name}. {note}"))]);
    button
}

/// They show only under No Guessing, once that is chosen.
fn difficulties() -> gtk::Box {
    let row = gtk::Box::builder().css_classes(["linked", "difficulties"]).build();
    let any = ("any".to_owned(), (gettext("Any"), gettext("As hard as chance makes it")));
    let chosen = Logic::VARIANTS.iter().map(|&logic| (logic.to_string(), names::logic(logic)));
    for (value, (name, meaning)) in [any].into_iter().chain(chosen) {
        let text = label(&name, &["caption"]);
        text.set_ellipsize(gtk::pango::EllipsizeMode::End);
        let button =
            gtk::ToggleButton::builder().child(&text).hexpand(true).tooltip_text(&meaning).build();
        button.set_detailed_action_name(&format!("win.logic::{value}"));
        button.update_property(&[gtk::accessible::Property::Label(&format!("{name}. {meaning}"))]);
        row.append(&button);
    }
    row
}

fn grid(shape: Shape) -> gtk::ToggleButton {
    let (name, picture) = (names::shape(shape), gtk::Box::new(gtk::Orientation::Vertical, 4));
    picture.append(
        &gtk::Image::builder()
            .icon_name(format!("flagstone-{shape}-symbolic"))
            .pixel_size(32)
            .build(),
    );
    picture.append(&label(&name, &["caption"]));
    let button = gtk::ToggleButton::builder().child(&picture).has_frame(false).build();
    button.set_detailed_action_name(&format!("win.grid::{shape}"));
    button.update_property(&[gtk::accessible::Property::Label(&name)]);
    button
}
