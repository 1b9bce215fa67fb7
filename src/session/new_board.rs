//! The records of new games, whose ids and seeds come from the system's randomness.

use flagstone_engine::generate::Rule;
use flagstone_engine::play::{BoardOptions, GameId, Origin, Record, Round};
use flagstone_engine::rules::{Level, Luck, Setup, Shape};
use flagstone_engine::share::LaidBoard;

/// Which board to play.
#[derive(Clone, Debug)]
pub enum NewBoard {
    Fresh(Setup),
    Seeded(Setup, u64),
    /// The mines of an earlier game.
    Retry(Box<Record>),
    /// Mines that are given, and where they came from.
    Laid(LaidBoard, Origin),
}

/// What the command line says of new boards, in place of the preferences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardOverrides {
    pub rule: Option<Rule>,
    /// The least and the most 3BV.
    pub bbbv: Option<(u32, u32)>,
}

pub fn new_game_id() -> GameId {
    GameId(rand::random())
}

impl NewBoard {
    /// Its kind, if its mines are still to be laid.
    pub fn unlaid(&self) -> Option<Setup> {
        match *self {
            Self::Fresh(setup) | Self::Seeded(setup, _) => Some(setup),
            Self::Retry(_) | Self::Laid(..) => None,
        }
    }

    pub fn round(self) -> Round {
        Round::new(self.record(BoardOverrides::default())).expect("a new record is sound")
    }

    /// The overrides apply only to mines that are still to be laid.
    pub fn record(self, overrides: BoardOverrides) -> Record {
        let id = new_game_id();
        let mut record = match self {
            Self::Fresh(setup) => Record::new(id, setup, Origin::FRESH, rand::random()),
            Self::Seeded(setup, seed) => Record::new(id, setup, Origin::SEED, seed),
            Self::Retry(earlier) => return earlier.retry(id),
            Self::Laid(laid, origin) => {
                let mut record = Record::new(id, laid.setup(), origin, rand::random());
                record.board = Some(laid.board);
                record.start = laid.start;
                return record;
            }
        };
        // A board that needs no guess always has an opening.
        let rule = match record.setup.luck() {
            Luck::NoGuess => Rule::Opening,
            _ => overrides.rule.unwrap_or_default(),
        };
        record.board_options = BoardOptions { rule, bbbv: overrides.bbbv };
        // A board that was picked for its 3BV cannot rank.
        if overrides.bbbv.is_some() {
            record.origin = Origin::SEED;
        }
        record
    }
}

/// The preset that differs from a board in its grid or its level. It has no chosen difficulty.
pub fn preset(from: Setup, shape: Option<Shape>, level: Option<Level>) -> Setup {
    let level = level.or(from.level()).unwrap_or_default();
    Setup::preset(shape.unwrap_or(from.grid().shape()), level, from.luck())
}
