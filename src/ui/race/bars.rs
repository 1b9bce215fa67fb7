//! Everyone's progress, above the board. Its height depends only on how many are racing.

use std::cell::RefCell;

use adw::prelude::*;
use flagstone_race::RaceView;
use flagstone_race::protocol::{Player, Status};

use crate::present::activity::race;
use crate::present::voice::Voice;

const MAX_WIDTH: i32 = 780;

pub struct RaceBars {
    pub root: adw::Clamp,
    grid: gtk::Grid,
    bars: RefCell<Vec<PlayerBar>>,
}

impl Default for RaceBars {
    fn default() -> Self {
        let grid = gtk::Grid::builder()
            .column_homogeneous(true)
            .column_spacing(18)
            .row_spacing(4)
            .css_classes(["rivals"])
            .build();
        let root = adw::Clamp::builder()
            .maximum_size(MAX_WIDTH)
            .tightening_threshold(MAX_WIDTH)
            .child(&grid)
            .build();
        Self { root, grid, bars: RefCell::default() }
    }
}

impl RaceBars {
    /// `lead` is the player's over a ghost, which takes the place of their percentage.
    pub fn show(&self, view: &RaceView, lead: Option<i64>, voice: Voice) {
        let players = view.room.as_ref().map_or(&[][..], |room| &room.players);
        if self.bars.borrow().len() != players.len() {
            self.rebuild(players.len());
        }
        for (bar, player) in self.bars.borrow_mut().iter_mut().zip(players) {
            let has_lead = player.id == view.you && player.standing.status == Status::Racing;
            bar.show(view, player, if has_lead { lead } else { None }, voice);
        }
    }

    fn rebuild(&self, count: usize) {
        let mut bars = self.bars.borrow_mut();
        for bar in bars.drain(..) {
            self.grid.remove(&bar.root);
        }
        let is_crowded = count > 4;
        let columns = if is_crowded { count.div_ceil(3).clamp(3, 4) } else { 2 };
        for index in 0..count {
            let bar = PlayerBar::new();
            if is_crowded {
                bar.use_small_print();
            }
            let column = (index % columns) as i32;
            let row = (index / columns) as i32;
            self.grid.attach(&bar.root, column, row, 1, 1);
            bars.push(bar);
        }
    }
}

/// Its texts are inscriptions, which unlike labels change without laying out the window again.
struct PlayerBar {
    root: gtk::Grid,
    name: gtk::Inscription,
    note: gtk::Inscription,
    progress: gtk::ProgressBar,
    shown_player: Option<Player>,
    shown_lead: Option<i64>,
}

impl PlayerBar {
    fn new() -> Self {
        let text = || {
            gtk::Inscription::builder()
                .min_chars(2)
                .text_overflow(gtk::InscriptionOverflow::EllipsizeEnd)
        };
        let name = text().hexpand(true).build();
        let note = text().nat_chars(8).xalign(1.0).build();
        note.add_css_class("numeric");
        let progress = gtk::ProgressBar::builder().hexpand(true).build();
        let root = gtk::Grid::new();
        root.attach(&name, 0, 0, 1, 1);
        root.attach(&note, 1, 0, 1, 1);
        root.attach(&progress, 0, 1, 2, 1);
        Self { root, name, note, progress, shown_player: None, shown_lead: None }
    }

    fn use_small_print(&self) {
        self.name.set_nat_chars(8);
        self.name.add_css_class("caption");
        self.note.add_css_class("caption");
    }

    fn show(&mut self, view: &RaceView, player: &Player, lead: Option<i64>, voice: Voice) {
        if self.shown_player.as_ref() == Some(player) && self.shown_lead == lead {
            return;
        }
        let before = self.shown_player.replace(player.clone());
        self.shown_lead = lead;
        let note = match lead {
            Some(ms) => race::lead(ms),
            None => race::progress(player, voice),
        };
        if lead.is_some() {
            // A lead is no use without its last word, so the name gives way.
            self.note.set_min_chars(self.note.min_chars().max(note.chars().count() as u32));
        }
        self.note.set_text(Some(&note));
        self.progress.set_fraction(f64::from(player.standing.percent) / 100.0);

        let looks_the_same = before.is_some_and(|before| {
            before.id == player.id && before.standing.status == player.standing.status
        });
        if looks_the_same {
            return;
        }
        let name = race::name(view, player);
        self.name.set_text(Some(&name));
        self.progress.update_property(&[gtk::accessible::Property::Label(&name)]);
        let status = match player.standing.status {
            Status::Frozen => "frozen",
            Status::Finished => "finished",
            _ => "racing",
        };
        let side = if player.id == view.you { "own" } else { "rival" };
        self.root.set_css_classes(&[status, side]);
    }
}
