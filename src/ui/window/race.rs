//! What the main window shows of a race: the dialog, the bars, and the countdown.

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Content;
use gtk::glib;

use super::Window;
use crate::present::{gettext, gettext_f, race};
use crate::session::{Command, RaceCommand, Rival};
use crate::ui::race::{Bars, RaceDialog, Request};
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    dialog: glib::WeakRef<RaceDialog>,
    bars: OnceCell<Bars>,
    banner: OnceCell<gtk::Label>,
    tick: Cell<Option<gtk::TickCallbackId>>,
}

impl Window {
    fn race_dialog(&self) -> Option<RaceDialog> {
        self.imp().race.dialog.upgrade().filter(|dialog| dialog.is_visible())
    }

    pub(super) fn show_race_dialog(&self) {
        let session = self.session();
        let asked = self.weakly_with(|window, request| match request {
            Request::Send(command) => window.send(command),
            Request::ReplayFile => window.race_file(),
        });
        let dialog = RaceDialog::new(self, &self.store().settings, session.usual(), asked);
        // To close the lobby is to leave it. The results can be opened again.
        let leave = self.weakly(|window| window.send(Command::Race(RaceCommand::Cancel)));
        dialog.connect_close_request(move |_| {
            leave();
            glib::Propagation::Proceed
        });
        self.imp().race.dialog.set(Some(&dialog));
        session.race().inspect(|race| dialog.show_room(race));
        dialog.present();
        dialog.after(session.best_score(), |dialog, best| {
            if let Some(best) = best {
                dialog.offer_best(best.ms);
            }
        });
    }

    fn race_file(&self) {
        self.race_dialog().inspect(|dialog| dialog.close());
        self.choose_file(&gettext("Race a Replay"), |window, path| {
            window.read_file(path, |window, content| match content {
                Content::Replay(record) => {
                    window.send(race::against(Rival::Replay(Box::new(record))))
                }
                other => window.race_problem(&gettext_f(
                    "There can be no race: {cause}",
                    &[("cause", &crate::files::GameFileError::no_replay(&other))],
                )),
            });
        });
    }

    pub(super) fn race_problem(&self, problem: &str) {
        match self.race_dialog() {
            Some(dialog) => dialog.complain(problem),
            None => self.tell(problem),
        }
    }

    /// Asks first, and does something else afterwards.
    pub(super) fn leave_race(&self, then: impl Fn(&Self) + 'static) {
        let dialog = crate::ui::ask::confirm(
            self,
            &gettext("Leave the Race?"),
            &gettext("_Leave"),
            move |window| {
                window.send(Command::Leave);
                then(window);
            },
        );
        if let Some(race) = self.session().race().filter(|race| !race.is_ghostly()) {
            dialog.set_body(&race::cost_of_leaving(&race));
        }
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }

    /// Nobody should lose time to a dialog, or to looking for the opening on a board that scrolls.
    pub(super) fn turn_to_race(&self) {
        self.close_others();
        self.present();
        self.session().game().opening().inspect(|&cell| self.board().centre_on(cell));
    }

    pub(super) fn update_race(&self) {
        let (state, begun) = (&self.imp().race, self.session().begun_race());
        if let Some((dialog, race)) = self.race_dialog().zip(self.session().race()) {
            dialog.show_room(&race);
        }
        if let Some(race) = &begun {
            let bars = state.bars.get_or_init(|| {
                let (bars, strip) = (Bars::default(), &*self.imp().strip);
                bars.root.insert_after(&strip.parent().expect("it is in a box"), Some(strip));
                bars
            });
            bars.show(&race.view(), race.lead());
        }
        self.follow_ghost(
            begun.as_ref().is_some_and(|race| race.is_ghostly() && !race.is_decided()),
        );
        state.bars.get().inspect(|bars| bars.root.set_visible(begun.is_some()));
        self.update_banner(begun.and_then(|race| race.countdown()));
    }

    /// Moves a ghost's pointer with each frame, while there is one to show.
    fn follow_ghost(&self, is_running: bool) {
        let (tick, is_shown) =
            (&self.imp().race.tick, is_running && self.store().settings.boolean("ghost-pointer"));
        match tick.take() {
            Some(tick) if !is_shown => {
                tick.remove();
                self.board().show_rivals_trail(Vec::new());
            }
            None if is_shown => tick.set(Some(self.add_tick_callback(|window, _| {
                let pointer = window.session().race().map(|race| race.ghost_pointer());
                window.board().show_rivals_trail(pointer.unwrap_or_default());
                glib::ControlFlow::Continue
            }))),
            as_it_was => tick.set(as_it_was),
        }
    }

    /// Over the board, which takes no click until then.
    fn update_banner(&self, countdown: Option<u32>) {
        let banner = &self.imp().race.banner;
        let Some(text) = countdown.map(|seconds| seconds.to_string()) else {
            if let Some(banner) = banner.get().filter(|banner| banner.get_visible()) {
                banner.set_visible(false);
                banner.set_text("");
                if self.session().is_racing() {
                    self.board().tell_with_cursor(&gettext("Go!"));
                }
            }
            return;
        };
        let banner = banner.get_or_init(|| {
            let banner = gtk::Label::builder()
                .can_target(false)
                .halign(gtk::Align::Center)
                .valign(gtk::Align::Center)
                .css_classes(["countdown"])
                .build();
            let overlay = self.imp().stage.parent().and_downcast::<gtk::Overlay>();
            overlay.expect("the stage is in an overlay").add_overlay(&banner);
            banner
        });
        if banner.text() != text {
            self.board().tell(&if banner.text().is_empty() {
                gettext_f("The race starts in {seconds}", &[("seconds", &text)])
            } else {
                text.clone()
            });
            banner.set_text(&text);
        }
        banner.set_visible(true);
    }
}
