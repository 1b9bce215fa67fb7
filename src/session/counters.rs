//! The counters of the game on the board. A worker keeps them up, so they add nothing to a click.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use flagstone_engine::clicks::Par;
use flagstone_engine::counters::{Appraisal, Counter, Counts, Tally};
use flagstone_engine::formats::Figures;
use flagstone_engine::play::{Event, GameId, Input, Origin, Record, Round};
use flagstone_engine::rules::{self, Board};

use super::{Notice, Session, clock};
use crate::jobs::Task;

/// A frame makes the next one wait its turn. So the counters draw only with the clock's second, and
/// this long after a click: its own frame is out by then, and no hand has made the next.
const AFTER_CLICK: Duration = Duration::from_millis(20);

/// A copy of the game, and how many of its events that has had.
struct Follower {
    round: Round,
    tally: Tally,
    played: usize,
}

impl Follower {
    /// Plays a game from its first event.
    fn of(record: Record) -> Option<Self> {
        let (round, events) = Round::rewound(record).ok()?;
        Some(Self { tally: Tally::new(&round), round, played: 0 }.after(events))
    }

    fn after(mut self, events: Vec<Event>) -> Self {
        self.played += events.len();
        for event in events {
            self.tally.play(&mut self.round, event);
        }
        self
    }
}

/// What an appraisal holds for: a game, its mines, and whether it was over.
type Subject = (GameId, Board, bool);

#[derive(Default)]
pub struct State {
    /// `None` while the counters are off.
    wanted: RefCell<Option<Vec<Counter>>>,
    /// `None` while a worker has it.
    follower: RefCell<Option<Follower>>,
    /// Whether the game has gone on since the worker was given its events.
    is_behind: Cell<bool>,
    reading: RefCell<Counts>,
    appraisal: RefCell<Appraisal>,
    appraised: RefCell<Option<Subject>>,
    following: Task,
    appraising: Task,
    ticking: Task,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.following.is_running() || self.appraising.is_running()
    }

    pub fn forget(&self) {
        [&self.following, &self.appraising, &self.ticking].into_iter().for_each(Task::cancel);
        self.follower.take();
        self.is_behind.take();
        self.reading.take();
        self.appraisal.take();
        self.appraised.take();
    }
}

impl Session {
    pub fn is_counting(&self) -> bool {
        self.counters.wanted.borrow().is_some()
    }

    /// Hands a counter's sources to `show`, unless it would tell of mines that are still a secret.
    pub fn counter<T>(
        &self,
        counter: Counter,
        show: impl FnOnce(&Counts, &Appraisal) -> T,
    ) -> Option<T> {
        let mut reading = *self.counters.reading.borrow();
        reading.figures.ms = self.game.round().elapsed(clock::now());
        (!counter.leaks() || self.has_no_secrets())
            .then(|| show(&reading, &self.counters.appraisal.borrow()))
    }

    /// The fewest clicks, for a player who counts: on a retry, and once a game is over.
    pub fn par(&self) -> Option<Par> {
        let is_due = self.state().is_over() || self.game.round().record().origin == Origin::RETRY;
        self.counters.appraisal.borrow().par.filter(|_| is_due && self.has_no_secrets())
    }

    /// Until a retry has begun, the game that it is of can still be had back.
    fn has_no_secrets(&self) -> bool {
        let may_go_back = self.state() == rules::State::Ready && self.shelved.borrow().is_some();
        self.game.round().has_no_secrets() && !may_go_back
    }

    pub(super) fn set_counters(&self, wanted: Option<Vec<Counter>>) {
        self.counters.wanted.replace(wanted);
        self.counters.forget();
        self.count();
    }

    pub(super) fn count_after(&self, input: Input) {
        if self.is_counting()
            && !matches!(input, Input::Move(_))
            && !self.counters.ticking.is_running()
        {
            self.counters.ticking.after(AFTER_CLICK, self.timer(Self::count));
        }
    }

    pub(super) fn count_second(&self) {
        if self.is_counting() {
            self.notify(Notice::Counted);
            self.count();
        }
    }

    /// Brings the counters up to date.
    pub(super) fn count(&self) {
        if !self.is_counting() {
            return;
        }
        self.appraise();
        // To replace the job would lose the follower, and all the game would be played again.
        if self.counters.following.is_running() {
            return self.counters.is_behind.set(true);
        }
        let (round, this) = (self.game.round(), self.this.clone());
        let record = round.record();
        let work: Box<dyn FnOnce() -> Option<Follower> + Send> = match self.counters.follower.take()
        {
            Some(follower) if follower.round.record().board == record.board => {
                let events = record.events[follower.played..].to_vec();
                Box::new(move || Some(follower.after(events)))
            }
            _ => {
                let record = record.clone();
                Box::new(move || Follower::of(record))
            }
        };
        self.counters.following.run(work, move |follower| {
            if let (Some(session), Some(follower)) = (this.upgrade(), follower) {
                session.take_count(follower);
            }
        });
    }

    fn take_count(&self, follower: Follower) {
        let new = follower.tally.reading(&follower.round);
        let old = self.counters.reading.replace(new);
        self.counters.follower.replace(Some(follower));
        let is_running = self.state() == rules::State::Playing && !self.game.paused();
        if !is_running || old.figures != (Figures { ms: old.figures.ms, ..new.figures }) {
            self.notify(Notice::Counted);
        }
        if self.counters.is_behind.take() {
            self.count();
        }
    }

    fn appraise(&self) {
        let (round, is_over) = (self.game.round(), self.state().is_over());
        let Some(layout) = round.record().board.clone().filter(|_| self.has_no_secrets()) else {
            return;
        };
        let subject = Some((round.record().id, layout.clone(), is_over));
        if self.counters.appraised.replace(subject.clone()) == subject {
            return;
        }
        let mut wanted = self.counters.wanted.borrow().clone().unwrap_or_default();
        wanted.extend(
            (is_over || round.record().origin == Origin::RETRY).then_some(Counter::FewestClicks),
        );
        let record = is_over.then(|| round.record().clone());
        self.counters.appraising.run(
            move || {
                Some(record.map_or_else(
                    || Appraisal::of_board(&layout, &wanted),
                    |it| Appraisal::of_game(&it, &wanted),
                ))
            },
            self.then(|session, appraisal: Option<_>| {
                session.counters.appraisal.replace(appraisal.unwrap_or_default());
                session.notify(Notice::Counted);
            }),
        );
    }
}
