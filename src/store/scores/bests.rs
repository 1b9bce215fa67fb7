//! The player's fastest win on each board. It may be in no high score table: it can come from
//! their archive, or its table can have been cleared.

use std::collections::BTreeMap;

use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;

use super::tables::Tables;
use crate::store::error::Result;
use crate::store::history::History;
use crate::store::history::columns::{Categories, parse_column};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    pub game: GameId,
    pub ms: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bests(BTreeMap<Setup, Best>);

impl Bests {
    pub fn get(&self, setup: Setup) -> Option<Best> {
        self.0.get(&setup).copied()
    }

    /// The boards on which the player has won.
    pub fn boards(&self) -> impl Iterator<Item = Setup> {
        self.0.keys().copied()
    }

    /// Takes in the tables' scores, since a score can outlive its game.
    pub fn add_tables(&mut self, tables: &Tables) {
        for (setup, scores) in tables.iter() {
            if let Some(score) = scores.first() {
                self.add(setup, Best { game: score.game, ms: score.ms });
            }
        }
    }

    /// Of equal times, the one that was added first stays.
    fn add(&mut self, setup: Setup, win: Best) {
        let best = self.0.entry(setup).or_insert(win);
        if win.ms < best.ms {
            *best = win;
        }
    }

    /// Counts the wins that the statistics count for a best time: those with no help, on a board
    /// that was not too easy.
    pub(super) fn read(history: &mut History) -> Result<Self> {
        let mut query = history.connection()?.prepare(
            "SELECT category, bbbv, id, ms FROM games
             WHERE outcome = 'won' AND NOT practice ORDER BY rowid",
        )?;
        let mut bests = Self::default();
        let mut categories = Categories::default();
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let Some(setup) = categories.parse(row.get_ref(0)?.as_str()?) else { continue };
            if row.get::<_, usize>(1)? >= setup.min_ranked_bbbv() {
                let game = parse_column(row, 2)?;
                bests.add(setup, Best { game, ms: row.get(3)? });
            }
        }
        Ok(bests)
    }
}
