//! Races in the main window: the dialog's requests, and the way into a race and out of it.

mod display;
mod ghosts;

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use anyhow::Result;
use flagstone_engine::play::{Record, Round};
use flagstone_engine::rules::Setup;
use flagstone_race::{Hosting, Link, Name};
use gtk::glib;

use super::Window;
use crate::live::lane::Lane;
use crate::live::race::Race;
use crate::store::{Deal, settings};
use crate::text::race;
use crate::ui::race::{Bars, RaceDialog, Request};
use crate::ui::replay::Opening;
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    race: RefCell<Option<Rc<Race>>>,
    /// Whether it has got past its lobby, so that the board is its own.
    begun: Slot<bool>,
    dialog: glib::WeakRef<RaceDialog>,
    /// The game that was being played, which comes back after the races.
    aside: RefCell<Option<Round>>,
    bars: OnceCell<Bars>,
    banner: OnceCell<gtk::Label>,
    /// How many mines the player has been told of.
    struck: Slot<usize>,
    queued: Slot<bool>,
    lane: Lane,
}

impl Window {
    pub(super) fn set_up_race(&self) {
        self.command("race", Self::show_race_dialog);
        self.command("race-step", |window| window.request(Request::Step));
        self.command("race-leave", Self::leave_race);
        self.watch(&["moves"], Self::point_out_mines);
    }

    fn race(&self) -> Option<Rc<Race>> {
        self.imp().race.race.borrow().clone()
    }

    pub(super) fn is_in_room(&self) -> bool {
        self.race().is_some_and(|race| !race.is_ghostly())
    }

    fn race_dialog(&self) -> Option<RaceDialog> {
        self.imp().race.dialog.upgrade().filter(|dialog| dialog.is_visible())
    }

    fn player_name(&self) -> Name {
        Name::new(&settings::race_name(&self.library().settings))
    }

    fn show_race_dialog(&self) {
        self.game().set_paused(true);
        let asked = self.weakly_with(Self::request);
        let dialog = RaceDialog::new(self, &self.library().settings, self.usual_board(), asked);
        // To close the lobby is to leave it. The results can be opened again.
        let leave = self.weakly(|window| {
            window.imp().race.lane.cancel();
            if !window.imp().race.begun.get() {
                window.end_race();
            }
        });
        dialog.connect_close_request(move |_| {
            leave();
            glib::Propagation::Proceed
        });
        self.imp().race.dialog.set(Some(&dialog));
        self.race().inspect(|race| dialog.show_room(race));
        dialog.present();
        let window = self.clone();
        dialog.after(async move { window.best_score().await }, |dialog, best| {
            best.inspect(|best| dialog.offer_best(best.ms));
        });
    }

    /// The kind of board for a new game: this one, unless it was a challenge's or a race's.
    pub(super) fn usual_board(&self) -> Setup {
        let round = self.game().round();
        if round.record().daily.is_some() || round.is_race() {
            settings::last_board(&self.library().settings)
        } else {
            self.game().setup()
        }
    }

    fn request(&self, request: Request) {
        match (request, self.race()) {
            (Request::Host, _) => {
                self.end_race();
                let hosting = Hosting::new(self.player_name());
                self.begin_race(Race::host(self.game(), hosting, self.usual_board(), None));
            }
            (Request::Join(invitation), _) => self.begin_race(Race::join(self.game(), invitation)),
            (Request::Ghost(rival), _) => self.race_rival(rival),
            (Request::Choose(setup), Some(race)) => race.choose(setup),
            (Request::Step, Some(race)) => race.step(),
            (Request::Remove(player), Some(race)) => {
                drop(race.hosted().inspect(|host| host.remove(player)))
            }
            (Request::Replay(player), Some(race)) => {
                let Some(work) = race.replay(player) else { return };
                let show = self.weakly_with(|window, record: Option<Record>| {
                    record.into_iter().for_each(|record| window.show_replay(record, Opening::Play));
                });
                self.imp().race.lane.run(|_| work(), show);
            }
            (_, None) => {}
        }
    }

    fn begin_race(&self, race: Result<Rc<Race>>) {
        match race {
            Ok(race) => {
                self.end_race();
                race.connect_changed(self.weakly(Self::queue_race));
                self.imp().race.race.replace(Some(race));
                self.queue_race();
            }
            Err(error) => self.race_problem(&format!("{error:#}")),
        }
    }

    fn race_problem(&self, problem: &str) {
        match self.race_dialog() {
            Some(dialog) => dialog.complain(problem),
            None => drop(self.toast(problem)),
        }
    }

    fn end_race(&self) {
        let state = &self.imp().race;
        state.race.take().inspect(|race| race.leave());
        state.begun.set(false);
        state.bars.get().inspect(|bars| bars.root.set_visible(false));
        self.queue_race();
    }

    /// Back to the game from before the races, or else to a new one.
    fn leave_race(&self) {
        let aside = self.imp().race.aside.take().filter(|round| !round.state().is_over());
        let usual = || Deal::Fresh(settings::last_board(&self.library().settings)).round();
        self.switch_to(aside.unwrap_or_else(usual));
    }

    /// Any other game ends the races.
    pub(super) fn forget_race(&self) {
        if self.race().is_some() {
            self.end_race();
        }
        self.imp().race.aside.take().into_iter().for_each(|round| self.give_up(round));
    }

    /// When the window closes. A race cannot be resumed, so it goes to the history as it is.
    pub(super) fn close_race(&self) {
        drop(self.imp().race.race.take());
        if self.game().round().is_race() {
            self.give_up(self.game().round().clone());
        }
    }

    /// The rest of the window follows once the board is painted, as the footer does.
    fn queue_race(&self) {
        if !self.imp().race.queued.replace(true) {
            glib::idle_add_local_once(self.weakly(Self::update_race));
        }
    }

    fn update_race(&self) {
        let state = &self.imp().race;
        state.queued.set(false);
        if let Some(race) = self.race() {
            race.take_round().into_iter().for_each(|round| self.load_race(round));
            let link = race.view().link;
            match link {
                _ if state.begun.get() => self.bars().show(&race.view()),
                Link::Ended(failure) => {
                    self.end_race();
                    return self.race_problem(&race::failure(failure));
                }
                _ => {}
            }
            self.race_dialog().inspect(|dialog| dialog.show_room(&race));
        }
        self.update_footer();
        self.update_banner();
    }

    fn load_race(&self, round: Round) {
        self.give_up_shelved();
        self.game().set_paused(true);
        let before = self.play(round);
        if before.is_race() {
            self.give_up(before);
        } else {
            self.imp().race.aside.replace(Some(before));
        }
        self.imp().race.begun.set(true);
        self.bars().root.set_visible(true);
        self.close_others();
        self.present();
        self.centre_opening();
    }
}
