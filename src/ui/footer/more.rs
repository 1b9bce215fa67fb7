//! The footer's menu: the minor offers, under a finished game's figures.

use gtk::prelude::*;

use crate::present::gettext;
use crate::present::message::{Emphasis, Message};
use crate::ui::widgets::{label, tend_menu};

/// The menu's button, whose popover is still empty.
pub fn button() -> gtk::MenuButton {
    let name = gettext("More");
    let button = gtk::MenuButton::builder()
        .icon_name("view-more-symbolic")
        .direction(gtk::ArrowType::Up)
        .tooltip_text(&name)
        .focus_on_click(false)
        .build();
    button.update_property(&[gtk::accessible::Property::Label(&name)]);
    let menu = gtk::Popover::builder().position(gtk::PositionType::Top).build();
    tend_menu(&button, &menu);
    button.set_popover(Some(&menu));
    button
}

/// Each offer is the action `footer.choose`, with its index among the message's.
pub fn content(message: &Message) -> gtk::Box {
    let separator = gtk::Separator::builder()
        .margin_top(8)
        .margin_bottom(4)
        .visible(!message.figures.is_empty())
        .build();
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(&figure_table(&message.figures));
    column.append(&separator);
    for (index, offer) in message.offers.iter().enumerate() {
        if offer.emphasis != Emphasis::Minor {
            continue;
        }
        let text = gtk::Label::builder().label(&offer.label).xalign(0.0).build();
        let button = gtk::Button::builder().child(&text).has_frame(false).build();
        button.update_property(&[gtk::accessible::Property::Label(&offer.label)]);
        button.set_detailed_action_name(&format!("footer.choose(uint32 {index})"));
        column.append(&button);
    }
    column
}

fn figure_table(figures: &[(String, String)]) -> gtk::Grid {
    let table = gtk::Grid::builder()
        .column_spacing(18)
        .row_spacing(4)
        .margin_start(10)
        .margin_end(10)
        .margin_top(4)
        .build();
    for (row, (name, value)) in (0..).zip(figures) {
        let name = label(name, &["caption", "dim-label"]);
        name.set_wrap(true);
        name.set_max_width_chars(30);
        name.set_xalign(0.0);
        name.set_hexpand(true);
        let value = label(value, &["numeric"]);
        value.set_xalign(1.0);
        table.attach(&name, 0, row, 1, 1);
        table.attach(&value, 1, row, 1, 1);
    }
    table
}
