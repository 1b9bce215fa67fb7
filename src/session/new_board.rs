//! Starting a game: the one place where ids and seeds come from the system's randomness.

use flagstone_engine::generate::Spare;
use flagstone_engine::play::{Deal, GameId, Origin, Record, Round};
use flagstone_engine::rules::{Cell, Layout, Level, Luck, Setup, Shape};
use flagstone_engine::share::{Challenge, Puzzle};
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
        layout: Layout,
        start: Option<Cell>,
        origin: Origin,
    },
    /// A date's challenge: practice, unless the session finds that it counts.
    Daily(Date),
    Lesson(Lesson),
    /// A board that a script plays.
    Piped(Box<Self>),
    /// One whose mines are still to be laid, and then as the player wishes.
    Wished(Box<Self>, Wishes),
}

/// What the preferences decide of a board, unless it is given here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    pub rule: Option<Spare>,
    pub bbbv: Option<(u32, u32)>,
}

impl NewBoard {
    /// The board that a share code held.
    pub fn code(Puzzle { layout, start }: Puzzle) -> Self {
        Self::Board { layout, start, origin: Origin::Code }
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
            Self::Fresh(setup) => Record::new(id, setup, Origin::Fresh, rand::random()),
            Self::Seeded(setup, seed) => Record::new(id, setup, Origin::Seed, seed),
            Self::Retry(earlier) => earlier.retry(id),
            Self::Lesson(lesson) => lesson.record(id),
            Self::Piped(board) => {
                let mut record = board.record();
                record.origin = Origin::Piped;
                record
            }
            Self::Wished(board, Wishes { rule, bbbv }) => {
                let mut record = board.record();
                let rule =
                    rule.filter(|_| record.setup.luck() != Luck::NoGuess).unwrap_or_default();
                record.deal = Deal { rule, bbbv };
                if bbbv.is_some() {
                    record.origin = Origin::Seed;
                }
                record
            }
            Self::Board { layout, start, origin } => {
                let puzzle = Puzzle { layout, start };
                let mut record = Record::new(id, puzzle.setup(), origin, rand::random());
                (record.layout, record.start) = (Some(puzzle.layout), start);
                record
            }
            Self::Daily(date) => {
                let challenge = Challenge::of(date);
                let Puzzle { layout, start } = challenge.puzzle();
                let mut record = Record::new(id, challenge.setup, Origin::Retry, rand::random());
                (record.layout, record.start, record.daily) = (Some(layout), start, Some(date));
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
