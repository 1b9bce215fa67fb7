//! Starting a game: the one place where ids and seeds come from the system's randomness.

use flagstone_engine::play::{GameId, Origin, Record, Round};
use flagstone_engine::rules::{Cell, Layout, Luck, Setup};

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
}

impl Deal {
    pub fn round(self) -> Round {
        let id = GameId(rand::random());
        let record = match self {
            Self::Fresh(setup) => Record::new(id, setup, Origin::Fresh, rand::random()),
            Self::Seeded(setup, seed) => Record::new(id, setup, Origin::Seed, seed),
            Self::Retry(earlier) => earlier.retry(id),
            Self::Board { layout, start, origin } => {
                let setup = Setup::new(layout.grid(), layout.mines(), Luck::Random)
                    .expect("readers refuse a board with no safe cell");
                let mut record = Record::new(id, setup, origin, rand::random());
                (record.layout, record.start) = (Some(layout), start);
                record
            }
        };
        Round::new(record).expect("a new record is sound")
    }
}

/// A lost game without its last move, as a new game. It replays every move, so it can be slow.
pub fn continued(lost: &Round) -> Option<Round> {
    Round::new(lost.before_loss()?.0.record().continued(GameId(rand::random()))).ok()
}
