//! The high scores, which are kept both in GSettings and in the history.

pub mod bests;
pub mod other;
pub mod tables;

use std::collections::BTreeMap;

use flagstone_engine::play::GameId;
use flagstone_engine::rules::Setup;

use self::bests::Bests;
use self::other::{OtherScore, OtherTable};
use self::tables::Tables;
use crate::store::Store;
use crate::store::history::History;
use crate::store::history::score::HighScore;

/// Where a finished game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// A place in its table, from 1.
    Rank(usize),
    /// A ranked win, slower than the whole table.
    Outside,
    /// A win on a board too simple to rank.
    TooEasy { bbbv: usize },
    /// A loss, an abandoned game or practice.
    Unranked,
}

pub struct HighScores<'a>(pub(super) &'a Store);

impl HighScores<'_> {
    pub(super) async fn enter(&self, category: Setup, score: HighScore) -> Placing {
        let game = score.game;
        let mut tables = self.merged().await;
        tables.insert(&category.to_string(), score);
        tables.write(&self.0.settings);
        let place = tables.table(category).iter().position(|score| score.game == game);
        place.map_or(Placing::Outside, |index| Placing::Rank(index + 1))
    }

    /// The tables in GSettings, corrected by the history: it has the wins and the clearings of
    /// other copies, and of those that could not reach GSettings.
    pub async fn merged(&self) -> Tables {
        let listed: Vec<GameId> =
            Tables::read(&self.0.settings).scores_mut().map(|score| score.game).collect();
        let corrections = self.0.saving.run(move |archiver| {
            let read = |history: &mut History| Ok((history.unranked(&listed)?, history.best()?));
            archiver.read_history(read)
        });
        let (unranked, best) = corrections.await.ok().flatten().unwrap_or_default();
        let mut tables = Tables::read(&self.0.settings);
        tables.remove(&unranked);
        for (category, score) in best {
            tables.insert(&category, score);
        }
        tables
    }

    /// The player's fastest win on each board, whether or not a table has it.
    pub async fn bests(&self) -> Bests {
        let stored = self.0.saving.run(|archiver| archiver.read_history(Bests::read));
        let mut bests = stored.await.ok().flatten().unwrap_or_default();
        bests.add_tables(&self.merged().await);
        bests
    }

    pub(super) fn remove(&self, games: &[GameId]) {
        let mut tables = Tables::read(&self.0.settings);
        tables.remove(games);
        tables.write(&self.0.settings);
    }

    /// How many scores the tables in GSettings hold.
    pub fn count(&self) -> usize {
        Tables::read(&self.0.settings).scores_mut().count()
    }

    /// Empties a table. Its games stay in the history, unranked.
    pub fn clear(&self, category: Setup) {
        self.0
            .saving
            .send(move |archiver| archiver.with_history(|history| history.unrank(category)));
        let tables = Tables::read(&self.0.settings);
        let games: Vec<GameId> = tables.table(category).iter().map(|score| score.game).collect();
        self.remove(&games);
    }

    pub fn rename(&self, game: GameId, name: String) {
        let mut tables = Tables::read(&self.0.settings);
        for score in tables.scores_mut().filter(|score| score.game == game) {
            score.name.clone_from(&name);
        }
        tables.write(&self.0.settings);
        self.0
            .saving
            .send(move |archiver| archiver.with_history(|history| history.rename(game, &name)));
    }

    /// The best of each table that was imported from another game, fastest first.
    pub async fn others(&self) -> BTreeMap<OtherTable, Vec<OtherScore>> {
        let best = self
            .0
            .saving
            .run(|archiver| archiver.read_history(|history| other::best(history.connection()?)));
        let mut tables = BTreeMap::<OtherTable, Vec<OtherScore>>::new();
        for score in best.await.ok().flatten().unwrap_or_default() {
            tables.entry(score.table).or_default().push(score);
        }
        tables
    }

    pub fn clear_other(&self, table: OtherTable) {
        self.0.saving.send(move |archiver| {
            archiver.with_history(|history| history.write(|db| other::clear(db, table)))
        });
    }
}
