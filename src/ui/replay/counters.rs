//! A replay's live counters.

use flagstone_engine::formats::Figures;
use gtk::prelude::*;

use crate::present::{gettext, names};

pub struct Counters([gtk::Inscription; 6]);

impl Counters {
    pub fn new(row: &gtk::Box) -> Self {
        let captions = [
            (gettext("Seconds"), 6, None),
            (gettext("Mines"), 3, None),
            (gettext("3BV"), 7, Some(gettext("Clicks that the board needs (3BV)"))),
            (gettext("3BV/s"), 4, Some(gettext("Speed: needed clicks a second (3BV/s)"))),
            (gettext("Efficiency"), 6, Some(gettext("Efficiency: needed clicks against yours"))),
            (gettext("Clicks"), 3, None),
        ];
        Self(captions.map(|(caption, width, meaning)| {
            let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
            let value = gtk::Inscription::builder()
                .nat_chars(width)
                .min_chars(width)
                .xalign(0.5)
                .css_classes(["numeric"])
                .build();
            let caption =
                gtk::Label::builder().label(caption).ellipsize(gtk::pango::EllipsizeMode::End);
            column.set_tooltip_text(meaning.as_deref());
            column.append(&value);
            column.append(&caption.css_classes(["caption", "dim-label"]).build());
            row.append(&column);
            value
        }))
    }

    pub fn show(&self, figures: Figures, mines_left: i64) {
        let texts = [
            Some(names::decimal(f64::from(figures.ms) / 1000.0, 2)),
            Some(mines_left.to_string()),
            Some(format!("{}/{}", figures.bbbv_solved, figures.bbbv)),
            figures.bbbv_per_second().map(|speed| names::decimal(speed, 2)),
            figures.efficiency().map(names::percent),
            Some(figures.clicks.total().to_string()),
        ];
        for (view, text) in self.0.iter().zip(texts) {
            let text = text.unwrap_or_else(|| "–".to_owned());
            view.set_min_chars(view.min_chars().max(text.chars().count() as u32));
            view.set_text(Some(&text));
        }
    }
}
