//! Opening a file that claims to be a backup, without trusting it.

use std::io;
use std::path::Path;

use flagstone_engine::work::checkpoint;
use rusqlite::Connection;

use super::TABLES;
use super::pages::Pages;
use super::salvage::{has_our_rows, unreadable_games};
use crate::disk::{self, SQLITE_MAGIC};
use crate::store::error::{DatabaseError, Result};
use crate::store::history::file;
use crate::store::history::schema::{Schemas, index_definitions, table_definition, version};
use crate::store::transfer::error::TransferError;

/// The id that `schema-1.sql` gives to each of our databases.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Flag");
/// Where the file's header has that id.
const APPLICATION_ID_AT: usize = 68;

pub enum BackupFile {
    /// A database whose tables are sound, and are ours to the letter.
    Sound(Connection),
    /// What is left of a database, for [`super::salvage::salvage`].
    Damaged(Pages),
    NoDatabase,
}

impl BackupFile {
    /// Some other program's database is an error, and so is a newer release's.
    pub fn open(path: &Path, schemas: &Schemas) -> Result<Self, TransferError> {
        let pages = Pages::open(path)?;
        if !read_header(path)?.starts_with(SQLITE_MAGIC) {
            // The search uses up the pages that it reads, so they are opened again.
            let is_ours = has_our_rows(pages, schemas);
            return Ok(if is_ours { Self::Damaged(Pages::open(path)?) } else { Self::NoDatabase });
        }
        let checked = file::open_unlocked(path).and_then(|db| Ok((check(&db, schemas)?, db)));
        match checked {
            Ok((Soundness::Sound, db)) if !pages.has_damaged_log() => Ok(Self::Sound(db)),
            Ok((Soundness::Foreign, _)) => Err(TransferError::ForeignDatabase),
            Err(error @ (DatabaseError::Newer | DatabaseError::Io(_))) => Err(error.into()),
            _ => Ok(Self::Damaged(pages)),
        }
    }
}

enum Soundness {
    Sound,
    Damaged,
    /// It is some other program's database.
    Foreign,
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
fn check(db: &Connection, schemas: &Schemas) -> Result<Soundness> {
    db.pragma_update(None, "trusted_schema", false)?;
    // The cache's size is in KiB. It is large because the check of an index jumps all over it.
    db.pragma_update(None, "cache_size", -65_536)?;
    let id: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let has_games = !table_definition(db, "games")?.is_empty();
    // A dump that was loaded again has no id.
    let may_be_ours = id == APPLICATION_ID || (id == 0 && has_games);
    if !may_be_ours {
        return Ok(Soundness::Foreign);
    }
    version(db)?;
    let mut tables = Vec::new();
    for table in TABLES {
        let found = table_definition(db, table)?;
        if schemas.versions_of(table).any(|ours| ours.definition == found) {
            tables.push(table);
        } else if !found.is_empty() || schemas.has_always_had(table) {
            // A flipped bit spoils a name, or one letter or space of a definition.
            let mut lengths = schemas.versions_of(table).map(|ours| ours.definition.len());
            let is_near = found.is_empty() || lengths.any(|ours| ours.abs_diff(found.len()) <= 1);
            let is_damage = id == APPLICATION_ID && is_near;
            return Ok(if is_damage { Soundness::Damaged } else { Soundness::Foreign });
        }
    }
    for table in tables {
        checkpoint();
        if !is_intact(db, schemas, table)? {
            return Ok(Soundness::Damaged);
        }
    }
    Ok(if unreadable_games(db)?.is_empty() { Soundness::Sound } else { Soundness::Damaged })
}

/// Has SQLite check a table. Only its full check finds an index that leads past a row. But that
/// computes each index's keys, which could cost anything in an index that is not ours.
fn is_intact(db: &Connection, schemas: &Schemas, table: &str) -> Result<bool> {
    let is_ours = |index| schemas.versions_of(table).any(|ours| ours.indexes.contains(index));
    let indexes = index_definitions(db, table)?;
    let check = if indexes.iter().all(is_ours) { "integrity_check" } else { "quick_check" };
    let verdict: String =
        db.query_row(&format!("PRAGMA {check}({table})"), [], |row| row.get(0))?;
    Ok(verdict == "ok")
}
