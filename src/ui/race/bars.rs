//! Everyone's progress, above the board. Its height depends only on how many are racing.

use std::cell::RefCell;

use adw::prelude::*;
use flagstone_race::RaceView;
use flagstone_race::protocol::{Player, Status};

use crate::present::race;

/// Inscriptions, unlike labels, change their text without laying out the window again.
struct Bar {
    root: gtk::Grid,
    name: gtk::Inscription,
    note: gtk::Inscription,
    bar: gtk::ProgressBar,
    shown: Option<Player>,
    lead: Option<i64>,
}

pub struct Bars {
    pub root: adw::Clamp,
    grid: gtk::Grid,
    bars: RefCell<Vec<Bar>>,
}

impl Default for Bars {
    fn default() -> Self {
        let grid = gtk::Grid::builder().column_homogeneous(true).column_spacing(18).row_spacing(4);
        let grid = grid.css_classes(["rivals"]).build();
        let root = adw::Clamp::builder().maximum_size(780).tightening_threshold(780);
        Self { root: root.child(&grid).build(), grid, bars: RefCell::default() }
    }
}

impl Bars {
    /// `lead` is the player's over a ghost, which takes the place of their percentage.
    pub fn show(&self, view: &RaceView, lead: Option<i64>) {
        let players = view.room.as_ref().map_or(&[][..], |room| &room.players);
        let mut bars = self.bars.borrow_mut();
        if bars.len() != players.len() {
            bars.drain(..).for_each(|bar| self.grid.remove(&bar.root));
            let columns = if players.len() > 4 { players.len().div_ceil(3).clamp(3, 4) } else { 2 };
            for index in 0..players.len() {
                let bar = Bar::new(columns > 2);
                self.grid.attach(
                    &bar.root,
                    (index % columns) as i32,
                    (index / columns) as i32,
                    1,
                    1,
                );
                bars.push(bar);
            }
        }
        for (bar, player) in bars.iter_mut().zip(players) {
            let lead =
                lead.filter(|_| player.id == view.you && player.standing.status == Status::Racing);
            bar.show(view, player, lead);
        }
    }
}

impl Bar {
    fn new(crowded: bool) -> Self {
        let text = || {
            let text = gtk::Inscription::builder().min_chars(2);
            text.text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
        };
        let (name, note) = (text().hexpand(true).build(), text().nat_chars(8).xalign(1.0).build());
        note.add_css_class("numeric");
        if crowded {
            name.set_nat_chars(8);
            [&name, &note].iter().for_each(|text| text.add_css_class("caption"));
        }
        let (root, bar) = (gtk::Grid::new(), gtk::ProgressBar::builder().hexpand(true).build());
        root.attach(&name, 0, 0, 1, 1);
        root.attach(&note, 1, 0, 1, 1);
        root.attach(&bar, 0, 1, 2, 1);
        Self { root, name, note, bar, shown: None, lead: None }
    }

    fn show(&mut self, view: &RaceView, player: &Player, lead: Option<i64>) {
        let before = self.shown.replace(player.clone());
        let had_lead = std::mem::replace(&mut self.lead, lead);
        if before.as_ref() == Some(player) && had_lead == lead {
            return;
        }
        self.note.set_text(Some(&lead.map_or_else(|| race::brief(player), race::lead)));
        self.bar.set_fraction(f64::from(player.standing.percent) / 100.0);
        let look = |player: &Player| (player.id, player.standing.status);
        if before.as_ref().map(look) != Some(look(player)) {
            let name = race::name(view, player);
            self.name.set_text(Some(&name));
            self.bar.update_property(&[gtk::accessible::Property::Label(&name)]);
            let status = match player.standing.status {
                Status::Frozen => "frozen",
                Status::Finished => "finished",
                _ => "racing",
            };
            self.root
                .set_css_classes(&[status, if player.id == view.you { "own" } else { "rival" }]);
        }
    }
}
