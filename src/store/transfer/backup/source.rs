//! Opening a file that claims to be a backup, without trusting it.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use flagstone_engine::work::checkpoint;
use rusqlite::Connection;

use super::pages::Pages;
use super::salvage::{has_our_rows, unreadable_games};
use super::{LATER_TABLES, TABLES};
use crate::disk::{self, SQLITE_MAGIC};
use crate::i18n::gettext;
use crate::store::history::{file, upgrade, version};

/// As `schema-1.sql` sets it.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Flag");
/// Where the file's header has that id.
const APPLICATION_ID_AT: usize = 68;

pub enum Source {
    /// A database whose tables are sound, and are ours to the letter.
    Sound(Connection),
    /// What is left of a database, for [`super::salvage::salvage`].
    Damaged(Pages),
    NoDatabase,
}

impl Source {
    /// Some other program's database is an error, and so is a newer release's.
    pub fn open(path: &Path) -> Result<Self> {
        let pages = Pages::open(path)?;
        if !read_header(path)?.starts_with(SQLITE_MAGIC) {
            let is_ours = has_our_rows(pages);
            return Ok(if is_ours { Self::Damaged(Pages::open(path)?) } else { Self::NoDatabase });
        }
        let sound = file::open_unlocked(path).and_then(|db| Ok(is_sound(&db)?.then_some(db)));
        match sound {
            Ok(Some(db)) if !pages.has_damaged_log() => Ok(Self::Sound(db)),
            Err(refusal) if !refusal.is::<rusqlite::Error>() => Err(refusal),
            _ => Ok(Self::Damaged(pages)),
        }
    }
}

/// Whether a file's first bytes say that it is a backup or a history.
pub fn has_our_header(path: &Path) -> io::Result<bool> {
    let header = read_header(path)?;
    let id = header.get(APPLICATION_ID_AT..);
    Ok(header.starts_with(SQLITE_MAGIC) && id == Some(&APPLICATION_ID.to_be_bytes()))
}

fn read_header(path: &Path) -> io::Result<Vec<u8>> {
    disk::read_start(path, APPLICATION_ID_AT + 4)
}

/// A view or a computed column could make a small file cost any time and memory, so nothing is
/// read from a table until its definition is known to be ours.
fn is_sound(db: &Connection) -> Result<bool> {
    db.pragma_update(None, "trusted_schema", false)?;
    // In KiB. The check of an index jumps all over it.
    db.pragma_update(None, "cache_size", -65_536)?;
    let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let foreign = || gettext("this database is not a backup of Flagstone's");
    let has_games = !definitions(db, "name = ? COLLATE NOCASE", "games")?.is_empty();
    // A dump that was loaded again has no id.
    ensure!(id == APPLICATION_ID || (id == 0 && has_games), foreign());
    version(db)?;
    let mut ours = Connection::open_in_memory()?;
    upgrade(&mut ours)?;
    let mut tables = Vec::new();
    for table in TABLES {
        let definition = |db| -> Result<String> {
            Ok(definitions(db, "name = ? COLLATE NOCASE", table)?.into_iter().collect())
        };
        let (found, expected) = (definition(db)?, definition(&ours)?);
        if found == expected {
            tables.push(table);
        } else if !found.is_empty() || !LATER_TABLES.contains(&table) {
            // A flipped bit spoils a name, or one letter or space of a definition.
            let is_damage = found.is_empty() || found.len().abs_diff(expected.len()) <= 1;
            ensure!(id == APPLICATION_ID && is_damage, foreign());
            return Ok(false);
        }
    }
    for table in tables {
        checkpoint();
        // Only the full check finds an index that leads past a row. But it computes each index's
        // keys, which could cost anything in one that is not ours.
        let indexes = |db| definitions(db, "type = 'index' AND tbl_name = ? COLLATE NOCASE", table);
        let has_our_indexes = indexes(db)?.is_subset(&indexes(&ours)?);
        let check = if has_our_indexes { "integrity_check" } else { "quick_check" };
        let verdict: String =
            db.query_row(&format!("PRAGMA {check}({table})"), [], |row| row.get(0))?;
        if verdict != "ok" {
            return Ok(false);
        }
    }
    Ok(unreadable_games(db)?.is_empty())
}

/// The statements that made the parts of a schema which meet a condition, less spaces and quotes.
fn definitions(db: &Connection, condition: &str, table: &str) -> Result<BTreeSet<String>> {
    let mut query =
        db.prepare(&format!("SELECT sql FROM sqlite_master WHERE sql NOT NULL AND {condition}"))?;
    let statements = query.query_and_then([table], |row| {
        Ok(row.get::<_, String>(0)?.replace(|c: char| c.is_whitespace() || c == '"', ""))
    })?;
    statements.collect()
}
