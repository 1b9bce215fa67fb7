//! What the main window shows of a race: the bars, the countdown, the freeze and the footer.

use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::Window;
use crate::live::clock;
use crate::live::race::Step;
use crate::text::hints::{Mark, Page};
use crate::text::{gettext, race};
use crate::ui::footer::{Button, Message};
use crate::ui::race::Bars;

impl Window {
    /// On a board that scrolls, nobody should lose time looking for it.
    pub(super) fn centre_opening(&self) {
        let Some(start) = self.game().round().record().start else { return };
        let (grid, board) = (self.game().setup().grid(), self.board());
        let (column, row, _) = grid.coordinates(start);
        let axes = [
            (board.hadjustment(), column, grid.width()),
            (board.vadjustment(), row, grid.height()),
        ];
        for (axis, at, size) in axes {
            let share = (at as f64 + 0.5) / size as f64;
            axis.inspect(|axis| axis.set_value(axis.upper() * share - axis.page_size() / 2.0));
        }
    }

    pub(super) fn bars(&self) -> &Bars {
        self.imp().race.bars.get_or_init(|| {
            let (bars, strip) = (Bars::default(), &*self.imp().strip);
            bars.root.insert_after(&strip.parent().expect("it is in a box"), Some(strip));
            bars
        })
    }

    fn frozen_for(&self) -> u32 {
        let round = self.game().round();
        round.frozen_for(round.time(clock::now()))
    }

    /// It follows the game and not the race, since a game taken up from a replay can freeze too.
    pub(super) fn point_out_mines(&self) {
        let struck = self.game().round().struck().to_vec();
        let known = self.imp().race.struck.replace(struck.len());
        let (new, frozen) = (struck.get(known..).unwrap_or_default(), self.frozen_for());
        if !new.is_empty() && frozen > 0 {
            let marks = new.iter().map(|&cell| (cell, Mark::Mine)).collect();
            self.board().point_out(Page { title: race::frozen(frozen), marks, ..Page::default() });
            let window = self.downgrade();
            glib::timeout_add_local(Duration::from_millis(100), move || {
                let Some(window) = window.upgrade() else { return glib::ControlFlow::Break };
                window.update_banner();
                if window.frozen_for() > 0 {
                    return glib::ControlFlow::Continue;
                }
                window.board().point_out(Page::default());
                glib::ControlFlow::Break
            });
            self.queue_race();
        }
    }

    /// The countdown or the freeze, over the board.
    pub(super) fn update_banner(&self) {
        let banner = self.imp().race.banner.get_or_init(|| {
            let banner = gtk::Label::builder().can_target(false).halign(gtk::Align::Center).build();
            let overlay = self.imp().stage.parent().and_downcast::<gtk::Overlay>();
            overlay.expect("the stage is in an overlay").add_overlay(&banner);
            banner
        });
        let (text, look, place) =
            match (self.race().and_then(|race| race.countdown()), self.frozen_for()) {
                (Some(seconds), _) => (seconds.to_string(), "countdown", gtk::Align::Center),
                (None, 0) => return banner.set_visible(false),
                (None, ms) => (race::frozen(ms), "freeze", gtk::Align::Start),
            };
        if banner.text() != text {
            banner.set_text(&text);
            banner.set_css_classes(&[look]);
            banner.set_valign(place);
        }
        banner.set_visible(true);
    }

    pub(in crate::ui::window) fn race_message(&self) -> Option<Message> {
        let race = self.race().filter(|_| self.imp().race.begun.get())?;
        let title = match race.countdown() {
            Some(_) => Some(gettext("Get ready…")),
            None => race::outcome(&race.view()),
        };
        let mut buttons = vec![Button::new(gettext("Leave"), "win.race-leave")];
        if self.game().round().state().is_over() {
            buttons.push(Button::new(gettext("Results"), "win.race"));
        }
        buttons.extend(race.next_step().map(|step| {
            let button = Button::new(step.label(), "win.race-step");
            if step == Step::Rematch { button.suggested() } else { button }
        }));
        let detail = Some(race.news()).filter(|news| !news.is_empty());
        let detail = detail.or_else(|| race::rival(&race.view())).unwrap_or_default();
        Some(Message { title: title.unwrap_or_default(), detail, buttons })
    }
}
