//! As little of a game as summaries and plots need. A long history's time goes on its columns.

use flagstone_engine::play::{GameId, Origin};
use flagstone_engine::replay::Figures;
use flagstone_engine::review::Cause;
use flagstone_engine::rules::Setup;
use rusqlite::Row;

use super::entry::{Categories, Entry, Outcome, read_origin};

pub const COLUMNS: &str = "id, category, started, outcome, ms, bbbv, practice, origin, cause";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brief {
    pub setup: Setup,
    /// In Unix milliseconds.
    pub started: i64,
    /// If it was practice, where its board came from.
    pub practice: Option<Origin>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Win),
    /// The cause is unknown until the game has been reviewed.
    Lost(Option<Cause>),
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub game: GameId,
    pub ms: u32,
    pub bbbv: usize,
}

impl Win {
    pub fn bbbv_per_second(self) -> Option<f64> {
        Figures { ms: self.ms, bbbv_solved: self.bbbv, ..Figures::default() }.bbbv_per_second()
    }
}

impl Brief {
    /// A win with no help.
    pub fn win(&self) -> Option<Win> {
        if let (Ending::Won(win), None) = (self.ending, self.practice) { Some(win) } else { None }
    }

    /// Such a win on a board that was not too easy.
    pub fn may_be_best(&self) -> bool {
        self.win().is_some_and(|win| win.bbbv >= self.setup.least_ranked_bbbv())
    }

    /// `None` for a row that this release cannot have written.
    pub(super) fn read(row: &Row, categories: &mut Categories) -> Option<Self> {
        let text = |column: usize| row.get_ref(column).ok()?.as_str().ok();
        let number = |column: usize| row.get_ref(column).ok()?.as_i64().ok();
        Some(Self {
            setup: categories.parse(text(1)?)?,
            started: number(2)?,
            practice: if number(6)? == 0 { None } else { Some(read_origin(text(7)?)?) },
            ending: match text(3)?.parse().ok()? {
                Outcome::Won => Ending::Won(Win {
                    game: text(0)?.parse().ok()?,
                    ms: number(4)?.try_into().ok()?,
                    bbbv: number(5)?.try_into().ok()?,
                }),
                Outcome::Lost => Ending::Lost(text(8).and_then(|name| name.parse().ok())),
                Outcome::Abandoned => Ending::Abandoned,
            },
        })
    }
}

impl From<&Entry> for Brief {
    fn from(entry: &Entry) -> Self {
        let Figures { ms, bbbv, .. } = entry.figures;
        let ending = match entry.outcome {
            Outcome::Won => Ending::Won(Win { game: entry.id, ms, bbbv }),
            Outcome::Lost => Ending::Lost(entry.cause),
            Outcome::Abandoned => Ending::Abandoned,
        };
        let practice = entry.practice.then_some(entry.origin);
        Self { setup: entry.setup, started: entry.started, practice, ending }
    }
}
