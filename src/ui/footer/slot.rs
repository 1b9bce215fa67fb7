//! One of the footer's buttons.

use gtk::{pango, prelude::*};

use crate::present::gettext;
use crate::present::message::{Choice, Emphasis, Offer};
use crate::session::Command;

/// How much room the buttons have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonRoom {
    Ample,
    /// A long label gives way to a shorter one.
    Short,
    /// Every offer that has an icon shows that in place of its label.
    Tight,
}

/// The icon that stands for an offer's label, if one does.
pub fn icon(offer: &Offer, room: ButtonRoom) -> Option<&'static str> {
    let Choice::Send(command) = &offer.choice else { return None };
    match command {
        Command::HoldComputer(true) => Some("media-playback-pause-symbolic"),
        Command::HoldComputer(false) => Some("media-playback-start-symbolic"),
        Command::StepComputer => Some("media-skip-forward-symbolic"),
        _ if room != ButtonRoom::Tight => None,
        _ if offer.emphasis == Emphasis::Closing => Some("window-close-symbolic"),
        Command::Undo => Some("edit-undo-symbolic"),
        Command::PreviousStep => Some("go-previous-symbolic"),
        _ => None,
    }
}

/// A place for an offer. Slots are used again, so that the focus stays when a message changes.
pub struct OfferSlot {
    pub button: gtk::Button,
    label: gtk::Label,
    image: gtk::Image,
}

impl OfferSlot {
    pub fn new() -> Self {
        let label = gtk::Label::builder().ellipsize(pango::EllipsizeMode::End).build();
        let image = gtk::Image::new();
        let content = gtk::Box::builder().halign(gtk::Align::Center).build();
        content.append(&label);
        content.append(&image);
        let button = gtk::Button::builder().child(&content).focus_on_click(false).build();
        Self { button, label, image }
    }

    pub fn show(&self, offer: &Offer, room: ButtonRoom) {
        let icon = icon(offer, room);
        self.button.set_visible(true);
        if room == ButtonRoom::Short && matches!(offer.choice, Choice::Send(Command::Undo)) {
            self.label.set_text(&gettext("Undo"));
        } else {
            self.label.set_text(&offer.label);
        }
        self.label.set_visible(icon.is_none());
        self.image.set_icon_name(icon);
        self.image.set_visible(icon.is_some());
        self.button.update_property(&[gtk::accessible::Property::Label(&offer.label)]);

        if icon.is_some() {
            self.button.set_tooltip_text(Some(&offer.label));
        } else if matches!(offer.choice, Choice::Send(Command::NextSpeed)) {
            self.button.set_tooltip_text(Some(&gettext("Speed")));
        } else {
            self.button.set_tooltip_text(None);
        }
        let kind = if icon.is_some() { "image-button" } else { "text-button" };
        if offer.emphasis == Emphasis::Suggested {
            self.button.set_css_classes(&[kind, "suggested-action"]);
        } else {
            self.button.set_css_classes(&[kind]);
        }
    }
}
