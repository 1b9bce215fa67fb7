//! Help for the player: hints, the probability overlay, and the line after a loss.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::coach::{self, Hint};
use flagstone_engine::play::{Aid, Input};
use flagstone_engine::rules::Luck;
use flagstone_engine::{generate, solver};
use gtk::glib;

use super::Window;
use crate::text::hints::{self, Page};
use crate::text::{gettext, gettext_f};
use crate::ui::clock;
use crate::ui::footer::{Button, Message};
use crate::ui::game::GameState;
use crate::ui::lane::Lane;

/// How long the last move's odds may stay up while the next are worked out, to spare a flicker.
const ODDS_GRACE: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct State {
    /// The hint's page that shows, and those still to come.
    pages: RefCell<VecDeque<Page>>,
    hint_lane: Lane,
    odds_on: Cell<bool>,
    /// Whether the board's odds are those of the current position.
    odds_fresh: Cell<bool>,
    odds_lane: Lane,
    /// A no-guess board's grade, or the verdict on a loss.
    remark: RefCell<String>,
    remark_lane: Lane,
}

impl Window {
    pub(super) fn set_up_coach(&self) {
        self.watch(&["moves", "paused"], Self::close_hint);
        self.watch(&["moves"], Self::update_odds);
        self.watch(&["state"], Self::update_remark);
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
        let (position, start) = (game.position().clone(), game.round().marked_start());
        state.hint_lane.run(
            move |_| start.map(Hint::Opening).or_else(|| coach::hint(&position)),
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
        self.imp().coach.odds_on.set(on);
        self.action("probabilities").set_state(&on.to_variant());
        if on {
            self.assist(Aid::Probabilities);
        }
        self.update_odds();
    }

    fn update_odds(&self) {
        let (state, game) = (&self.imp().coach, self.game());
        if !state.odds_on.get() || game.state() != GameState::Playing {
            state.odds_lane.cancel();
            return self.board().show_odds(None);
        }
        let position = game.position().clone();
        state.odds_fresh.set(false);
        state.odds_lane.run(
            move |_| solver::analyse(&position).ok(),
            self.weakly_with(|window, analysis: Option<solver::Analysis>| {
                window.imp().coach.odds_fresh.set(true);
                window.board().show_odds(analysis.map(Arc::new));
                window.queue_footer();
            }),
        );
        let expire = self.weakly(|window| {
            if !window.imp().coach.odds_fresh.get() {
                window.board().show_odds(None);
            }
        });
        glib::timeout_add_local_once(ODDS_GRACE, expire);
    }

    pub(super) fn remark(&self) -> String {
        self.imp().coach.remark.borrow().clone()
    }

    fn update_remark(&self) {
        let (state, game) = (&self.imp().coach, self.game());
        state.remark_lane.cancel();
        state.remark.take();
        let show = self.weakly_with(|window, remark: Option<String>| {
            window.imp().coach.remark.replace(remark.unwrap_or_default());
            window.queue_footer();
        });
        match game.state() {
            GameState::Lost => {
                let round = game.round().clone();
                let judge = move || {
                    let (before, hit) = round.before_loss()?;
                    Some(hints::verdict(
                        coach::verdict(before.position(), hit)?,
                        round.setup().grid(),
                    ))
                };
                state.remark_lane.run(move |_| judge(), show);
            }
            GameState::Playing if game.setup().luck() == Luck::NoGuess => {
                let (layout, start) =
                    (game.round().record().layout.clone(), game.round().record().start);
                let grade = move || {
                    let hardest = hints::technique(generate::grade(&layout?, start?)?);
                    Some(gettext_f(
                        "No guess is needed. Hardest step: {technique}",
                        &[("technique", &hardest)],
                    ))
                };
                state.remark_lane.run(move |_| grade(), show);
            }
            _ => {}
        }
    }

    /// Takes back the move that lost, in a new practice game. The loss stays in the history.
    pub(super) fn undo_loss(&self) {
        let round = self.game().round().clone();
        self.imp().coach.remark_lane.run(
            move |_| crate::store::continued(&round),
            self.weakly_with(|window, round: Option<_>| {
                drop(round.map(|round| window.play(round)))
            }),
        );
    }
}
