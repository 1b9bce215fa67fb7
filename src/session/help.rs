//! Help for the player: hints, odds, and what there is to say of a board or an ending.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use flagstone_engine::coach::{self, Hint, Verdict};
use flagstone_engine::logic::Technique;
use flagstone_engine::play::Aid;
use flagstone_engine::replay::Figures;
use flagstone_engine::rules::{self, Luck};
use flagstone_engine::{generate, review};

use super::{Notice, OddsSource, Overlay, Session};
use crate::jobs::Task;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    /// The board needs no guess, and no step harder than this.
    Hardest(Technique),
    /// The game is over: its figures, and the verdict on a loss.
    Ended(Figures, Option<Verdict>),
}

#[derive(Default)]
pub struct State {
    hint: RefCell<Option<Hint>>,
    /// How often this hint was asked for. Requests count even while it is being worked out.
    asked: Cell<usize>,
    hinting: Task,
    overlay: Rc<Overlay>,
    remark: Cell<Option<Remark>>,
    remarking: Task,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.hinting.is_running() || self.remarking.is_running() || self.overlay.is_busy()
    }

    /// Nothing of one game's help carries over to the next.
    pub fn forget(&self) {
        self.close_hint();
        self.overlay.hide();
        self.remarking.cancel();
        self.remark.take();
    }

    fn close_hint(&self) {
        self.hinting.cancel();
        self.hint.take();
        self.asked.take();
    }
}

impl Session {
    /// The hint on show, and how often it has been asked for.
    pub fn hint(&self) -> Option<(Ref<'_, Hint>, usize)> {
        Some((
            Ref::filter_map(self.help.hint.borrow(), Option::as_ref).ok()?,
            self.help.asked.get(),
        ))
    }

    pub fn overlay(&self) -> &Overlay {
        &self.help.overlay
    }

    pub fn remark(&self) -> Option<Remark> {
        self.help.remark.get()
    }

    pub(super) fn next_hint(&self) {
        self.stop_computer();
        // The first move's hint is the same for any mines, so it gives nothing away.
        if self.state() == rules::State::Playing {
            self.assist(Aid::Hint);
        }
        if self.help.asked.replace(self.help.asked.get() + 1) == 0 {
            let (position, start) = (self.game.position().clone(), self.game.round().start());
            let show = self.then(|session, hint: Option<Hint>| {
                session.help.asked.set(if hint.is_some() { session.help.asked.get() } else { 0 });
                session.help.hint.replace(hint);
            });
            self.help.hinting.run(move || coach::hint(&position, start), show);
        }
    }

    pub(super) fn close_hint(&self) {
        self.help.close_hint();
    }

    pub(super) fn toggle_odds(&self, source: OddsSource) {
        if self.help.overlay.toggle(source) {
            self.assist(Aid::Probabilities);
        }
        self.update_odds();
    }

    fn update_odds(&self) {
        let this = self.this.clone();
        let changed =
            move || drop(this.upgrade().inspect(|session| session.notify(Notice::Changed)));
        let playing = self.state() == rules::State::Playing;
        self.help.overlay.update(playing.then(|| self.game.position()).as_deref(), changed);
    }

    pub(super) fn update_help(&self, new_state: bool, moved: bool, toggled_pause: bool) {
        if moved || toggled_pause {
            self.close_hint();
        }
        if moved {
            self.update_odds();
        }
        if new_state {
            self.update_remark();
        }
    }

    fn update_remark(&self) {
        let (help, round) = (&self.help, self.game.round());
        help.remarking.cancel();
        help.remark.take();
        let show = self.then(|session, remark| session.help.remark.set(remark));
        match (round.state(), round.record().layout.clone().zip(round.record().start)) {
            (rules::State::Won | rules::State::Lost, _) => {
                let round = round.clone();
                help.remarking.run(
                    move || Some(Remark::Ended(Figures::of(&round), review::loss(&round))),
                    show,
                );
            }
            (rules::State::Playing, Some((layout, start)))
                if round.setup().luck() == Luck::NoGuess =>
            {
                help.remarking
                    .run(move || generate::grade(&layout, start).map(Remark::Hardest), show);
            }
            _ => {}
        }
    }
}
