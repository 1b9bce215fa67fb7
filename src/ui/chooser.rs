//! The popover in the header bar that chooses the level, the grid and the luck rule.

use flagstone_engine::rules::{Level, Logic, Luck, Setup, Shape};
use gtk::accessible::Property;
use gtk::{Orientation, gio, pango, prelude::*};
use strum::VariantArray;

use super::check;
use super::widgets::label;
use crate::present::names::Definition;
use crate::present::{gettext, names};
use crate::store::settings::speed_play;

/// Builds the popover's content, whose choices are the window's `level`, `grid`, `luck` and `logic`
/// actions. The sizes that it shows are those on the grid of `usual`.
pub fn content(
    usual: Setup,
    custom: Option<Setup>,
    settings: &gio::Settings,
) -> gtk::ScrolledWindow {
    let offers_small_beginner = settings.boolean("small-beginner");
    let column =
        gtk::Box::builder().orientation(Orientation::Vertical).css_classes(["chooser"]).build();

    let shape = usual.grid().shape();
    if usual.is_small_beginner() || (offers_small_beginner && shape == Shape::Square) {
        column.append(&level_button("small", &gettext("Beginner"), Some(Setup::small_beginner())));
    }
    for &level in Level::VARIANTS {
        let preset = Setup::preset(shape, level, usual.luck());
        column.append(&level_button(&level.to_string(), &names::level(level), Some(preset)));
    }
    if shape == Shape::Square {
        column.append(&level_button("evil", &names::evil(), Some(Setup::evil())));
    }
    column.append(&level_button("custom", &gettext("Custom…"), custom));
    column.append(&separator());

    let grids = gtk::Box::builder().homogeneous(true).spacing(6).build();
    for &shape in Shape::VARIANTS {
        grids.append(&grid_button(shape));
    }
    column.append(&grids);
    column.append(&separator());

    column.append(&luck_button(Luck::Random));
    let no_guessing = luck_button(Luck::NoGuess);
    let difficulties = difficulty_row();
    no_guessing.bind_property("active", &difficulties, "visible").sync_create().build();
    column.append(&no_guessing);
    column.append(&difficulties);
    let is_usual_rule = matches!(usual.luck(), Luck::Random | Luck::NoGuess);
    column.append(&rarer_rules(is_usual_rule && !speed_play::is_on(settings)));
    gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .propagate_natural_height(true)
        .propagate_natural_width(true)
        .child(&column)
        .build()
}

/// The other luck rules, which may wait behind a button.
fn rarer_rules(is_folded: bool) -> gtk::Box {
    let column = gtk::Box::new(Orientation::Vertical, 0);
    let rules = [Luck::Forgiving, Luck::Strict].map(luck_button);
    for rule in &rules {
        rule.set_visible(!is_folded);
        column.append(rule);
    }
    if is_folded {
        let unfold = gtk::Button::builder().label(gettext("More Rules")).has_frame(false).build();
        unfold.connect_clicked(move |unfold| {
            for rule in &rules {
                rule.set_visible(true);
            }
            rules[0].grab_focus();
            unfold.set_visible(false);
        });
        column.append(&unfold);
    }
    column
}

fn separator() -> gtk::Separator {
    gtk::Separator::builder().margin_top(6).margin_bottom(6).build()
}

/// A level's name, with its size beside it.
fn level_button(target: &str, name: &str, setup: Option<Setup>) -> gtk::CheckButton {
    let size = setup.map(names::board).unwrap_or_default();
    radio_button(&format!("win.level::{target}"), name, &size, Orientation::Horizontal)
}

/// A luck rule's name, with its meaning below it.
fn luck_button(luck: Luck) -> gtk::CheckButton {
    let Definition { name, meaning } = names::luck(luck);
    radio_button(&format!("win.luck::{luck}"), &name, &meaning, Orientation::Vertical)
}

fn radio_button(
    action: &str,
    name: &str,
    note: &str,
    orientation: Orientation,
) -> gtk::CheckButton {
    let name_label = label(name, &[]);
    name_label.set_xalign(0.0);
    name_label.set_hexpand(true);
    let note_label = label(note, &["caption", "dim-label"]);
    note_label.set_max_width_chars(38);
    if orientation == Orientation::Horizontal {
        note_label.set_xalign(1.0);
        note_label.set_margin_start(12);
    } else {
        note_label.set_xalign(0.0);
        note_label.set_wrap(true);
    }
    let labels = gtk::Box::builder().orientation(orientation).hexpand(true).build();
    labels.append(&name_label);
    labels.append(&note_label);

    let button = check::button(false);
    button.set_child(Some(&labels));
    button.set_detailed_action_name(action);
    button.update_property(&[Property::Label(&format!("{name}. {note}"))]);
    button
}

/// The difficulties, which show only under No Guessing, once that is chosen.
fn difficulty_row() -> gtk::Box {
    let row = gtk::Box::builder().css_classes(["linked", "difficulties"]).build();
    row.append(&difficulty_button("any", &gettext("Any"), &gettext("As hard as chance makes it")));
    for &logic in Logic::VARIANTS {
        let Definition { name, meaning } = names::logic(logic);
        row.append(&difficulty_button(&logic.to_string(), &name, &meaning));
    }
    row
}

fn difficulty_button(target: &str, name: &str, meaning: &str) -> gtk::ToggleButton {
    let text = label(name, &["caption"]);
    text.set_ellipsize(pango::EllipsizeMode::End);
    let button =
        gtk::ToggleButton::builder().child(&text).hexpand(true).tooltip_text(meaning).build();
    button.set_detailed_action_name(&format!("win.logic::{target}"));
    button.update_property(&[Property::Label(&format!("{name}. {meaning}"))]);
    button
}

fn grid_button(shape: Shape) -> gtk::ToggleButton {
    let name = names::shape(shape);
    let icon = gtk::Image::builder()
        .icon_name(format!("flagstone-{shape}-symbolic"))
        .pixel_size(32)
        .build();
    let content = gtk::Box::new(Orientation::Vertical, 4);
    content.append(&icon);
    content.append(&label(&name, &["caption"]));
    let button = gtk::ToggleButton::builder().child(&content).has_frame(false).build();
    button.set_detailed_action_name(&format!("win.grid::{shape}"));
    button.update_property(&[Property::Label(&name)]);
    button
}
