//! Starting a game: the one place where ids and seeds come from the system's randomness.

use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::rules::{Cell, Layout, Setup};
use flagstone_engine::share::{Challenge, Puzzle};
use jiff::civil::Date;

/// Which board to play.
#[derive(Clone, Debug)]
pub enum Deal {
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
    /// A date's challenge: practice, unless [`super::Library::deal`] finds that it counts.
    Daily(Date),
}

impl Deal {
    /// The board that a share code held.
    pub fn code(Puzzle { layout, start }: Puzzle) -> Self {
        Self::Board { layout, start, origin: Origin::Code }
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

/// [`playback::continued`](flagstone_engine::playback::continued), with a new id.
pub fn continued(round: &Round) -> Option<Round> {
    flagstone_engine::playback::continued(round, GameId(rand::random()))
}
