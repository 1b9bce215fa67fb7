//! Help for the player: hints, the probability overlay, and the line after a loss.

use std::cell::RefCell;
use std::collections::VecDeque;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::coach::{self, Hint};
use flagstone_engine::play::{Aid, Input, Round};
use flagstone_engine::replay::Figures;

use super::Window;
use crate::live::clock;
use crate::live::game::GameState;
use crate::live::lane::Lane;
use crate::text::hints::{self, Page};
use crate::text::{gettext, names};
use crate::ui::footer::{Button, Message};
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    /// The hint's page that shows, and those still to come.
    pages: RefCell<VecDeque<Page>>,
    hint_lane: Lane,
    /// A no-guess board's grade, or the verdict on a loss.
    remark: RefCell<String>,
    remark_lane: Lane,
    /// A finished game's speed and efficiency.
    figures: RefCell<String>,
    figures_lane: Lane,
}

impl Window {
    pub(super) fn set_up_coach(&self) {
        self.watch(&["moves", "paused"], Self::close_hint);
        let update = self.weakly(Self::queue_footer);
        self.board().connect_estimated_notify(move |_| update());
        self.watch(&["state"], Self::update_remark);
        self.watch(&["state"], Self::update_figures);
    }

    pub(super) fn assist(&self, aid: Aid) {
        self.game().set_paused(false);
        self.game().submit(clock::now(), Input::Assist(aid));
    }

    pub(super) fn next_hint(&self) {
        let (state, game) = (&self.imp().coach, self.game());
        self.stop_demo();
        if state.pages.borrow().len() > 1 {
            state.pages.borrow_mut().pop_front();
            return self.show_hint();
        }
        if !state.pages.borrow().is_empty() {
            return;
        }
        // Any first click is safe, so to say so gives nothing away.
        if game.state() != GameState::Ready {
            self.assist(Aid::Hint);
        }
        let (position, start) = (game.position().clone(), game.round().start());
        state.hint_lane.run(
            move |_| coach::hint(&position, start),
            self.weakly_with(|window, hint: Option<Hint>| {
                let pages = hint.map(|hint| hints::pages(&hint, &window.game().position()));
                window.imp().coach.pages.replace(pages.unwrap_or_default().into());
                window.show_hint();
            }),
        );
    }

    pub(super) fn close_hint(&self) {
        let state = &self.imp().coach;
        state.hint_lane.cancel();
        if !state.pages.take().is_empty() {
            self.show_hint();
        }
    }

    fn show_hint(&self) {
        let page = self.imp().coach.pages.borrow().front().cloned();
        self.board().point_out(page.unwrap_or_default());
        self.queue_footer();
    }

    pub(super) fn hint_message(&self) -> Option<Message> {
        let pages = self.imp().coach.pages.borrow();
        let page = pages.front()?;
        let more =
            (pages.len() > 1).then(|| Button::new(gettext("Tell Me More"), "win.hint").suggested());
        let buttons =
            [Button::new(gettext("Close"), "win.dismiss")].into_iter().chain(more).collect();
        Some(Message { title: page.title.clone(), detail: page.detail.clone(), buttons })
    }

    pub(super) fn show_odds(&self, on: bool) {
        self.show_overlay(on, false);
    }

    pub(super) fn show_beliefs(&self, on: bool) {
        self.show_overlay(false, on);
    }

    fn show_overlay(&self, odds: bool, beliefs: bool) {
        self.action("probabilities").set_state(&odds.to_variant());
        self.action("beliefs").set_state(&beliefs.to_variant());
        if odds || beliefs {
            self.assist(Aid::Probabilities);
        }
        self.board().set_neural(beliefs);
        self.board().set_shows_odds(odds || beliefs);
        self.queue_footer();
    }

    pub(super) fn remark(&self) -> String {
        self.imp().coach.remark.borrow().clone()
    }

    pub(super) fn figures(&self) -> String {
        self.imp().coach.figures.borrow().clone()
    }

    fn update_figures(&self) {
        let state = &self.imp().coach;
        state.figures_lane.cancel();
        state.figures.take();
        if self.game().round().state().is_over() {
            let round = self.game().round().clone();
            state.figures_lane.run(
                move |_| Figures::of(&round),
                self.weakly_with(|window, figures| {
                    window.imp().coach.figures.replace(names::figures(figures).unwrap_or_default());
                    window.queue_footer();
                }),
            );
        }
    }

    fn update_remark(&self) {
        let (state, game) = (&self.imp().coach, self.game());
        state.remark_lane.cancel();
        state.remark.take();
        let show = self.weakly_with(|window, remark: Option<String>| {
            window.imp().coach.remark.replace(remark.unwrap_or_default());
            window.queue_footer();
        });
        if let Some(work) = hints::remark(&game.round()) {
            state.remark_lane.run(|_| work(), show);
        }
    }

    /// Goes on from a moment of a game, or from before its loss, in a new practice game.
    pub fn play_on(&self, round: Round) {
        self.imp().coach.remark_lane.run(
            move |_| crate::store::continued(&round),
            self.weakly_with(|window, round: Option<_>| {
                round.into_iter().for_each(|round| window.switch_to(round))
            }),
        );
    }
}
