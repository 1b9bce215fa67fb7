//! The daily challenge. The first attempt on its day counts, and leaving it costs nothing.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::play::{Origin, Round};
use flagstone_engine::rules;
use jiff::civil::Date;

use super::Rules;
use crate::jobs::Task;
use crate::session::{Command, NewBoard, Notice, Session, clock};
use crate::store::Store;
use crate::store::daily::{AttemptState, Calendar, First, today};

/// Why an attempt that was dealt as the first is practice after all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NewDate,
    BegunElsewhere,
}

#[derive(Default)]
pub struct State {
    calendar: RefCell<Calendar>,
    /// Whether the calendar has been read at all.
    known: Cell<bool>,
    reading: Task,
    midnight: Task,
}

impl State {
    pub fn is_busy(&self) -> bool {
        self.reading.is_running()
    }
}

/// The date of a round that was dealt as a first attempt.
fn first_attempt(round: &Round) -> Option<Date> {
    round
        .record()
        .set_for
        .filter(|_| round.record().origin == flagstone_coach::daily::FIRST_ATTEMPT)
}

pub struct Daily;

impl Rules for Daily {
    fn allows(&self, session: &Session, command: &Command) -> bool {
        // An attempt that may yet count is not spoilt before it begins.
        !(matches!(command, Command::CopyCode)
            && session.is_first_attempt()
            && session.state() == rules::State::Ready)
    }

    fn changed_state(&self, session: &Session) {
        session.check_date();
        self.recheck(session);
    }

    fn recheck(&self, session: &Session) {
        let (store, id) = (session.store.clone(), session.game.id());
        let Some(date) = first_attempt(&session.game.round()) else { return };
        session.daily.reading.wait_for(
            // Asked for later, when the store has been told of this change.
            async move { store.calendar().await.unwrap_or_default() },
            session.then(move |session, calendar: Calendar| {
                let taken = calendar.get(date).is_some_and(|first| first.game != id);
                session.daily.calendar.replace(calendar);
                if taken && session.game.id() == id && !session.state().is_over() {
                    session.turn_practice(Reason::BegunElsewhere);
                }
            }),
        );
    }

    fn put_away(&self, store: &Rc<Store>, round: Round) {
        if first_attempt(&round).is_some() { store.park(&round) } else { drop(store.finish(round)) }
    }
}

impl Session {
    /// Whether this game was dealt as a first attempt, and nothing has been found against that.
    pub fn is_first_attempt(&self) -> bool {
        let Some(date) = first_attempt(&self.game.round()) else { return false };
        !self.state().is_over()
            || self.calendar().get(date).is_none_or(|first| first.game == self.game.id())
    }

    /// As it stood when a first attempt last began or ended.
    pub fn calendar(&self) -> Ref<'_, Calendar> {
        self.daily.calendar.borrow()
    }

    /// The streak, if today's challenge has yet to be finished.
    pub fn waiting_challenge(&self) -> Option<usize> {
        let calendar = self.calendar();
        let is_open =
            calendar.get(today()).is_none_or(|first| first.outcome == AttemptState::Unfinished);
        (self.daily.known.get() && is_open).then(|| calendar.streak(today()))
    }

    pub(super) fn read_calendar(&self) {
        let keep = self.then(|session, calendar: Result<Calendar, _>| {
            session.daily.calendar.replace(calendar.unwrap_or_default());
            session.daily.known.set(true);
        });
        self.daily.reading.wait_for(self.store.calendar(), keep);
    }

    /// Goes back to a date's first attempt if it is unfinished, and otherwise starts its board.
    pub(in crate::session) fn start_daily(&self, date: Date) {
        let is_it = |round: &Round| first_attempt(round) == Some(date) && !round.state().is_over();
        if is_it(&self.game.round()) {
            return self.set_paused(false);
        }
        if self.shelved.borrow().as_ref().is_some_and(is_it) {
            return self.unshelve();
        }
        // It is asked for only once any load that this one replaces has let go of its game.
        let store = self.store.clone();
        let claim = async move { store.daily_attempt(date).await };
        let start = self.then(move |session, first| {
            let mut record = NewBoard::Daily(date).record();
            match first {
                First::Unfinished(round) => {
                    session.load(*round);
                    return session.set_paused(false);
                }
                First::NotBegun if date == today() => {
                    record.origin = flagstone_coach::daily::FIRST_ATTEMPT
                }
                First::NotBegun | First::Taken => {}
            }
            session.load(Round::new(record).expect("a new record is sound"));
        });
        self.loading.wait_for(claim, start);
    }

    /// An attempt counts only if it begins on its date. Until it does, this looks every second,
    /// because a timer set for midnight would miss sleep, a new time zone and a clock that is set.
    fn check_date(&self) {
        let Some(date) = first_attempt(&self.game.round()) else { return };
        let waiting = self.state() == rules::State::Ready;
        let just_begun = self.daily.midnight.is_running();
        self.daily.midnight.cancel();
        if (waiting || just_begun && !self.game.paused()) && date != today() {
            self.turn_practice(Reason::NewDate);
        } else if waiting {
            self.daily.midnight.after(Duration::from_secs(1), self.timer(Self::check_date));
        }
    }

    fn turn_practice(&self, reason: Reason) {
        if self.game.waiting() {
            self.drop_round_job();
        }
        let mut record = self.game.round().record().clone();
        record.origin = Origin::RETRY;
        let mut round = Round::new(record).expect("the record is that of a round");
        round.run_on(clock::now());
        self.game.load(round);
        self.store.save(&self.game.round(), clock::now());
        self.notify(Notice::BecamePractice(reason));
        self.notify(Notice::Changed);
    }
}
