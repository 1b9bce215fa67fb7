//! The daily challenge. The first attempt on its day counts, and leaving it costs nothing.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_coach::daily::{Challenge, FIRST_ATTEMPT};
use flagstone_engine::play::{Origin, Record, Round};
use jiff::civil::Date;

use crate::jobs::Task;
use crate::session::{
    Activity, ActivityCommand, Command, CommandKind, GameState, LeavingCost, Notice, Session,
    TableEvent, TableRules, Work, Worker, new_game_id,
};
use crate::store::Store;
use crate::store::daily::{Calendar, First, today};

/// A notice: an attempt that was dealt as the first is practice after all, for this reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BecamePractice {
    NewDate,
    BegunElsewhere,
}

/// Goes back to a date's first attempt if that is unfinished, and otherwise starts its board.
#[derive(Clone, Copy, Debug)]
pub struct StartDaily(pub Date);

impl ActivityCommand for StartDaily {
    fn kind(&self) -> CommandKind {
        CommandKind::NewGame
    }

    fn is_possible(&self, _: &Session) -> bool {
        true
    }

    fn run(&self, session: &Session) {
        let date = self.0;
        let is_unfinished_attempt = |round: &Round| {
            let record = round.record();
            record.origin == FIRST_ATTEMPT
                && record.set_for == Some(date)
                && !round.state().is_over()
        };
        if is_unfinished_attempt(&session.table().round()) {
            session.table().set_paused(false);
        } else if session.shelved().is_some_and(|round| is_unfinished_attempt(&round)) {
            session.unshelve();
        } else {
            // The store is asked inside the future, and so only once any load that this one
            // replaces has let go of its game.
            let store = session.store().clone();
            let first = async move { store.daily_attempt(date).await };
            session.load_when(first, move |session, first| start(session, date, first));
        }
    }
}

fn start(session: &Session, date: Date, first: First) {
    if let First::Unfinished(round) = first {
        session.play(*round);
        session.table().set_paused(false);
        return;
    }
    let mut record = practice_record(date);
    if matches!(first, First::NotBegun) && date == today() {
        record.origin = FIRST_ATTEMPT;
    }
    session.play(Round::new(record).expect("a new record is sound"));
}

/// A new game on a date's board, which does not count.
pub fn practice_record(date: Date) -> Record {
    let challenge = Challenge::of(date);
    let laid = challenge.puzzle();
    let mut record = Record::new(new_game_id(), challenge.setup, Origin::RETRY, rand::random());
    record.board = Some(laid.board);
    record.start = laid.start;
    record.set_for = Some(date);
    record
}

/// One game on a date's board: the first attempt, or practice.
pub struct Daily {
    date: Date,
    calendar: RefCell<Calendar>,
    calendar_task: Task,
    date_timer: Task,
}

impl Daily {
    pub fn new(date: Date) -> Self {
        Self {
            date,
            calendar: RefCell::default(),
            calendar_task: Task::default(),
            date_timer: Task::default(),
        }
    }

    pub fn date(&self) -> Date {
        self.date
    }

    /// The calendar as it stood when this first attempt last began or ended.
    pub fn calendar(&self) -> Ref<'_, Calendar> {
        self.calendar.borrow()
    }

    /// Whether this game was dealt as a first attempt, and nothing has been found against that.
    pub fn is_first_attempt(&self, session: &Session) -> bool {
        let game = session.game();
        was_dealt_as_first(session) && !(game.state().is_over() && self.is_taken(session))
    }

    /// Whether another game is the date's first attempt.
    fn is_taken(&self, session: &Session) -> bool {
        self.calendar().get(self.date).is_some_and(|first| first.game != session.game().id())
    }

    fn read_calendar(self: &Rc<Self>, session: &Session) {
        if !was_dealt_as_first(session) {
            return;
        }
        // The store is asked inside the future, and so only once it has been told of this change.
        let store = session.store().clone();
        let calendar = async move { store.calendar().await.unwrap_or_default() };
        let keep = session.callback(self, |daily, session, calendar: Calendar| {
            daily.calendar.replace(calendar);
            if daily.is_taken(session) && !session.game().state().is_over() {
                turn_practice(session, BecamePractice::BegunElsewhere);
            }
        });
        self.calendar_task.wait_for(calendar, keep);
    }

    /// An attempt counts only if it begins on its date. Until it does, this looks every second,
    /// because a timer set for midnight would miss sleep, a new time zone and a clock that is set.
    fn check_date(self: &Rc<Self>, session: &Session) {
        if !was_dealt_as_first(session) {
            return;
        }
        let is_waiting = session.game().state() == GameState::Ready;
        let has_just_begun = self.date_timer.is_running() && !session.game().paused();
        self.date_timer.cancel();
        if (is_waiting || has_just_begun) && self.date != today() {
            turn_practice(session, BecamePractice::NewDate);
        } else if is_waiting {
            self.date_timer.after(Duration::from_secs(1), session.timer(self, Self::check_date));
        }
    }
}

fn was_dealt_as_first(session: &Session) -> bool {
    session.table().round().record().origin == FIRST_ATTEMPT
}

fn turn_practice(session: &Session, reason: BecamePractice) {
    session.table().set_origin(Origin::RETRY);
    session.notify(Notice::of(reason));
    session.notify(Notice::Changed);
}

impl Worker for Daily {
    fn work(&self) -> Work {
        Work::of([&self.calendar_task])
    }
}

impl Activity for Daily {
    fn rules(&self) -> TableRules {
        TableRules::GAME
    }

    fn allows(&self, session: &Session, command: &Command) -> bool {
        match command.kind() {
            CommandKind::Leave => false,
            // An attempt that may yet count is not spoilt before it begins.
            CommandKind::Help if matches!(command, Command::CopyCode) => {
                session.game().state() != GameState::Ready || !self.is_first_attempt(session)
            }
            CommandKind::Move
            | CommandKind::NewGame
            | CommandKind::Retry
            | CommandKind::Undo
            | CommandKind::Pause
            | CommandKind::Hint
            | CommandKind::Help
            | CommandKind::ShowMines
            | CommandKind::Neutral => true,
        }
    }

    fn leaving_cost(&self, session: &Session) -> LeavingCost {
        if was_dealt_as_first(session) {
            LeavingCost::Nothing
        } else {
            LeavingCost::of_ordinary_game(session)
        }
    }

    fn handle(self: Rc<Self>, session: &Session, command: &Command) -> bool {
        let is_recheck = matches!(command, Command::Recheck);
        if is_recheck {
            self.read_calendar(session);
        }
        is_recheck
    }

    fn on_table_event(self: Rc<Self>, session: &Session, event: TableEvent) {
        if event == TableEvent::StateChanged {
            self.check_date(session);
            self.read_calendar(session);
        }
    }

    fn abandon(&self, store: &Rc<Store>, round: Round) {
        if round.record().origin == FIRST_ATTEMPT {
            store.park(&round);
        } else {
            drop(store.finish(round));
        }
    }
}
