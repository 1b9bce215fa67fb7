//! As little of a game as summaries and plots need. Each column adds to the time that a long
//! history takes to read.

use flagstone_coach::review::Cause;
use flagstone_engine::play::{GameId, Marks, Origin};
use flagstone_engine::rules::Setup;
use rusqlite::Row;

use super::client::Client;
use super::columns::{Categories, Outcome, read_bits, read_origin};

/// The columns, in the order in which [`GameSummary::read`] takes them.
pub const COLUMNS: &str = "id, category, started, outcome, ms, bbbv, practice, origin, cause, marks, \
    bbbv_solved, left_clicks + right_clicks + double_clicks";

/// A new board that is left sooner than this, with less than half of it solved, is a restart.
const RESTART_MS: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSummary {
    pub setup: Setup,
    /// In Unix milliseconds.
    pub started: i64,
    pub origin: Origin,
    pub practice: bool,
    pub marks: Marks,
    pub client: Client,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Win),
    /// The cause is unknown until the game has been reviewed.
    Lost(Option<Cause>),
    Abandoned,
    Restarted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub game: GameId,
    pub ms: u32,
    pub bbbv: usize,
    pub clicks: u32,
}

impl Win {
    pub fn bbbv_per_second(self) -> Option<f64> {
        (self.ms > 0).then(|| self.bbbv as f64 * 1000.0 / f64::from(self.ms))
    }

    pub fn efficiency(self) -> Option<f64> {
        (self.clicks > 0).then(|| self.bbbv as f64 / f64::from(self.clicks))
    }
}

impl Ending {
    /// The ending of a game that was left unfinished.
    pub(super) fn unfinished(origin: Origin, ms: u32, solved: usize, bbbv: usize) -> Self {
        let is_restart = origin == Origin::FRESH && ms < RESTART_MS && 2 * solved < bbbv;
        if is_restart { Self::Restarted } else { Self::Abandoned }
    }
}

impl GameSummary {
    /// A win of the player's with no help, here or in another program.
    pub fn win(&self) -> Option<Win> {
        match self.ending {
            Ending::Won(win) if !self.practice => Some(win),
            _ => None,
        }
    }

    /// Whether it is a win with no help, on a board that was not too easy.
    pub fn may_be_best(&self) -> bool {
        self.win().is_some_and(|win| win.bbbv >= self.setup.min_ranked_bbbv())
    }

    /// Returns `None` for a row that this release cannot have written.
    pub(super) fn read(row: &Row, categories: &mut Categories) -> Option<Self> {
        let text = |column: usize| row.get_ref(column).ok()?.as_str().ok();
        let number = |column: usize| row.get_ref(column).ok()?.as_i64().ok();
        let count = |column| u32::try_from(number(column)?).ok();
        let setup = categories.parse(text(1)?)?;
        let origin = read_origin(text(7)?)?;
        let (marks, client) = read_bits(count(9)?, origin, setup);
        let ending = match text(3)?.parse().ok()? {
            Outcome::Won => Ending::Won(Win {
                game: text(0)?.parse().ok()?,
                ms: count(4)?,
                bbbv: count(5)? as usize,
                clicks: count(11)?,
            }),
            Outcome::Lost => Ending::Lost(text(8).and_then(|name| name.parse().ok())),
            Outcome::Abandoned => {
                Ending::unfinished(origin, count(4)?, count(10)? as usize, count(5)? as usize)
            }
        };
        Some(Self {
            setup,
            started: number(2)?,
            origin,
            practice: number(6)? != 0,
            marks,
            client,
            ending,
        })
    }
}
