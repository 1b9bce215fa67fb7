//! A backup is a copy of the database, with every high score in its table `high_scores`.
//!
//! So a history that was set aside restores like one, as far as it can still be read.

mod pages;
mod restore;
mod salvage;
mod source;

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use rusqlite::Connection;

pub use self::restore::restore;
use self::source::Source;
use crate::i18n::gettext;
use crate::store::Tables;
use crate::store::history::games::insert_score;
use crate::store::history::{History, upgrade, uri};

const TABLES: [&str; 5] = ["games", "records", "other_scores", "high_scores", "drills"];

/// What to do about an earlier backup that holds what the new one would not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fuller {
    Keep,
    Replace,
}

/// Fills `out`, which is to take the place of `target`.
pub fn write(
    history: &mut History,
    tables: &Tables,
    target: &Path,
    fuller: Fuller,
    out: &mut File,
) -> Result<()> {
    // SQLite opens files only by name. Without one from here on, a kill leaves nothing behind.
    let scratch = tempfile::NamedTempFile::new_in(std::path::absolute(target)?.with_file_name(""))?;
    let mut db = Connection::open(scratch.path())?;
    db.execute_batch(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536",
    )?;
    let mut scratch = scratch.into_file();
    upgrade(&mut db)?;
    db.execute("ATTACH ? AS history", [history.uri()?])?;
    let copy = db.transaction()?;
    for table in TABLES.into_iter().filter(|table| has_table(&copy, "history", table)) {
        copy.execute(&format!("INSERT INTO main.{table} SELECT * FROM history.{table}"), [])?;
    }
    for (category, scores) in tables.iter() {
        for score in scores {
            insert_score(&copy, category, score)?;
        }
    }
    // On a read-only disk the history may be of an older schema, whose reviews are to be redone.
    let version: u32 = copy.query_row("PRAGMA history.user_version", [], |row| row.get(0))?;
    copy.execute("UPDATE main.games SET guesses = NULL, cause = NULL WHERE ? < 2", [version])?;
    copy.commit()?;
    ensure!(
        fuller == Fuller::Replace || !holds_more(target, &db)?,
        gettext(
            "it holds games or scores that the history does not; import it first, or add --force to replace it"
        )
    );
    drop(db);
    io::copy(&mut scratch, out)?;
    Ok(())
}

fn has_table(db: &Connection, schema: &str, table: &str) -> bool {
    let sql = format!("SELECT 1 FROM {schema}.sqlite_master WHERE name = ?");
    db.prepare(&sql).and_then(|mut query| query.exists([table])).unwrap_or(false)
}

/// A database that cannot be read in full may hold anything.
fn holds_more(old: &Path, new: &Connection) -> Result<bool> {
    match Source::open(old) {
        Ok(None) => return Ok(false),
        Ok(Some(Source { damage: None, .. })) => {}
        _ => return Ok(old.exists()),
    }
    new.execute("ATTACH ? AS old", [uri(old, true)?])?;
    let mut sql = "SELECT 1 FROM old.games WHERE id NOT IN (SELECT id FROM main.games)
        UNION ALL SELECT 1 FROM (
            SELECT program, category, seconds, date, twin FROM old.other_scores
            EXCEPT SELECT program, category, seconds, date, twin FROM main.other_scores)"
        .to_owned();
    if has_table(new, "old", "high_scores") {
        // A score that has been beaten out of its table is not missed.
        sql += " UNION ALL SELECT 1 FROM old.high_scores AS score
            WHERE game NOT IN (SELECT id FROM main.games UNION ALL SELECT game FROM main.high_scores)
            AND (SELECT count(*) FROM main.high_scores WHERE category = score.category AND ms <= score.ms) < 10";
    }
    if has_table(new, "old", "drills") {
        sql += " UNION ALL SELECT 1 FROM (SELECT answered, topic FROM old.drills EXCEPT SELECT answered, topic FROM main.drills)";
    }
    Ok(new.prepare(&sql)?.exists([])?)
}
