//! Help for the player: hints, odds, and what there is to say of a board or an ending.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use flagstone_coach::drill::{Moment, Subject};
use flagstone_coach::hint::{self, Hint};
use flagstone_coach::review;
use flagstone_coach::review::{Evidence, Judged};
use flagstone_engine::formats::{Content, Figures};
use flagstone_engine::graded;
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{Aid, Round, Wasted};
use flagstone_engine::proof::Proof;
use flagstone_engine::rules::{self, Luck};

use super::drills::Plan;
use super::{Command, Mode, Notice, OddsSource, Overlay, Session, Walk};
use crate::jobs::Task;

/// With this many high scores a player knows why a click does nothing, and may do it on purpose.
const SEASONED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    /// The board needs no guess, and no step harder than this.
    Hardest(Technique),
    Ended(Figures),
}

/// The move that lost the game, and what there is to show for its grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub judged: Judged,
    pub evidence: Evidence,
}

impl Loss {
    pub fn of(round: &Round) -> Option<Self> {
        let judged = review::loss(round)?;
        Some(Self { judged, evidence: Evidence::of(&judged, round.scene()?) })
    }
}

#[derive(Default)]
pub struct State {
    hint: RefCell<Option<Hint>>,
    /// How often this hint was asked for. Requests count even while it is being worked out.
    asked: Cell<usize>,
    hinting: Task,
    walk: Cell<Walk>,
    /// Help that waits for the player to agree to a practice game.
    unconfirmed: RefCell<Option<Command>>,
    wasted: Cell<Option<Wasted>>,
    /// Found out at a game's first wasted click.
    newcomer: Cell<Option<bool>>,
    loss: RefCell<Option<Loss>>,
    /// How many games were lost lately to the same pattern.
    losses_alike: Cell<usize>,
    overlay: Rc<Overlay>,
    remark: Cell<Option<Remark>>,
    remarking: Task,
    handing: Task,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.hinting.is_running()
            || self.remarking.is_running()
            || self.overlay.is_busy()
            || self.handing.is_running()
    }

    /// Nothing of one game's help carries over to the next.
    pub fn forget(&self) {
        self.close_hint();
        self.overlay.hide();
        self.remarking.cancel();
        self.remark.take();
        self.loss.take();
        self.losses_alike.take();
        self.newcomer.take();
    }

    fn close_hint(&self) {
        self.hinting.cancel();
        self.hint.take();
        self.asked.take();
        self.walk.take();
        self.unconfirmed.take();
        self.wasted.take();
    }
}

impl Session {
    /// The hint on show, and whether its answer has been asked for.
    pub fn hint(&self) -> Option<(Ref<'_, Hint>, bool)> {
        let hint = Ref::filter_map(self.help.hint.borrow(), Option::as_ref).ok()?;
        Some((hint, self.help.asked.get() > 1))
    }

