//! The board of a race: its mines, and the cell that is opened for everyone.

use flagstone_engine::generate::{NoGuessError, grade};
use flagstone_engine::play::{
    BoardOptions, Device, Event, GameId, Input, OnMine, Origin, Record, Round, Stakes,
};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Setup, State};
use serde::{Deserialize, Serialize};

/// How many seeds are tried for a board that its opening does not clear.
const DRAWS: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseError {
    NoGuess(NoGuessError),
    /// The first click ends the game.
    NothingToRace,
    NeedsGuess,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Course {
    setup: Setup,
    layout: Board,
    start: Cell,
}

#[derive(Deserialize)]
struct Unchecked {
    setup: Setup,
    layout: Board,
    start: Cell,
}

impl TryFrom<Unchecked> for Course {
    type Error = &'static str;

    fn try_from(Unchecked { setup, layout, start }: Unchecked) -> Result<Self, Self::Error> {
        Self::new(setup, layout, start).map_err(|_| "this board cannot be raced")
    }
}

impl Course {
    pub(crate) fn new(setup: Setup, layout: Board, start: Cell) -> Result<Self, CourseError> {
        // Some luck rules would move the mines, and then it would not be the same board.
        let luck = if setup.luck().moves_mines() { Luck::Random } else { setup.luck() };
        // It names no difficulty, which the protocol has no word for.
        let course = Self { setup: setup.with_luck(luck), layout, start };
        let opened = Round::new(course.record(GameId(0), &[]));
        let sound = opened.is_ok_and(|it| it.state() == State::Playing && it.struck().is_empty());
        sound.then_some(course).ok_or(CourseError::NothingToRace)
    }

    /// The no-guess board that a seed gives for a first click in the centre.
    pub fn lay(setup: Setup, seed: u64) -> Result<Self, CourseError> {
        let (setup, start) = (setup.with_logic(setup.logic()), setup.grid().centre());
        for draw in 0..DRAWS {
            let layout = BoardOptions::default()
                .lay(setup, start, seed.wrapping_add(draw))
                .map_err(CourseError::NoGuess)?;
            if let Ok(course) = Self::new(setup, layout, start) {
                return Ok(course);
            }
        }
        Err(CourseError::NothingToRace)
    }

    /// The board of a game that has not begun: its own mines if it has them, which must need no
    /// guess, and otherwise those of its seed.
    pub fn of(record: &Record) -> Result<Self, CourseError> {
        let Some(layout) = &record.board else {
            return Self::lay(record.setup, record.seed);
        };
        let start = record.start.filter(|&start| grade(layout, start).is_some());
        let start = start.ok_or(CourseError::NeedsGuess)?;
        Self::new(record.setup.with_luck(Luck::NoGuess), layout.clone(), start)
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// A player's game: the opening at time 0, and then their moves. `None` if those do not fit.
    pub fn round(&self, moves: &[Event]) -> Option<Round> {
        Round::new(self.record(GameId(rand::random()), moves)).ok()
    }

    /// A game with nothing but the opening.
    pub fn opened(&self) -> Round {
        self.round(&[]).expect("a course is checked when it is made")
    }

    /// A covered board that takes no input, to look at until the start.
    pub fn covered(setup: Setup) -> Round {
        let record = Record::new(GameId(rand::random()), setup, ORIGIN, 0);
        Round::new(record).expect("a new record is sound")
    }

    fn record(&self, id: GameId, moves: &[Event]) -> Record {
        let mut record = Record::new(id, self.setup, ORIGIN, 0);
        (record.board, record.start) = (Some(self.layout.clone()), Some(self.start));
        let opening = Event(0, Input::Act(Device::Keyboard, Action::Reveal, self.start));
        (record.on_mine, record.events) = (OnMine::Freeze, [&[opening], moves].concat());
        record
    }
}

/// The origin of a game that is run against others or a ghost.
pub const ORIGIN: Origin = Origin::new("race", Stakes::Competitive).unwrap();
