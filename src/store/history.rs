//! Every finished or abandoned game, in SQLite.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use flagstone_engine::play::{GameId, Record};
use flagstone_engine::rules::Setup;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use futures_channel::mpsc;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior};

use super::entry::{Detail, Entry, Reader};
use super::scores::{PLACES, Score, marks_from_bits};
use super::trouble::{Trouble, set_aside};
use crate::i18n::gettext;

/// Step N takes the schema from version N to N + 1. Released steps never change.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

/// As for a journal: about a hundred hours of pointer motion.
const MAX_RECORD_BYTES: u64 = 512 << 20;

/// The database. It is open only during a job, so it costs nothing at start-up, and each job
/// finds whatever another copy has since done to the file.
pub struct History {
    path: PathBuf,
    troubles: mpsc::UnboundedSender<Trouble>,
    connection: Option<Connection>,
}

impl History {
    pub fn new(path: PathBuf, troubles: mpsc::UnboundedSender<Trouble>) -> Self {
        Self { path, troubles, connection: None }
    }

    /// The same database, for another thread.
    pub fn another(&self) -> Self {
        Self::new(self.path.clone(), self.troubles.clone())
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn tell(&self, trouble: Trouble) {
        let _ = self.troubles.unbounded_send(trouble);
    }

    /// Runs a job. If it finds the database damaged, that is set aside for a new one.
    pub fn attempt<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let found = self.path.metadata().map(|data| data.ino()).ok();
        let result = job(self);
        self.connection = None;
        result.map_err(|error| {
            match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                    if let Ok(Some(aside)) = self.set_aside(found) {
                        self.tell(Trouble::DamagedHistory(aside));
                    }
                    anyhow!(gettext("it is damaged"))
                }
                _ => worded(error),
            }
        })
    }

    /// [`Self::attempt`], and once more if that has set a damaged database aside.
    pub fn insist<T>(&mut self, job: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let existed = self.exists();
        self.attempt(&job).or_else(|error| match existed && !self.exists() {
            true => self.attempt(job),
            false => Err(error),
        })
    }

    /// Several copies may meet the same damage; only the first moves the file.
    fn set_aside(&self, damaged: Option<u64>) -> std::io::Result<Option<PathBuf>> {
        let folder = File::open(self.path.parent().unwrap_or(&self.path))?;
        folder.lock()?;
        (Some(self.path.metadata()?.ino()) == damaged).then(|| set_aside(&self.path)).transpose()
    }

    /// Stores a game, and tells whether it was new.
    pub fn add(&mut self, entry: &Entry, record: &Record) -> Result<bool> {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&record.to_json())?;
        let packed = packed.finish()?;
        self.write(|db| entry.insert(db, Some(&packed)))
    }

    /// Whether the player's own game is stored.
    pub fn contains(&mut self, game: GameId) -> Result<bool> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND origin <> 'imported'";
        Ok(self.connection()?.prepare(sql)?.exists([game.to_string()])?)
    }

    pub fn record(&mut self, game: GameId) -> Result<Option<Record>> {
        let sql = "SELECT record FROM records WHERE game = ?";
        let packed: Option<Vec<u8>> =
            self.connection()?.query_row(sql, [game.to_string()], |row| row.get(0)).optional()?;
        packed.map(|packed| Ok(Record::from_json(&unpack(&packed)?)?)).transpose()
    }

    /// Every game, from the first begun. One pass over the table is quicker than any index.
    pub fn entries(&mut self, detail: Detail) -> Result<Vec<Entry>> {
        let (mut second, db) = (self.another(), self.connection()?);
        let last: Option<i64> =
            db.query_row("SELECT max(rowid) FROM games", [], |row| row.get(0))?;
        let middle = last.unwrap_or(0) / 2;
        // Reading is all computation, so a second connection takes the later half.
        let (earlier, later) = std::thread::scope(|scope| {
            let later = scope
                .spawn(move || read_entries(second.connection()?, detail, middle + 1..=i64::MAX));
            (
                read_entries(db, detail, i64::MIN..=middle),
                later.join().expect("reading does not panic"),
            )
        });
        let mut entries = earlier?;
        entries.extend(later?);
        entries.sort_by_key(|entry| entry.started);
        Ok(entries)
    }

    pub fn delete(&mut self, games: &[GameId]) -> Result<()> {
        self.write(|db| {
            let mut delete = db.prepare("DELETE FROM games WHERE id = ?")?;
            games.iter().try_for_each(|game| Ok(delete.execute([game.to_string()]).map(drop)?))
        })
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
        query.query_and_then([PLACES], read_score)?.collect()
    }

    /// Those of these games that are stored but have lost their rank.
    pub fn unranked(&mut self, games: &[GameId]) -> Result<Vec<GameId>> {
        let sql = "SELECT 1 FROM games WHERE id = ? AND NOT ranked AND origin <> 'imported'";
        let mut query = self.connection()?.prepare(sql)?;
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

    /// Makes all of a job's changes or none. It takes the write lock first, because SQLite waits
    /// for another copy only then, and not when a reader turns writer.
    pub(super) fn write<T>(&mut self, job: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let transaction =
            self.connection()?.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = job(&transaction)?;
        transaction.commit()?;
        Ok(result)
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
            fs::create_dir_all(folder)?;
        }
        let mut connection = Connection::open(&self.path)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        if !missing_steps(&connection)?.is_empty() {
            // Read again under the write lock: another copy may be upgrading too.
            let upgrade = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            missing_steps(&upgrade)?.iter().try_for_each(|step| upgrade.execute_batch(step))?;
            upgrade.pragma_update(None, "user_version", MIGRATIONS.len())?;
            upgrade.commit()?;
        }
        Ok(connection)
    }
}