    pub fn loss(&self) -> Option<Ref<'_, Loss>> {
        Ref::filter_map(self.help.loss.borrow(), Option::as_ref).ok()
    }

    /// The drills that begin with the position that was lost, if it had a better move.
    pub fn loss_drills(&self) -> Option<Plan> {
        let (topic, moment) = Moment::of(&self.loss()?.judged)?;
        let subject = Subject { shape: self.game.setup().grid().shape(), topic };
        let is_stored = matches!(self.mode(), Mode::Free | Mode::Daily);
        (is_stored && subject.exists()).then(|| Plan::One(subject, Some((self.game.id(), moment))))
    }

    /// How many of the latest games were lost to what this one was, itself included.
    pub fn losses_alike(&self) -> usize {
        self.help.losses_alike.get()
    }

    /// The proof of the loss, of a drill that was missed, or of the hint once its answer shows.
    pub fn proof(&self) -> Option<Ref<'_, Proof>> {
        if let Some(run) = self.drills() {
            let is_missed = !run.is_over && run.reply().is_some_and(|reply| !reply.solved);
            return Ref::filter_map(run, |run| {
                run.turn.as_ref()?.drill.proof().filter(|_| is_missed)
            })
            .ok();
        }
        match self.hint() {
            Some((hint, answered)) => {
                Ref::filter_map(hint, |hint| hint.proof().filter(|_| answered)).ok()
            }
            None => Ref::filter_map(self.loss()?, |loss| loss.evidence.proof()).ok(),
        }
    }

    pub fn walk(&self) -> Walk {
        self.help.walk.get()
    }

    /// The help that was asked for in a ranked game, and is given if it is asked for again.
    pub fn unconfirmed(&self) -> Option<Command> {
        self.help.unconfirmed.borrow().clone()
    }

    /// A newcomer's latest click, if it did nothing.
    pub fn wasted(&self) -> Option<Wasted> {
        self.help.wasted.get()
    }

    pub fn overlay(&self) -> &Overlay {
        &self.help.overlay
    }

    pub fn remark(&self) -> Option<Remark> {
        self.help.remark.get()
    }

    /// Whether a command is the first help of a game that counts, which only gets a warning.
    pub(super) fn holds_back(&self, command: &Command) -> bool {
        let at_stake = match self.state() {
            rules::State::Playing => true,
            rules::State::Ready => {
                self.mode() == Mode::Daily && !matches!(command, Command::Hint | Command::Analyse)
            }
            rules::State::Won | rules::State::Lost => false,
        };
        if !command.gives_help() || !at_stake || self.game.practice() {
            return false;
        }
        let warned = self.help.unconfirmed.take().is_some();
        self.help.unconfirmed.replace((!warned).then(|| command.clone()));
        !warned
    }

    pub(super) fn take_step(&self, forward: bool) {
        let next = self.proof().map(|proof| self.walk().next(&proof)).unwrap_or_default();
        self.help.walk.set(if forward { next } else { self.walk().back() });
        self.game.show_mines(false);
    }

    pub(super) fn note_wasted(&self) {
        let (help, round) = (&self.help, self.game.round());
        // The second half of a double click is no mystery.
        let wasted = round
            .wasted()
            .filter(|it| Some(it.cell) != round.last_move() || it.action == rules::Action::Reveal);
        let Some(wasted) = wasted.filter(|_| self.mode() != Mode::Race) else { return };
        drop(round);
        help.newcomer
            .set(help.newcomer.get().or_else(|| Some(self.store.scores().count() < SEASONED)));
        if help.newcomer.get() == Some(true) {
            help.wasted.set(Some(wasted));
            self.notify(Notice::Changed);
        }
    }

    pub(super) fn next_hint(&self) {
        self.stop_computer();
        // The first move's hint is the same for any mines, so it gives nothing away.
        if self.state() == rules::State::Playing {
            self.assist(Aid::Hint);
        }
        self.tell_more();
    }

    fn tell_more(&self) {
        self.help.walk.take();
        if self.help.asked.replace(self.help.asked.get() + 1) == 0 {
            let (position, start) = (self.game.position().clone(), self.game.round().start());
            let near = self.game.round().last_move();
            let show = self.then(|session, hint: Option<Hint>| {
                session.help.asked.set(if hint.is_some() { session.help.asked.get() } else { 0 });
                session.help.hint.replace(hint);
            });
            self.help.hinting.run(move || hint::hint(&position, start, near), show);
        }
    }

    pub(super) fn close_hint(&self) {
        self.help.close_hint();
    }

    /// A finished game is handed over as it stood before its last move.
    pub(super) fn hand_over(&self) {
        if self.state() == rules::State::Playing {
            self.assist(Aid::Probabilities);
        }
        let game = Content::Replay(self.game.round().record().clone());
        let hand = self.then(|session, position: Option<_>| {
            position.into_iter().for_each(|it| session.notify(Notice::Position(it)))
        });
        self.help.handing.run(move || Some(game.position().ok()?.0), hand);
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
        if moved && self.state() == rules::State::Playing && self.mode().rules().coaches(self) {
            self.tell_more();
        }
        if new_state {
            self.update_remark();
        }
    }

    fn update_remark(&self) {
        let (help, round) = (&self.help, self.game.round());
        help.remarking.cancel();
        help.remark.take();
        let show = self.then(|session, found: Option<(_, _)>| {
            let (remark, loss) = found.unwrap_or_default();
            session.help.remark.set(remark);
            session.help.loss.replace(loss);
            if let Some(Plan::One(subject, _)) = session.loss_drills() {
                let keep = session.then(|session, count| session.help.losses_alike.set(count));
                session
                    .help
                    .remarking
                    .wait_for(session.store.losses_like(session.game.id(), subject), keep);
            }
        });
        match (round.state(), round.record().board.clone().zip(round.record().start)) {
            (rules::State::Won | rules::State::Lost, _) => {
                let round = round.clone();
                help.remarking.run(
                    move || Some((Some(Remark::Ended(Figures::of(&round))), Loss::of(&round))),
                    show,
                );
            }
            (rules::State::Playing, Some((layout, start)))
                if round.setup().luck() == Luck::NoGuess =>
            {
                let difficulty = round.setup().logic();
                let remark = move || {
                    let hardest = graded::hardest_step(&layout, start, difficulty);
                    Some((hardest.map(Remark::Hardest), None))
                };
                help.remarking.run(remark, show);
            }
            _ => {}
        }
    }
}
