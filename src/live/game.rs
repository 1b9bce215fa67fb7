//! The engine's round as a GObject. Its properties and signals are the only way that the state
//! of a game reaches a widget.

use std::cell::{Cell as Slot, Ref, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use flagstone_engine::generate::NoGuessError;
use flagstone_engine::play::{Input, Round};
use flagstone_engine::rules::{Cell, Position, Setup, State};
use gtk::glib::{self, prelude::*, subclass::Signal, subclass::prelude::*};

use super::clock;
use super::lane::Lane;
use crate::store::{Deal, unix_now};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "FlagstoneGameState")]
pub enum GameState {
    #[default]
    Ready,
    Playing,
    Won,
    Lost,
}

/// The cells whose look may have changed.
#[derive(Clone, glib::Boxed)]
#[boxed_type(name = "FlagstoneChanges")]
pub enum Changes {
    Cells(Rc<Vec<Cell>>),
    /// Another game was loaded.
    All,
}

/// The properties as last announced.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    state: GameState,
    mines_left: i64,
    flags: u32,
    moves: u32,
    elapsed: u32,
    paused: bool,
    practice: bool,
    tense: bool,
    waiting: bool,
    minus_flags: bool,
}

mod imp {
    use super::*;

    #[derive(glib::Properties)]
    #[properties(wrapper_type = super::Game)]
    pub struct Game {
        #[property(name = "state", get, type = GameState, member = state, builder(GameState::Ready))]
        #[property(name = "mines-left", get, type = i64, member = mines_left)]
        #[property(name = "flags", get, type = u32, member = flags)]
        #[property(name = "moves", get, type = u32, member = moves)]
        #[property(name = "elapsed", get, type = u32, member = elapsed, blurb = "Milliseconds, announced once a second")]
        #[property(name = "paused", get, type = bool, member = paused)]
        #[property(name = "practice", get, type = bool, member = practice)]
        #[property(name = "tense", get, type = bool, member = tense, blurb = "Whether a button is down")]
        #[property(name = "waiting", get, type = bool, member = waiting, blurb = "Whether input waits for slow work")]
        #[property(name = "minus-flags", get, type = bool, member = minus_flags)]
        pub summary: RefCell<Summary>,
        pub lane: Lane,
        /// Whether the lane has the round's job.
        pub working: Slot<bool>,
        /// Whether it shows a replay, and so takes no input and keeps no time.
        pub watched: Slot<bool>,
        pub fewer_mines: Slot<Option<usize>>,
        pub round: RefCell<Round>,
        pub pressed: RefCell<Vec<Cell>>,
        pub tick: Slot<Option<glib::SourceId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Game {
        const NAME: &'static str = "FlagstoneGame";
        type Type = super::Game;

        fn new() -> Self {
            Self {
                summary: RefCell::default(),
                lane: Lane::default(),
                working: Slot::default(),
                watched: Slot::default(),
                fewer_mines: Slot::default(),
                round: RefCell::new(Deal::Fresh(Setup::default()).round()),
                pressed: RefCell::default(),
                tick: Slot::default(),
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Game {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                [
                    Signal::builder("cells-changed").param_types([Changes::static_type()]).build(),
                    Signal::builder("finished").build(),
                ]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Game(ObjectSubclass<imp::Game>);
}

impl Default for Game {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Game {
    /// The whole round, hidden mines included: for storing it, never for showing it.
    pub fn round(&self) -> Ref<'_, Round> {
        self.imp().round.borrow()
    }

    pub fn position(&self) -> Ref<'_, Position> {
        Ref::map(self.round(), Round::position)
    }

    pub fn setup(&self) -> Setup {
        self.round().setup()
    }

    /// The cells that look pressed.
    pub fn pressed(&self) -> Ref<'_, Vec<Cell>> {
        self.imp().pressed.borrow()
    }

    /// Plays another round, and returns the one before.
    pub fn load(&self, round: Round) -> Round {
        let before = self.imp().round.replace(round);
        self.imp().pressed.take();
        self.imp().fewer_mines.take();
        self.stop_job();
        self.start_job();
        self.announce(Some(Changes::All));
        before
    }

    /// Takes an input that happened at a time on [`clock`].
    pub fn submit(&self, time: i64, input: Input) {
        if !self.imp().watched.get() {
            self.change(|round| round.submit(time, input));
        }
    }

    /// Moves a replay's round. `steer` returns the cells that it changed, or `None` for any.
    pub fn watch(&self, steer: impl FnOnce(&mut Round) -> Option<Vec<Cell>>) {
        self.imp().watched.set(true);
        let mut all = false;
        self.change(|round| {
            steer(round).unwrap_or_else(|| {
                all = true;
                Vec::new()
            })
        });
        if all {
            self.announce(Some(Changes::All));
        }
    }

    /// Gives up the search for a board, and the clicks that waited for it.
    pub fn cancel_job(&self) {
        self.stop_job();
        self.change(|round| {
            round.drop_job(clock::now());
            Vec::new()
        });
    }

    /// If no board without guessing could be found: a mine count for which one can.
    pub fn fewer_mines(&self) -> Option<usize> {
        self.imp().fewer_mines.get().filter(|_| self.state() == GameState::Ready)
    }

    fn start_job(&self) {
        let imp = self.imp();
        let Some(job) = self.round().job().filter(|_| !imp.working.replace(true)).cloned() else {
            return;
        };
        let game = self.downgrade();
        imp.lane.run(
            |cancel| job.run(cancel),
            move |result| match (game.upgrade(), result) {
                (Some(game), Ok(layout)) => {
                    game.stop_job();
                    game.change(|round| round.resolve(clock::now(), layout));
                }
                (Some(game), Err(NoGuessError::TooDense { fewer })) => {
                    game.imp().fewer_mines.set(Some(fewer));
                    game.cancel_job();
                }
                _ => {}
            },
        );
    }

    fn stop_job(&self) {
        self.imp().lane.cancel();
        self.imp().working.set(false);
    }

    fn change(&self, apply: impl FnOnce(&mut Round) -> Vec<Cell>) {
        let imp = self.imp();
        let mut round = imp.round.borrow_mut();
        let was_over = round.state().is_over();
        let mut changed = apply(&mut round);
        round.date(unix_now());
        let (pressed, finished) = (round.pressed(), round.state().is_over() && !was_over);
        drop(round);
        self.start_job();

        if pressed != *self.pressed() {
            changed.extend(&pressed);
            changed.extend(imp.pressed.replace(pressed));
        }
        self.announce((!changed.is_empty()).then(|| Changes::Cells(Rc::new(changed))));
        if finished {
            self.emit_by_name::<()>("finished", &[]);
        }
    }

    pub fn set_paused(&self, paused: bool) {
        self.submit(clock::now(), if paused { Input::Pause } else { Input::Resume });
    }

    pub fn connect_cells_changed(&self, handler: impl Fn(&Changes) + 'static) {
        self.connect_closure(
            "cells-changed",
            false,
            glib::closure_local!(move |_: Self, changes: &Changes| handler(changes)),
        );
    }

    /// The handler runs once, when a move wins or loses the game.
    pub fn connect_finished(&self, handler: impl Fn() + 'static) {
        self.connect_closure("finished", false, glib::closure_local!(move |_: Self| handler()));
    }

    /// Sets every property, and only then tells of those that changed, so that no handler sees
    /// them disagree.
    fn announce(&self, changes: Option<Changes>) {
        let new = summarise(&self.round());
        let old = self.imp().summary.replace(new);
        let loaded = matches!(changes, Some(Changes::All));
        self.keep_time(loaded);
        if let Some(changes) = changes {
            self.emit_by_name::<()>("cells-changed", &[&changes]);
        }
        let properties = [
            ("state", old.state != new.state),
            ("mines-left", old.mines_left != new.mines_left),
            ("flags", old.flags != new.flags),
            ("moves", old.moves != new.moves),
            ("elapsed", old.elapsed / 1000 != new.elapsed / 1000 || old.state != new.state),
            ("paused", old.paused != new.paused),
            ("practice", old.practice != new.practice),
            ("tense", old.tense != new.tense),
            ("waiting", old.waiting != new.waiting),
            ("minus-flags", old.minus_flags != new.minus_flags),
        ];
        for (name, _) in properties.into_iter().filter(|(_, changed)| *changed || loaded) {
            self.notify(name);
        }
    }

    /// Wakes up on each full second of play, and never otherwise.
    fn keep_time(&self, restart: bool) {
        let running =
            self.state() == GameState::Playing && !self.paused() && !self.imp().watched.get();
        match self.imp().tick.take() {
            Some(tick) if running && !restart => return self.imp().tick.set(Some(tick)),
            Some(tick) => tick.remove(),
            None => {}
        }
        if running {
            let (game, wait) = (self.downgrade(), 1000 - self.elapsed() % 1000);
            let tick =
                glib::timeout_add_local_once(Duration::from_millis(wait.into()), move || {
                    if let Some(game) = game.upgrade() {
                        game.imp().tick.take();
                        game.announce(None);
                    }
                });
            self.imp().tick.set(Some(tick));
        }
    }
}

fn summarise(round: &Round) -> Summary {
    Summary {
        state: match round.state() {
            State::Ready => GameState::Ready,
            State::Playing => GameState::Playing,
            State::Won => GameState::Won,
            State::Lost => GameState::Lost,
        },
        mines_left: round.mines_left(),
        flags: round.flags() as u32,
        moves: round.moves(),
        elapsed: round.elapsed(clock::now()),
        paused: round.is_paused(),
        practice: round.is_practice(),
        tense: round.is_armed(),
        waiting: round.job().is_some(),
        minus_flags: round.options().minus_flags,
    }
}
