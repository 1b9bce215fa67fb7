//! The board of a race: its mines, and the cell that is opened for everyone.

use flagstone_engine::generate::{NoGuessError, grade};
use flagstone_engine::play::{
    BoardOptions, Device, Event, GameId, Input, OnMine, Origin, Record, Round, Stakes,
};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Setup, State};
use serde::{Deserialize, Serialize};

/// The origin of a game that is run against others or a ghost.
pub const ORIGIN: Origin = Origin::new("race", Stakes::Competitive).unwrap();

/// How many seeds are tried for a board that its opening does not clear.
const MAX_DRAWS: u64 = 30;

/// Why a board cannot be raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseError {
    /// No board that needs no guess was found.
    NoGuess(NoGuessError),
    /// The first click ends the game.
    NothingToRace,
    /// The given board has no start from which logic clears it.
    NeedsGuess,
    /// The board has too many cells for the computer to play.
    TooLarge,
}

/// The board of a race, which is known to leave something to do once its start is opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedCourse")]
pub struct Course {
    setup: Setup,
    #[serde(rename = "layout")]
    board: Board,
    start: Cell,
}

/// A course as it comes from the network.
#[derive(Deserialize)]
struct UncheckedCourse {
    setup: Setup,
    #[serde(rename = "layout")]
    board: Board,
    start: Cell,
}

impl TryFrom<UncheckedCourse> for Course {
    type Error = &'static str;

    fn try_from(
        UncheckedCourse { setup, board, start }: UncheckedCourse,
    ) -> Result<Self, Self::Error> {
        Self::new(setup, board, start).map_err(|_| "this board cannot be raced")
    }
}

impl Course {
    pub(crate) fn new(setup: Setup, board: Board, start: Cell) -> Result<Self, CourseError> {
        // Some luck rules would move the mines, and then it would not be the same board.
        let luck = if setup.luck().moves_mines() { Luck::Random } else { setup.luck() };
        // `with_luck` also drops the difficulty, which the protocol has no word for.
        let course = Self { setup: setup.with_luck(luck), board, start };
        match Round::new(course.record(GameId(0), &[])) {
            Ok(round) if round.state() == State::Playing && round.struck().is_empty() => Ok(course),
            _ => Err(CourseError::NothingToRace),
        }
    }

    /// The no-guess board that a seed gives for a first click in the centre.
    pub fn generate(setup: Setup, seed: u64) -> Result<Self, CourseError> {
        let setup = setup.with_logic(setup.logic());
        let start = setup.grid().centre();
        for draw in 0..MAX_DRAWS {
            let board = BoardOptions::default()
                .lay(setup, start, seed.wrapping_add(draw))
                .map_err(CourseError::NoGuess)?;
            if let Ok(course) = Self::new(setup, board, start) {
                return Ok(course);
            }
        }
        Err(CourseError::NothingToRace)
    }

    /// The board of a game that has not begun: its own mines if it has them, which must need no
    /// guess, and otherwise those of its seed.
    pub fn of(record: &Record) -> Result<Self, CourseError> {
        let Some(board) = &record.board else {
            return Self::generate(record.setup, record.seed);
        };
        let start = record.start.ok_or(CourseError::NeedsGuess)?;
        if grade(board, start).is_none() {
            return Err(CourseError::NeedsGuess);
        }
        Self::new(record.setup.with_luck(Luck::NoGuess), board.clone(), start)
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
        record.board = Some(self.board.clone());
        record.start = Some(self.start);
        record.on_mine = OnMine::Freeze;
        record.events.push(Event(0, Input::Act(Device::Keyboard, Action::Reveal, self.start)));
        record.events.extend_from_slice(moves);
        record
    }
}