/// What a database needs to be up to date.
pub fn missing_steps(db: &Connection) -> Result<&'static [&'static str]> {
    let version: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(steps) = MIGRATIONS.get(version..) else {
        bail!(gettext("it was written by a newer release of Flagstone"));
    };
    Ok(steps)
}

/// A row of category, game, time, date, name and marks.
pub fn read_score(row: &rusqlite::Row) -> Result<(String, Score)> {
    let (game, marks) = (row.get::<_, String>(1)?.parse()?, marks_from_bits(row.get(5)?));
    Ok((row.get(0)?, Score { game, ms: row.get(2)?, date: row.get(3)?, name: row.get(4)?, marks }))
}

fn read_entries(db: &Connection, detail: Detail, rows: RangeInclusive<i64>) -> Result<Vec<Entry>> {
    let mut query =
        db.prepare(&format!("SELECT {} FROM games WHERE rowid BETWEEN ? AND ?", detail.columns()))?;
    let mut rows = query.query([rows.start(), rows.end()])?;
    let (mut reader, mut entries) = (Reader::default(), Vec::new());
    while let Some(row) = rows.next()? {
        entries.extend(reader.read(row, detail));
    }
    Ok(entries)
}

/// A stored record's JSON. Gzip's checksum finds damage that SQLite does not.
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    match GzDecoder::new(packed).take(MAX_RECORD_BYTES).read_to_end(&mut json) {
        Ok(_) => Ok(json),
        Err(_) => bail!(gettext("this game's replay is damaged")),
    }
}

/// Says that an import failed through the history's fault, and not the file's.
pub fn not_added(cause: Error) -> Error {
    anyhow!(Trouble::History(cause.to_string()).to_string())
}

/// SQLite's own messages are neither translated nor meant for players.
fn worded(error: Error) -> Error {
    anyhow!(match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::DiskFull) => gettext("the disk is full"),
        Some(ErrorCode::ReadOnly) => gettext("it is read-only"),
        Some(ErrorCode::CannotOpen) => gettext("its file cannot be opened or created"),
        Some(ErrorCode::DatabaseBusy) => gettext("another program has locked it"),
        Some(ErrorCode::SystemIoFailure) => gettext("the disk could not be read or written"),
        _ => return error,
    })
}
