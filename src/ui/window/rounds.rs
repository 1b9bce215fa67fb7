//! The life of a round in the window: begun, saved, shelved, finished or given up.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::play::{Origin, Round};
use gtk::glib;

use super::Window;
use crate::live::clock;
use crate::live::game::GameState;
use crate::store::{Deal, Placing, settings};
use crate::text::gettext;
use crate::ui::weak::Weakly;

impl Window {
    pub(super) fn keep_rounds(&self) {
        self.watch(&["moves", "elapsed", "paused", "practice"], |window| {
            window.library().save(&window.game().round(), clock::now());
        });
        self.game().connect_finished(self.weakly(Self::store_result));
    }

    /// Shows a round, and returns the one before, which the caller must store or shelve.
    pub fn play(&self, round: Round) -> Round {
        // A board that was handed over does not become the player's usual level.
        if matches!(round.record().origin, Origin::Fresh | Origin::Seed) {
            settings::set(&self.library().settings, "board", round.setup().to_string());
        }
        if !round.is_race() {
            self.forget_race();
        }
        self.stop_demo();
        self.show_odds(false);
        let before = self.game().load(round);
        self.apply_options();
        self.board().grab_focus();
        before
    }

    /// Starts another game; one in progress is given up.
    pub(super) fn replace(&self, deal: Deal) {
        self.give_up(self.play(deal.round()));
    }

    /// Starts another kind of game. One in progress can be had back for as long as a toast shows.
    pub(super) fn change_to(&self, deal: Deal) {
        self.switch_to(deal.round());
    }

    pub fn switch_to(&self, round: Round) {
        if self.game().state() != GameState::Playing || self.game().round().is_race() {
            return self.give_up(self.play(round));
        }
        self.give_up_shelved();
        self.game().set_paused(true);
        let left = self.play(round);
        let toast = self.toast(&gettext("Game in progress abandoned"));
        toast.set_button_label(Some(&gettext("_Undo")));
        toast.set_action_name(Some("win.undo-change"));
        toast.connect_dismissed(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |toast| {
                // The button dismisses the toast before its action runs, so that gets its turn.
                let toast = toast.clone();
                glib::idle_add_local_once(move || {
                    let current =
                        window.imp().shelved.borrow_mut().take_if(|shelved| shelved.1 == toast);
                    current.into_iter().for_each(|(round, _)| window.give_up(round));
                });
            }
        ));
        self.imp().shelved.replace(Some((left, toast)));
    }

    pub(super) fn take_back_shelved(&self) {
        if let Some(round) = self.unshelve() {
            self.give_up(self.play(round));
            self.game().set_paused(false);
        }
    }

    pub(super) fn give_up_shelved(&self) {
        self.unshelve().into_iter().for_each(|round| self.give_up(round));
    }

    fn unshelve(&self) -> Option<Round> {
        let (round, toast) = self.imp().shelved.take()?;
        toast.dismiss();
        Some(round)
    }

    pub(super) fn give_up(&self, round: Round) {
        if !round.state().is_over() {
            // It is stored at once; only a win has a placing to wait for.
            drop(self.library().finish(round));
        }
    }

    fn store_result(&self) {
        let round = self.game().round().clone();
        let id = round.record().id;
        self.after(self.library().finish(round), move |window, placing| {
            if placing != Placing::Unranked {
                window.imp().placing.set(Some((id, placing)));
                window.update_footer();
            }
        });
    }
}
