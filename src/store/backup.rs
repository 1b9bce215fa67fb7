//! A backup is a copy of the database, with the high score tables added.
//!
//! So a history that was set aside restores like one, as far as it can still be read.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use rusqlite::{Connection, OpenFlags, params};

use super::entry::{Detail, Entry, Reader};
use super::games::{packed_record, read_score, unpack};
use super::history::{History, missing_steps, not_added};
use super::scores::marks_to_bits;
use super::{Added, OtherScore, Score, Tables, other_scores};
use crate::i18n::{gettext, ngettext_f};

pub const MAGIC: &[u8] = b"SQLite format 3\0";

/// As `schema-1.sql` sets it.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Flag");

/// The most games, and bytes of replays, to restore in one transaction. Ids are random, so each
/// transaction rewrites nearly all of two indexes; but only between two does a game that has just
/// ended get its turn.
const BATCH: usize = 10_000;
const BATCH_BYTES: usize = 32 << 20;

/// Fills an empty file.
pub fn write(history: &mut History, tables: &Tables, path: &Path) -> Result<()> {
    history.connection()?.execute("VACUUM INTO CAST(? AS TEXT)", [path.as_os_str().as_bytes()])?;
    let mut backup = Connection::open(path)?;
    let backup = backup.transaction()?;
    // A history has the table too if it is a backup that was copied into place.
    backup.execute_batch(
        "DROP TABLE IF EXISTS high_scores;
         CREATE TABLE high_scores (category, game, ms, date, name, marks)",
    )?;
    for (category, scores) in tables.iter() {
        for Score { game, ms, date, name, marks } in scores {
            backup.execute(
                "INSERT INTO high_scores VALUES (?, ?, ?, ?, ?, ?)",
                params![
                    category.to_string(),
                    game.to_string(),
                    ms,
                    date,
                    name,
                    marks_to_bits(*marks)
                ],
            )?;
        }
    }
    Ok(backup.commit()?)
}

/// Adds what the history lacks. Also returns the high scores whose games are in neither.
pub fn restore(history: &mut History, path: &Path) -> Result<(Added, Vec<(String, Score)>)> {
    let backup = open(path)?;
    let (mut games, mut added) =
        (Games { backup: &backup, next: Some(1), whole: true }, Added::default());
    while games.next.is_some() {
        let batch = games.batch();
        let (new, ranks) = history.insist(|history| store(history, &batch)).map_err(not_added)?;
        (added.games, added.scores) = (added.games + new, added.scores + ranks);
    }
    let sql = format!("SELECT {} FROM other_scores", other_scores::COLUMNS);
    let others = rows(&backup, &sql, OtherScore::read);
    added.scores += history
        .insist(|history| {
            history.write(|db| other_scores::insert(db, others.as_deref().unwrap_or_default()))
        })
        .map_err(not_added)?;
    ensure!(
        games.whole && others.is_ok(),
        ngettext_f(
            "it is damaged; {n} game was recovered from it",
            "it is damaged; {n} games were recovered from it",
            added.games,
            &[]
        )
    );
    // Only a backup has this table, and a plain database does not.
    let sql = "SELECT * FROM high_scores WHERE game NOT IN (SELECT id FROM games)";
    Ok((added, rows(&backup, sql, read_score).unwrap_or_default()))
}

fn open(path: &Path) -> Result<Connection> {
    let backup =
        Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Without a writable schema, SQLite refuses the whole of a file that was cut short.
    backup.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON")?;
    // A view in place of a table could run for ever.
    let sql = "SELECT application_id = ? AND NOT EXISTS
                   (SELECT 1 FROM pragma_table_list WHERE type <> 'table')
               FROM pragma_application_id";
    let ours: bool = backup
        .query_row(sql, [APPLICATION_ID], |row| row.get(0))
        .map_err(|_| anyhow!(gettext("it is damaged")))?;
    ensure!(ours, gettext("this database is not a backup of Flagstone's"));
    missing_steps(&backup)?;
    Ok(backup)
}

fn rows<T>(db: &Connection, sql: &str, read: fn(&rusqlite::Row) -> Result<T>) -> Result<Vec<T>> {
    db.prepare(sql)?.query_and_then([], read)?.collect()
}

type Game = (Entry, Option<Vec<u8>>);

/// How many games were new, and how many others got their rank back.
fn store(history: &mut History, games: &[Game]) -> Result<(usize, usize)> {
    history.write(|db| {
        let mut rank = db.prepare("UPDATE games SET ranked = 1 WHERE id = ? AND NOT ranked")?;
        let (mut new, mut ranks) = (0, 0);
        for (entry, record) in games {
            if entry.insert(db, record.as_deref())? {
                new += 1;
            } else if entry.ranked {
                ranks += rank.execute([entry.id.to_string()])?;
            }
        }
        Ok((new, ranks))
    })
}

/// Reads a backup's games in batches, and steps over any damage.
struct Games<'a> {
    backup: &'a Connection,
    /// The row to go on from.
    next: Option<i64>,
    whole: bool,
}

impl Games<'_> {
    fn batch(&mut self) -> Vec<Game> {
        let (mut games, mut step) = (Vec::new(), 1_i64);
        // Each step is twice the last, so that even a file with nothing left in it soon ends.
        while let Some(from) = self.next.filter(|_| games.is_empty()) {
            if self.read(from, &mut games).is_err() {
                self.whole = false;
                self.next = self.next.and_then(|next| next.checked_add(step));
                step = step.saturating_mul(2);
            }
        }
        games
    }

    fn read(&mut self, from: i64, games: &mut Vec<Game>) -> Result<()> {
        let columns = Detail::Full.columns();
        let sql = format!("SELECT {columns}, rowid FROM games WHERE rowid >= ? ORDER BY rowid");
        let mut query = self.backup.prepare_cached(&sql)?;
        let (mut rows, mut reader) = (query.query([from])?, Reader::default());
        let mut bytes = 0;
        while games.len() < BATCH && bytes < BATCH_BYTES {
            let Some(row) = rows.next()? else {
                self.next = None;
                break;
            };
            let rowid: i64 = row.get("rowid")?;
            ensure!(self.next.is_some_and(|next| rowid >= next), "rows out of order");
            self.next = rowid.checked_add(1);
            let game = reader.read(row, Detail::Full).map(|entry| {
                let record = self.record(&entry).unwrap_or_else(|_| {
                    self.whole = false;
                    None
                });
                bytes += record.as_ref().map_or(0, Vec::len);
                (Entry { ranked: entry.ranked && entry.may_be_best(), ..entry }, record)
            });
            self.whole &= game.is_some();
            games.extend(game);
        }
        Ok(())
    }

    /// A game that has lost its replay is still worth having.
    fn record(&self, entry: &Entry) -> Result<Option<Vec<u8>>> {
        let packed = packed_record(self.backup, entry.id)?;
        packed.map(|packed| unpack(&packed).map(|_| packed)).transpose()
    }
}
