//! The engine's round as a GObject. Only the table can change it, or see its mines.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use flagstone_coach::daily::DailyBoard;
use flagstone_engine::play::{GameId, Marks, Origin, Record, Round};
use flagstone_engine::rules::{Action, Cell, Luck, Position, Setup, State, Tile};
use gtk::glib::{self, prelude::*, subclass::Signal, subclass::prelude::*};

use crate::session::clock;
use crate::session::new_board::NewBoard;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, glib::Enum)]
#[enum_type(name = "FlagstoneGameState")]
pub enum GameState {
    #[default]
    Ready,
    Playing,
    Won,
    Lost,
}

impl GameState {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

/// The cells whose tiles have changed, which may be none.
#[derive(Clone, glib::Boxed)]
#[boxed_type(name = "FlagstoneChanges")]
pub enum Changes {
    Cells(Rc<Vec<Cell>>),
    /// Any may have, and the grid too.
    All,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Cells(cells) if cells.is_empty())
    }
}

impl From<Vec<Cell>> for Changes {
    fn from(cells: Vec<Cell>) -> Self {
        Self::Cells(Rc::new(cells))
    }
}

fn differences(old: &Position, new: &Position) -> Changes {
    if old.grid() != new.grid() {
        return Changes::All;
    }
    let cells: Vec<Cell> = (0..new.grid().cells()).filter(|&cell| old[cell] != new[cell]).collect();
    cells.into()
}

/// All that a player sees of a round, beside its position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameStatus {
    pub state: GameState,
    pub luck: Luck,
    pub mines_left: i64,
    pub safe_left: usize,
    pub moves: u32,
    /// Milliseconds since the first reveal.
    pub elapsed: u32,
    /// Milliseconds until a player who has hit a mine may move again.
    pub frozen_for: u32,
    pub paused: bool,
    pub practice: bool,
    /// Whether a button is down.
    pub tense: bool,
    /// Whether input waits for slow work.
    pub waiting: bool,
    pub minus_flags: bool,
    /// Whether a computer player has made most of the moves.
    pub by_computer: bool,
    /// Whether it had help. A game is also practice if its board could have been seen.
    pub helped: bool,
    pub last_action: Option<Action>,
    /// The cells that look pressed.
    pub pressed: Vec<Cell>,
    /// The safe first cell of a board whose mines are laid already.
    pub start: Option<Cell>,
}

impl GameStatus {
    fn of(round: &Round, now: i64) -> Self {
        Self {
            state: match round.state() {
                State::Ready => GameState::Ready,
                State::Playing => GameState::Playing,
                State::Won => GameState::Won,
                State::Lost => GameState::Lost,
            },
            mines_left: round.mines_left(),
            safe_left: round.safe_left(),
            luck: round.record().setup.luck(),
            moves: round.moves_played(),
            elapsed: round.elapsed(now),
            frozen_for: if round.state().is_over() { 0 } else { round.frozen_for(round.time(now)) },
            paused: round.is_paused(),
            practice: round.is_practice(),
            tense: round.is_armed(),
            waiting: round.job().is_some(),
            minus_flags: round.options().minus_flags,
            by_computer: round.is_played_by_computer(),
            helped: round.is_assisted() || round.record().origin == Origin::CONTINUED,
            last_action: round.last_action(),
            pressed: round.pressed(),
            start: round.marked_start(),
        }
    }
}

mod imp {
    use super::*;

