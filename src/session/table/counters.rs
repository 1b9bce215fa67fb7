//! The counters of the game on the board. A worker keeps them up, so they add nothing to a click.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::clicks::Par;
use flagstone_engine::counters::Figures;
use flagstone_engine::counters::{Appraisal, Counter, Counts, Tally};
use flagstone_engine::play::{Event, GameId, Input, Origin, Record, Round};
use flagstone_engine::rules::Board;
use gtk::glib;

use super::game::{Game, GameState};
use super::shelf::Shelf;
use crate::jobs::Task;
use crate::session::clock;
use crate::session::notice::{Notice, Notifier};

/// A frame makes the next one wait its turn. So the counters draw only with the clock's second, and
/// this long after a click, when the click's own frame is out and no hand has made the next.
const AFTER_CLICK: Duration = Duration::from_millis(20);

/// A copy of the game that a worker plays along, with its tally.
struct Follower {
    round: Round,
    tally: Tally,
    /// How many of the game's events it has played.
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

/// What an appraisal holds for. A luck rule can move the mines within one game.
#[derive(PartialEq)]
struct Appraised {
    game: GameId,
    board: Board,
    is_over: bool,
}

pub struct LiveCounters {
    game: Game,
    shelf: Rc<Shelf>,
    notifier: Notifier,
    /// `None` while the counters are off.
    wanted: RefCell<Option<Vec<Counter>>>,
    /// `None` while a worker has it.
    follower: RefCell<Option<Follower>>,
    /// Whether the game has gone on since the worker was given its events.
    is_behind: Cell<bool>,
    counts: Cell<Counts>,
    appraisal: RefCell<Appraisal>,
    appraised: RefCell<Option<Appraised>>,
    follow_task: Task,
    appraisal_task: Task,
    click_timer: Task,
}

impl LiveCounters {
    pub(super) fn new(game: Game, shelf: Rc<Shelf>, notifier: Notifier) -> Rc<Self> {
        Rc::new(Self {
            game,
            shelf,
            notifier,
            wanted: RefCell::default(),
            follower: RefCell::default(),
            is_behind: Cell::default(),
            counts: Cell::default(),
            appraisal: RefCell::default(),
            appraised: RefCell::default(),
            follow_task: Task::default(),
            appraisal_task: Task::default(),
            click_timer: Task::default(),
        })
    }

    pub fn is_on(&self) -> bool {
        self.wanted.borrow().is_some()
    }

    /// Hands a counter's sources to `show`, unless it would tell of mines that are still a secret.
    pub fn read<T>(
        &self,
        counter: Counter,
        show: impl FnOnce(&Counts, &Appraisal) -> T,
    ) -> Option<T> {
        if counter.leaks() && !self.has_no_secrets() {
            return None;
        }
        let mut counts = self.counts.get();
        counts.figures.ms = self.game.round().elapsed(clock::now());
        Some(show(&counts, &self.appraisal.borrow()))
    }

    /// The fewest clicks, for a player who counts: on a retry, and once a game is over.
    pub fn par(&self) -> Option<Par> {
        if self.is_par_due() && self.has_no_secrets() { self.appraisal.borrow().par } else { None }
    }

    pub(in crate::session) fn set_wanted(self: &Rc<Self>, wanted: Option<Vec<Counter>>) {
        self.wanted.replace(wanted);
        self.reset();
        self.update();
    }

    pub(super) fn is_busy(&self) -> bool {
        self.follow_task.is_running() || self.appraisal_task.is_running()
    }

    /// Forgets one game's counts.
    pub(super) fn reset(&self) {
        self.follow_task.cancel();
        self.appraisal_task.cancel();
        self.click_timer.cancel();
        self.follower.take();
        self.is_behind.set(false);
        self.counts.take();
        self.appraisal.take();
        self.appraised.take();
    }

    pub(super) fn update_after(self: &Rc<Self>, input: Input) {
        if self.is_on() && !matches!(input, Input::Move(_)) && !self.click_timer.is_running() {
            let update = glib::clone!(
                #[weak(rename_to = counters)]
                self,
                move || counters.update()
            );
            self.click_timer.after(AFTER_CLICK, update);
        }
    }

    pub(super) fn update_on_the_second(self: &Rc<Self>) {
        if self.is_on() {
            self.notifier.notify(&Notice::Counted);
            self.update();
        }
    }

    /// Has a worker bring the counters up to date.
    pub(super) fn update(self: &Rc<Self>) {
        if !self.is_on() {
            return;
        }
        self.appraise();
        // To replace the task would lose the follower, and all the game would be played again.
        if self.follow_task.is_running() {
            self.is_behind.set(true);
            return;
        }
        let show = glib::clone!(
            #[weak(rename_to = counters)]
            self,
            move |follower: Option<Follower>| {
                if let Some(follower) = follower {
                    counters.take_counts(follower);
                }
            }
        );
        let round = self.game.round();
        let record = round.record();
        match self.follower.take() {
            Some(follower) if follower.round.record().board == record.board => {
                let events = record.events[follower.played..].to_vec();
                self.follow_task.run(move || Some(follower.after(events)), show);
            }
            _ => {
                let record = record.clone();
                self.follow_task.run(move || Follower::of(record), show);
            }
        }
    }

    fn take_counts(self: &Rc<Self>, follower: Follower) {
        let new = follower.tally.counts(&follower.round);
        let old = self.counts.replace(new);
        self.follower.replace(Some(follower));
        let is_running = self.game.state() == GameState::Playing && !self.game.paused();
        let only_time_passed = old.figures == Figures { ms: old.figures.ms, ..new.figures };
        if !(is_running && only_time_passed) {
            self.notifier.notify(&Notice::Counted);
        }
        if self.is_behind.replace(false) {
            self.update();
        }
    }

    fn is_par_due(&self) -> bool {
        self.game.state().is_over() || self.game.round().record().origin == Origin::RETRY
    }

    /// Until a retry has begun, the game that it repeats can still be had back from the shelf.
    fn has_no_secrets(&self) -> bool {
        let may_go_back = self.game.state() == GameState::Ready && self.shelf.get().is_some();
        self.game.round().has_no_secrets() && !may_go_back
    }

    /// Has a worker find the counters that need the mines, unless it has done so for these.
    fn appraise(self: &Rc<Self>) {
        if !self.has_no_secrets() {
            return;
        }
        let Some(board) = self.game.round().record().board.clone() else { return };
        let is_over = self.game.state().is_over();
        let subject = Some(Appraised { game: self.game.id(), board: board.clone(), is_over });
        if *self.appraised.borrow() == subject {
            return;
        }
        self.appraised.replace(subject);
        let mut wanted = self.wanted.borrow().clone().unwrap_or_default();
        if self.is_par_due() {
            wanted.push(Counter::FewestClicks);
        }
        let finished = self.game.finished_record();
        let appraise = move || match finished {
            Some(record) => Some(Appraisal::of_game(&record, &wanted)),
            None => Some(Appraisal::of_board(&board, &wanted)),
        };
        let show = glib::clone!(
            #[weak(rename_to = counters)]
            self,
            move |appraisal: Option<Appraisal>| {
                counters.appraisal.replace(appraisal.unwrap_or_default());
                counters.notifier.notify(&Notice::Counted);
                counters.notifier.changed();
            }
        );
        self.appraisal_task.run(appraise, show);
    }
}
