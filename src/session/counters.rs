//! The counters of the game on the board. A worker keeps them up, so they add nothing to a click.

use std::cell::RefCell;
use std::time::Duration;

use flagstone_engine::clicks::Par;
use flagstone_engine::counters::{Appraisal, Counter, Reading, Tally};
use flagstone_engine::play::{GameId, Input, Origin, Round};
use flagstone_engine::replay::Figures;
use flagstone_engine::rules::{self, Layout};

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

/// What an appraisal holds for: a game, its mines, and whether it was over.
type Subject = (GameId, Layout, bool);

#[derive(Default)]
pub struct State {
    /// `None` while the counters are off.
    wanted: RefCell<Option<Vec<Counter>>>,
    follower: RefCell<Option<Follower>>,
    reading: RefCell<Reading>,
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
        show: impl FnOnce(&Reading, &Appraisal) -> T,
    ) -> Option<T> {
        let mut reading = *self.counters.reading.borrow();
        reading.figures.ms = self.game.round().elapsed(clock::now());
        (!counter.leaks() || self.has_no_secrets())
            .then(|| show(&reading, &self.counters.appraisal.borrow()))
    }

    /// The fewest clicks, for a player who counts: on a retry, and once a game is over.
    pub fn par(&self) -> Option<Par> {
        let is_due = self.state().is_over() || self.game.round().record().origin == Origin::Retry;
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
        let (round, this) = (self.game.round(), self.this.clone());
        let record = round.record();
        let follower =
            self.counters.follower.take().filter(|it| it.round.record().layout == record.layout);
        let whole = follower.is_none().then(|| record.clone());
        let new = follower.as_ref().map(|it| record.events[it.played..].to_vec());
        let follow = move || {
            let (mut follower, new) = follower.zip(new).or_else(|| {
                let (round, events) = Round::rewound(whole?).ok()?;
                Some((Follower { tally: Tally::new(&round), round, played: 0 }, events))
            })?;
            follower.played += new.len();
            new.into_iter().for_each(|event| drop(follower.tally.play(&mut follower.round, event)));
            Some(follower)
        };
        self.counters.following.run(follow, move |follower| {
            this.upgrade()
                .zip(follower)
                .into_iter()
                .for_each(|(session, it)| session.take_count(it));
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
    }

    fn appraise(&self) {
        let (round, is_over) = (self.game.round(), self.state().is_over());
        let Some(layout) = round.record().layout.clone().filter(|_| self.has_no_secrets()) else {
            return;
        };
        let subject = Some((round.record().id, layout.clone(), is_over));
        if self.counters.appraised.replace(subject.clone()) == subject {
            return;
        }
        let mut wanted = self.counters.wanted.borrow().clone().unwrap_or_default();
        wanted.extend(
            (is_over || round.record().origin == Origin::Retry).then_some(Counter::FewestClicks),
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