    #[derive(glib::Properties)]
    #[properties(wrapper_type = super::Game)]
    pub struct Game {
        #[property(name = "state", get, type = GameState, member = state, builder(GameState::Ready))]
        #[property(name = "mines-left", get, type = i64, member = mines_left)]
        #[property(name = "moves", get, type = u32, member = moves)]
        #[property(name = "elapsed", get, type = u32, member = elapsed, blurb = "Milliseconds, announced once a second")]
        #[property(name = "paused", get, type = bool, member = paused)]
        #[property(name = "practice", get, type = bool, member = practice)]
        #[property(name = "tense", get, type = bool, member = tense)]
        #[property(name = "waiting", get, type = bool, member = waiting)]
        pub(super) status: RefCell<GameStatus>,
        pub(super) round: RefCell<Round>,
        pub(super) shows_mines: std::cell::Cell<bool>,
        pub(super) hides_presses: std::cell::Cell<bool>,
        /// A position that is shown in place of the round's.
        pub(super) bare_position: RefCell<Option<Position>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Game {
        const NAME: &'static str = "FlagstoneGame";
        type Type = super::Game;

        fn new() -> Self {
            Self {
                status: RefCell::default(),
                shows_mines: false.into(),
                hides_presses: false.into(),
                bare_position: RefCell::default(),
                round: RefCell::new(NewBoard::Fresh(Setup::default()).round()),
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Game {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("changed").param_types([Changes::static_type()]).build()]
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
    /// What the board shows. A lost game keeps its other mines hidden, until they are asked for.
    pub fn position(&self) -> Ref<'_, Position> {
        if let Ok(bare) = Ref::filter_map(self.imp().bare_position.borrow(), Option::as_ref) {
            return bare;
        }
        Ref::map(self.round(), |round| match round.scene() {
            Some(scene) if !self.shows_mines() => scene,
            _ => round.position(),
        })
    }

    pub fn shows_mines(&self) -> bool {
        self.imp().shows_mines.get()
    }

    pub fn status(&self) -> Ref<'_, GameStatus> {
        self.imp().status.borrow()
    }

    pub fn id(&self) -> GameId {
        self.round().record().id
    }

    pub fn setup(&self) -> Setup {
        self.round().setup()
    }

    /// The daily board that it is on, even if it is played as practice.
    pub fn daily_board(&self) -> Option<DailyBoard> {
        DailyBoard::of(self.round().record())
    }

    /// The least and the most 3BV that the board was asked to have.
    pub fn bbbv_range(&self) -> Option<(u32, u32)> {
        self.round().record().board_options.bbbv
    }

    pub fn marks(&self) -> Marks {
        self.round().marks()
    }

    /// The cell that was opened first, once one was.
    pub fn opening(&self) -> Option<Cell> {
        self.round().record().start.filter(|&cell| self.position()[cell].is_open())
    }

    /// The mines that were hit in a game where mines only freeze, in order.
    pub fn struck(&self) -> Vec<Cell> {
        self.round().struck().to_vec()
    }

    /// The whole game, once it is over and has no more secrets.
    pub fn finished_record(&self) -> Option<Record> {
        if self.state().is_over() { Some(self.round().record().clone()) } else { None }
    }

    /// The handler runs whenever the position or the status has changed.
    pub fn connect_changed(&self, handler: impl Fn(&Self, &Changes) + 'static) {
        let handler =
            glib::closure_local!(move |game: Self, changes: &Changes| handler(&game, changes));
        self.connect_closure("changed", false, handler);
    }

    pub(super) fn round(&self) -> Ref<'_, Round> {
        self.imp().round.borrow()
    }

    /// Returns the round before.
    pub(super) fn load(&self, round: Round, shows_mines: bool) -> Round {
        let imp = self.imp();
        let before = imp.round.replace(round);
        imp.shows_mines.set(shows_mines);
        imp.hides_presses.set(false);
        imp.bare_position.take();
        self.announce(Changes::All);
        before
    }

    pub(super) fn set_shows_mines(&self, shows_mines: bool) {
        if self.imp().shows_mines.replace(shows_mines) != shows_mines {
            self.change(|round| {
                differences(round.scene().unwrap_or(round.position()), round.position())
            });
        }
    }

    /// It takes effect with the next change.
    pub(super) fn set_hides_presses(&self, hides_presses: bool) {
        self.imp().hides_presses.set(hides_presses);
    }

    /// Shows a position that belongs to no game, until another round is loaded.
    pub(super) fn show_bare_position(&self, position: Position) {
        let changes = differences(&self.position(), &position);
        if let Changes::All = changes {
            let setup = Setup::new(position.grid(), 0, Luck::Random).expect("no mines always fit");
            self.imp().round.replace(NewBoard::Fresh(setup).round());
        }
        self.imp().bare_position.replace(Some(position));
        self.announce(changes);
    }

    /// `apply` returns what it has changed.
    pub(super) fn change(&self, apply: impl FnOnce(&mut Round) -> Changes) {
        let changes = apply(&mut self.imp().round.borrow_mut());
        self.announce(changes);
    }

    fn current_status(&self) -> GameStatus {
        if let Some(position) = &*self.imp().bare_position.borrow() {
            let flags = position.tiles().iter().filter(|&&tile| tile == Tile::Flag).count();
            let mines_left = position.assumed_mines() as i64 - flags as i64;
            return GameStatus { mines_left, ..GameStatus::default() };
        }
        let mut status = GameStatus::of(&self.round(), clock::now());
        if self.imp().hides_presses.get() {
            status.pressed.clear();
        }
        status
    }

    /// Sets every property, and only then tells of those that changed, so that no handler sees
    /// them disagree.
    fn announce(&self, changes: Changes) {
        let new = self.current_status();
        let old = self.imp().status.replace(new.clone());
        let ticked = old.elapsed / 1000 != new.elapsed / 1000;
        if !changes.is_empty()
            || ticked
            || new != (GameStatus { elapsed: new.elapsed, ..old.clone() })
        {
            self.emit_by_name::<()>("changed", &[&changes]);
        }
        let properties = [
            ("state", old.state != new.state),
            ("mines-left", old.mines_left != new.mines_left),
            ("moves", old.moves != new.moves),
            ("elapsed", ticked || old.state != new.state),
            ("paused", old.paused != new.paused),
            ("practice", old.practice != new.practice),
            ("tense", old.tense != new.tense),
            ("waiting", old.waiting != new.waiting),
        ];
        for (name, changed) in properties {
            if changed || matches!(changes, Changes::All) {
                self.notify(name);
            }
        }
    }
}
