//! An SQLite database as files on a disk: those that lie beside it, and how to read it untouched.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use gtk::glib;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::disk::{self, with_suffix};
use crate::store::error::{DatabaseError, Result};

/// The endings of the write-ahead log, of the log's index and of the rollback journal.
const SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];

/// Follows links as SQLite does, even if the file itself is still to be made.
fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
        Some(folder.join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

fn is_empty(path: &Path) -> bool {
    !path.metadata().is_ok_and(|data| data.len() > 0)
}

/// The write-ahead log, which holds the latest changes after a crash.
pub fn log_path(database: &Path) -> PathBuf {
    with_suffix(&resolve(database), "-wal")
}

pub fn has_log(database: &Path) -> bool {
    !is_empty(&log_path(database))
}

/// Whether only the log is left. SQLite would delete it, with the games that it holds.
pub fn has_only_log(database: &Path) -> bool {
    is_empty(database) && has_log(database)
}

/// Whether `path` is the database or one of its side files, under whatever name.
pub fn is_part_of(database: &Path, path: &Path) -> bool {
    let inode = |path: &Path| path.metadata().ok().map(|data| (data.dev(), data.ino()));
    let database = resolve(database);
    let path = resolve(path);
    let is_hard_link = inode(&path).is_some() && inode(&path) == inode(&database);
    path == database
        || is_hard_link
        || SIDE_FILES.iter().any(|suffix| path == with_suffix(&database, suffix))
}

/// The name by which SQLite opens a database for reading, with the usual locks.
pub fn read_only_uri(path: &Path) -> Result<String> {
    let uri = glib::filename_to_uri(std::path::absolute(path)?, None).map_err(io::Error::other)?;
    Ok(format!("{uri}?mode=ro"))
}

/// The name by which SQLite reads a database and its log with no locks, and so without creating
/// or changing any file. The connection needs [`prepare_for_unlocked`] before it reads.
pub fn unlocked_uri(path: &Path) -> Result<String> {
    // An immutable database's log is ignored.
    let option = if has_log(path) { "vfs=unix-none" } else { "immutable=1" };
    Ok(format!("{}&{option}", read_only_uri(path)?))
}

/// In exclusive mode SQLite keeps the log's index in memory, and needs no `-shm` file. See
/// <https://www.sqlite.org/wal.html#noshm>.
pub fn prepare_for_unlocked(db: &Connection) -> Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(db.pragma_update(None, "locking_mode", "exclusive")?)
}

pub fn open_unlocked(path: &Path) -> Result<Connection> {
    let db = Connection::open(unlocked_uri(path)?)?;
    prepare_for_unlocked(&db)?;
    Ok(db)
}

/// Checks the whole database, on a connection that reads nothing else.
fn is_damaged(path: &Path) -> bool {
    if has_only_log(path) {
        return true;
    }
    let verdict: rusqlite::Result<String> =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .and_then(|db| db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)));
    match verdict {
        Ok(verdict) => verdict != "ok",
        Err(error) => DatabaseError::from(error) == DatabaseError::Damaged,
    }
}

/// Renames the database with its side files, if a check finds that it really is damaged, and
/// returns its new name. Several copies may meet the same damage; only the first moves it.
pub fn set_aside_if_damaged(path: &Path) -> io::Result<Option<PathBuf>> {
    // NFS grants an exclusive lock only on a file that is open for writing.
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    if !is_damaged(path) {
        return Ok(None);
    }
    if !path.exists() {
        // A log is imported by the name of its database.
        File::create(path)?;
    }
    let aside = disk::set_aside(path)?;
    for suffix in SIDE_FILES {
        let side_file = with_suffix(path, suffix);
        if side_file.exists() {
            fs::rename(side_file, with_suffix(&aside, suffix))?;
        }
    }
    Ok(Some(aside))
}
