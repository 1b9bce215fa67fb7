//! Starting a game: the one place where ids and seeds come from the system's randomness.

use flagstone_coach::daily::Challenge;
use flagstone_engine::generate::Rule;
use flagstone_engine::play::{BoardOptions, GameId, Origin, Record, Round};
use flagstone_engine::rules::{Board, Cell, Level, Luck, Setup, Shape};
use flagstone_engine::share::LaidBoard;
use jiff::civil::Date;

use super::Lesson;

/// Which board to play.
#[derive(Clone, Debug)]
pub enum NewBoard {
    Fresh(Setup),
    Seeded(Setup, u64),
    /// The mines of an earlier game.
    Retry(Box<Record>),
    /// Given mines, and perhaps the cell to begin with.
    Board {
        layout: Board,
        start: Option<Cell>,
        origin: Origin,
    },
    /// A date's challenge: practice, unless the session finds that it counts.
    Daily(Date),
    Lesson(Lesson),
    /// A board that a script plays.
    Piped(Box<Self>),
    /// One whose mines are still to be laid, and then as the player wishes.
    Wished(Box<Self>, BoardOverrides),
}

/// What the preferences decide of a board, unless it is given here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardOverrides {
    pub rule: Option<Rule>,
    pub bbbv: Option<(u32, u32)>,
}

impl NewBoard {
    /// The board that a share code held.
    pub fn code(LaidBoard { board: layout, start }: LaidBoard) -> Self {
        Self::Board { layout, start, origin: Origin::CODE }
    }

    /// Its kind, if its mines are still to be laid.
    pub fn unlaid(&self) -> Option<Setup> {
        if let Self::Fresh(setup) | Self::Seeded(setup, _) = *self { Some(setup) } else { None }
    }

    pub fn round(self) -> Round {
        Round::new(self.record()).expect("a new record is sound")
    }

    pub(super) fn record(self) -> Record {
        let id = GameId(rand::random());
        match self {
            Self::Fresh(setup) => Record::new(id, setup, Origin::FRESH, rand::random()),
            Self::Seeded(setup, seed) => Record::new(id, setup, Origin::SEED, seed),
            Self::Retry(earlier) => earlier.retry(id),
            Self::Lesson(lesson) => lesson.record(id),
            Self::Piped(board) => {
                let mut record = board.record();
                record.origin = crate::session::PIPED;
                record
            }
            Self::Wished(board, BoardOverrides { rule, bbbv }) => {
                let mut record = board.record();
                let rule =
                    rule.filter(|_| record.setup.luck() != Luck::NoGuess).unwrap_or_default();
                record.board_options = BoardOptions { rule, bbbv };
                if bbbv.is_some() {
                    record.origin = Origin::SEED;
                }
                record
            }
            Self::Board { layout, start, origin } => {
                let puzzle = LaidBoard { board: layout, start };
                let mut record = Record::new(id, puzzle.setup(), origin, rand::random());
                (record.board, record.start) = (Some(puzzle.board), start);
                record
            }
            Self::Daily(date) => {
                let challenge = Challenge::of(date);
                let LaidBoard { board: layout, start } = challenge.puzzle();
                let mut record = Record::new(id, challenge.setup, Origin::RETRY, rand::random());
                (record.board, record.start, record.set_for) = (Some(layout), start, Some(date));
                record
            }
        }
    }
}

/// The preset that differs from a board in its grid or its level. It has no chosen difficulty.
pub fn preset(from: Setup, shape: Option<Shape>, level: Option<Level>) -> Setup {
    let level = level.or(from.level()).unwrap_or_default();
    Setup::preset(shape.unwrap_or(from.grid().shape()), level, from.luck())
}
