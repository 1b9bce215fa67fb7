//! The card that lies behind a win's words and buttons, with its medal.

use gtk::prelude::*;

/// The places in the high scores that have a medal of their own colour.
const MEDALS: usize = 3;

pub struct WinCard {
    pub ground: gtk::Box,
    pub medal: gtk::Image,
}

impl WinCard {
    pub const MEDAL_SIZE: i32 = 46;

    /// Both parts go into the footer, under everything else.
    pub fn new(footer: &gtk::Widget) -> Self {
        let ground = gtk::Box::builder().can_target(false).build();
        let medal = gtk::Image::builder()
            .pixel_size(24)
            .valign(gtk::Align::Center)
            .height_request(Self::MEDAL_SIZE)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        medal.insert_after(footer, gtk::Widget::NONE);
        ground.insert_after(footer, gtk::Widget::NONE);
        Self { ground, medal }
    }

    /// `rank` is the win's place in the high scores, if it has one.
    pub fn show(&self, rank: Option<usize>, is_new_best: bool) {
        self.set_visible(true);
        self.ground.set_css_classes(&["win-card", if is_new_best { "best" } else { "plain" }]);
        let (icon, colour) = match rank {
            Some(place @ 1..=MEDALS) => ("flagstone-trophy-symbolic", format!("place-{place}")),
            _ => ("flagstone-flag-symbolic", "plain".to_owned()),
        };
        self.medal.set_icon_name(Some(icon));
        self.medal.set_css_classes(&["rank", &colour]);
    }

    pub fn set_visible(&self, is_visible: bool) {
        self.ground.set_visible(is_visible);
        self.medal.set_visible(is_visible);
    }
}
