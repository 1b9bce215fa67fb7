//! Every finished or abandoned game, in SQLite.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::rules::{Setup, State};
use flate2::{Compression, write::GzEncoder};
use rusqlite::{Connection, TransactionBehavior, params};

use super::scores::{PLACES, Score, marks_from_bits, marks_to_bits};
use crate::text::gettext;

/// Step N takes the schema from version N to N + 1. Released steps never change.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

/// A game that has ended or been given up, with what its record does not say.
pub struct Finished {
    pub round: Round,
    pub bbbv: usize,
    pub ended: i64,
    pub name: String,
}

impl Finished {
    pub fn new(round: Round, ended: i64, name: String) -> Self {
        let bbbv = round.record().layout.as_ref().map_or(0, |layout| layout.bbbv());
        Self { round, bbbv, ended, name }
    }

    /// The game's entry for the high scores, if it may have one.
    pub fn score(&self) -> Option<Score> {
        let round = &self.round;
        let ranked = round.state() == State::Won
            && round.may_rank()
            && self.bbbv >= round.setup().least_ranked_bbbv();
        ranked.then(|| Score {
            game: round.record().id,
            ms: round.duration(),
            date: self.ended,
            name: self.name.clone(),
            marks: round.marks(),
        })
    }
}

/// The database, opened when it is first needed so that it costs nothing at start-up.
pub struct History {
    path: PathBuf,
    connection: Option<Connection>,
}

impl History {
    pub fn new(path: PathBuf) -> Self {
        Self { path, connection: None }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Stores a game. Storing it again changes nothing.
    pub fn add(&mut self, game: &Finished) -> Result<()> {
        let (round, record) = (&game.round, game.round.record());
        let outcome = match round.state() {
            State::Won => "won",
            State::Lost => "lost",
            State::Ready | State::Playing => "abandoned",
        };
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&record.to_json())?;
        let id = record.id.to_string();

        let transaction =
            self.connection()?.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute(
            "INSERT INTO games (id, category, started, ended, outcome, ms, bbbv, practice, ranked, marks, name, origin, daily)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            params![
                id,
                record.setup.to_string(),
                record.started.unwrap_or(game.ended),
                game.ended,
                outcome,
                round.duration(),
                game.bbbv,
                round.is_practice(),
                game.score().is_some(),
                marks_to_bits(round.marks()),
                game.name,serde_json::to_value(record.origin)?.as_str(), record.daily.map(|date| date.to_string()),
            ],
        )?;
        transaction.execute(
            "INSERT INTO records (game, record) VALUES (?, ?) ON CONFLICT DO NOTHING",
            params![id, packed.finish()?],
        )?;
        Ok(transaction.commit()?)
    }

    pub fn contains(&mut self, game: GameId) -> Result<bool> {
        Ok(self
            .connection()?
            .prepare("SELECT 1 FROM games WHERE id = ?")?
            .exists([game.to_string()])?)
    }

    /// Each category's best ranked wins.
    pub fn best(&mut self) -> Result<Vec<(String, Score)>> {
        let mut query = self.connection()?.prepare(
            "SELECT best.category, id, ms, ended, name, marks
             FROM (SELECT DISTINCT category FROM games WHERE ranked) AS known
             JOIN games AS best ON best.rowid IN (
                 SELECT rowid FROM games WHERE ranked AND category = known.category
                 ORDER BY ms, ended LIMIT ?)",
        )?;
        let rows = query.query_and_then([PLACES], |row| {
            let (game, marks) = (row.get::<_, String>(1)?.parse()?, marks_from_bits(row.get(5)?));
            Ok((
                row.get(0)?,
                Score { game, ms: row.get(2)?, date: row.get(3)?, name: row.get(4)?, marks },
            ))
        })?;
        rows.collect()
    }

    /// Those of these games that are stored but have lost their rank.
    pub fn unranked(&mut self, games: &[GameId]) -> Result<Vec<GameId>> {
        let mut query =
            self.connection()?.prepare("SELECT 1 FROM games WHERE id = ? AND NOT ranked")?;
        let mut found = Vec::new();
        for &game in games {
            found.extend(query.exists([game.to_string()])?.then_some(game));
        }
        Ok(found)
    }

    pub fn unrank(&mut self, category: Setup) -> Result<()> {
        let sql = "UPDATE games SET ranked = 0 WHERE ranked AND category = ?";
        self.connection()?.execute(sql, [category.to_string()])?;
        Ok(())
    }

    pub fn rename(&mut self, game: GameId, name: &str) -> Result<()> {
        self.connection()?
            .execute("UPDATE games SET name = ? WHERE id = ?", [name, &game.to_string()])?;
        Ok(())
    }

    pub(super) fn connection(&mut self) -> Result<&mut Connection> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.open()?,
        };
        Ok(self.connection.insert(connection))
    }

    fn open(&self) -> Result<Connection> {
        if let Some(folder) = self.path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut connection = Connection::open(&self.path)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        let version = |db: &Connection| {
            db.pragma_query_value(None, "user_version", |row| row.get::<_, usize>(0))
        };
        if version(&connection)? != MIGRATIONS.len() {
            // Read again under the write lock: another copy may be upgrading too.
            let upgrade = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let Some(steps) = MIGRATIONS.get(version(&upgrade)?..) else {
                bail!(gettext("it was written by a newer release of Flagstone"));
            };
            steps.iter().try_for_each(|step| upgrade.execute_batch(step))?;
            upgrade.pragma_update(None, "user_version", MIGRATIONS.len())?;
            upgrade.commit()?;
        }
        Ok(connection)
    }
}
