//! How few clicks clear a board whose mines are known. A left click, a flag and a chord cost one each.
//!
//! Only the set of numbers that are chorded matters. `chords` lists those worth a thought, `order`
//! and `plan` line them up, and `sweep` finds the best set. `docs/speed.md` has the method.

mod block;
mod chords;
mod lost;
mod order;
mod plan;
mod script;
mod sweep;
mod terrain;
mod zini;

pub use self::lost::{Fault, LostClick, LostClicks};

use self::chords::Chords;
use self::script::Script;
use self::sweep::Swept;
use self::terrain::Terrain;
use crate::play::{Device, Event, GameId, Input, Origin, Record};
use crate::rules::{Action, Board, Cell, Luck, Position, Setup};

/// A larger board is not swept: no proof would come of it.
const MAX_CELLS: usize = 20_000;
/// The milliseconds between two clicks of a solution's replay.
const BEAT: u32 = 400;

/// A way to clear a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub clicks: Vec<(Action, Cell)>,
    /// Whether there is no shorter one. If not, it is the best that was found within the budget.
    pub proven: bool,
}

/// The length of a [`Solution`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par {
    pub clicks: usize,
    pub proven: bool,
}

impl Solution {
    pub fn par(&self) -> Par {
        Par { clicks: self.clicks.len(), proven: self.proven }
    }

    /// The solution as a game, to be watched.
    pub fn record(&self, id: GameId, layout: &Board) -> Record {
        let setup = Setup::new(layout.grid(), layout.mine_count(), Luck::Random);
        let mut record = Record::new(id, setup.expect("it has a safe cell"), Origin::FILE, 0);
        let event = |(&(action, cell), beat)| {
            Event(beat * BEAT, Input::Act(Device::Computer, action, cell))
        };
        record.events = self.clicks.iter().zip(0..).map(event).collect();
        (record.board, record.start) = (Some(layout.clone()), self.clicks.first().map(|it| it.1));
        record
    }
}

impl Board {
    /// The fewest clicks that clear it, with flags and chords. It takes milliseconds on Expert, and
    /// seconds at most. [`fewest`] gives the clicks themselves.
    ///
    /// ```
    /// let board = flagstone_engine::Board::parse("...\n.*.\n...")?;
    /// let par = board.fewest_clicks();
    /// assert_eq!((board.bbbv(), par.clicks, par.proven), (8, 5, true));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    pub fn fewest_clicks(&self) -> Par {
        fewest(self).par()
    }
}

fn whole(layout: &Board) -> (Terrain<'_>, Position) {
    let covered = Position::blank(layout.grid(), layout.mine_count());
    (Terrain::new(layout, &covered), covered)
}

/// How many groups of touching numbers border no opening.
pub fn islands(layout: &Board) -> usize {
    whole(layout).0.islands()
}

/// The greedy estimate that efficiency players compare their clicks with.
pub fn zini(layout: &Board) -> usize {
    zini::greedy(&whole(layout).0).len()
}

/// The fewest clicks. They are never more than ZiNi.
pub fn fewest(layout: &Board) -> Solution {
    let (terrain, covered) = whole(layout);
    let swept = best_chords(&terrain, &covered);
    let played = swept.as_ref().map(|swept| Script::new(&terrain).play(&swept.chords));
    match (played, swept.is_some_and(|swept| swept.proven)) {
        (Some(clicks), true) => Solution { clicks, proven: true },
        (played, _) => {
            let greedy = zini::greedy(&terrain);
            let clicks = played.filter(|clicks| clicks.len() < greedy.len()).unwrap_or(greedy);
            Solution { clicks, proven: false }
        }
    }
}

fn best_chords(terrain: &Terrain, position: &Position) -> Option<Swept> {
    let grid = Some(position.grid()).filter(|grid| grid.cells() <= MAX_CELLS)?;
    Some(sweep::sweep(&plan::steps(&Chords::new(terrain, position), grid)?))
}
