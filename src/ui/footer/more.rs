//! The footer's menu: the minor offers, under a finished game's figures.

use gtk::prelude::*;

use crate::present::gettext;
use crate::present::status::Message;
use crate::ui::widgets::{label, unrealize_when_closed};

pub fn button() -> gtk::MenuButton {
    let more =
        gtk::MenuButton::builder().icon_name("view-more-symbolic").direction(gtk::ArrowType::Up);
    let more = more.tooltip_text(gettext("More")).focus_on_click(false).build();
    more.update_property(&[gtk::accessible::Property::Label(&gettext("More"))]);
    let menu = gtk::Popover::builder().position(gtk::PositionType::Top).build();
    unrealize_when_closed(&menu);
    more.set_popover(Some(&menu));
    more
}

/// Each offer is the action `footer.choose`, with its place among the message's.
pub fn content(message: &Message) -> gtk::Box {
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    let figures = gtk::Grid::builder()
        .column_spacing(18)
        .row_spacing(4)
        .margin_start(10)
        .margin_end(10)
        .margin_top(4)
        .build();
    for (row, (name, value)) in (0..).zip(&message.figures) {
        let (name, value) = (label(name, &["caption", "dim-label"]), label(value, &["numeric"]));
        name.set_wrap(true);
        name.set_max_width_chars(30);
        name.set_xalign(0.0);
        name.set_hexpand(true);
        value.set_xalign(1.0);
        figures.attach(&name, 0, row, 1, 1);
        figures.attach(&value, 1, row, 1, 1);
    }
    column.append(&figures);
    column.append(
        &gtk::Separator::builder()
            .margin_top(8)
            .margin_bottom(4)
            .visible(!message.figures.is_empty())
            .build(),
    );
    for (place, offer) in message.offers.iter().enumerate().filter(|(_, offer)| offer.minor) {
        let text = gtk::Label::builder().label(&offer.label).xalign(0.0).build();
        let button = gtk::Button::builder().child(&text).has_frame(false).build();
        button.update_property(&[gtk::accessible::Property::Label(&offer.label)]);
        button.set_detailed_action_name(&format!("footer.choose(uint32 {place})"));
        column.append(&button);
    }
    column
}
