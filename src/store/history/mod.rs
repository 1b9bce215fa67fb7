//! The history's database: opening it, upgrading it, and setting it aside when it is damaged.

pub mod brief;
pub mod client;
pub mod entry;
pub mod file;
pub mod games;
pub mod imports;
pub mod merge;
pub mod records;
pub mod reviewer;
pub mod selection;
pub mod summary;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use futures_channel::mpsc;
use gtk::{gio, gio::prelude::*};
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::i18n::gettext;
use crate::store::error::StoreError;

/// Step N takes the schema from version N to N + 1. Released steps never change.
const MIGRATIONS: [&str; 3] =
    [include_str!("schema-1.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];

/// The error of a job that found the database damaged.
#[derive(Debug, thiserror::Error)]
#[error("{}", gettext("it is damaged"))]
pub struct Damaged;

/// The database. It is open only during a job, so it costs nothing at start-up, and each job
/// finds whatever another copy has since done to the file.
pub struct History {
    path: PathBuf,
    errors: mpsc::UnboundedSender<StoreError>,
    connection: Option<Connection>,
    /// Why the connection is only a view of the file, if it is. Writing fails for this reason.
    unwritable: Option<Error>,
    last_set_aside: Option<PathBuf>,
}

impl History {
    pub fn new(path: PathBuf, errors: mpsc::UnboundedSender<StoreError>) -> Self {
        Self { path, errors, connection: None, unwritable: None, last_set_aside: None }
    }

    /// The same database, for another thread.
    pub fn another(&self) -> Self {
        Self::new(self.path.clone(), self.errors.clone())
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The new name of the last damaged file that a job of this handle has set aside.
    pub fn last_set_aside(&self) -> Option<&Path> {
        self.last_set_aside.as_deref()
    }

    pub fn tell(&self, error: StoreError) {
        self.reporter()(error);
    }

    /// A function that tells of an error, and answers whether anyone is still listening.
    pub fn reporter(&self) -> impl Fn(StoreError) -> bool + Send + use<> {
        let errors = self.errors.clone();
        move |error| {
            log::error!("{error:?}");
            errors.unbounded_send(error).is_ok()
        }
    }

    /// Runs a job. If it meets damage, and a check of the database alone confirms that the damage
    /// is there, the database is set aside for a new one.
    pub fn attempt<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let result = job(self);
        (self.connection, self.unwritable) = (None, None);
        result.map_err(|error| {
            if !error.is::<Damaged>() && !error.downcast_ref().is_some_and(file::is_corruption) {
                return worded(error);
            }
            if let Ok(Some(aside)) = file::set_aside_if_damaged(&self.path) {
                self.last_set_aside = Some(aside.clone());
                self.tell(StoreError::DamagedHistory(aside));
            }
            Damaged.into()
        })
    }

    /// [`Self::attempt`], and once more if that met damage, since there is then a new database.
    pub fn insist<T>(&mut self, job: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match self.attempt(&job) {
            Err(error) if error.is::<Damaged>() => self.attempt(job),
            result => result,
        }
    }

    /// Makes all of a job's changes or none. It takes the write lock first, because SQLite waits
    /// for another copy only then, and not when a reader turns writer.
    pub(in crate::store) fn write<T>(
        &mut self,
        job: impl FnOnce(&Transaction) -> Result<T>,
    ) -> Result<T> {
        self.connection()?;
        if let Some(cause) = self.unwritable.take() {
            self.connection = None;
            return Err(cause);
        }
        let db = self.connection()?;
        // In KiB, taken only as needed. With less, a long job writes index pages again and again.
        db.pragma_update(None, "cache_size", -65_536)?;
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = job(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    pub(in crate::store) fn connection(&mut self) -> Result<&mut Connection> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.open().or_else(|cause| self.open_to_read(cause))?,
        };
        Ok(self.connection.insert(connection))
    }

    fn open(&self) -> Result<Connection> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        ensure!(!file::has_only_log(&self.path), Damaged);
        let mut connection = Connection::open(&self.path)?;
        // What was deleted must not come back when a damaged file is salvaged.
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
        upgrade(&mut connection)?;
        // With a write-ahead log, no reader holds up a save. But it works on one machine only.
        let mode: String = connection.pragma_query_value(None, "journal_mode", |row| row.get(0))?;
        let wanted = if is_remote(&self.path) { "delete" } else { "wal" };
        if mode != wanted {
            // If another copy is in the way, a later job will try again.
            let _ = connection.pragma_update(None, "journal_mode", wanted);
        }
        Ok(connection)
    }

    /// On a full or read-only disk SQLite can neither make its log nor upgrade the file, and
    /// nothing can change it. So it is read as it stands, with any log that a crash has left.
    fn open_to_read(&mut self, cause: Error) -> Result<Connection> {
        use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
        let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        if !matches!(code, Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure)) {
            return Err(cause);
        }
        let Ok(connection) = file::open_unlocked(&self.path) else { return Err(cause) };
        match version(&connection) {
            Ok(2..) => {}
            Ok(1) => connection.execute_batch(
                "PRAGMA temp_store = MEMORY;
                 CREATE TEMP TABLE high_scores (category, game, ms, date, name, marks)",
            )?,
            _ => return Err(cause),
        }
        // The log's files are what could not be made, which says more than SQLite does.
        let probe = tempfile::tempfile_in(self.path.parent().unwrap_or(&self.path));
        let probe = probe.and_then(|mut file| std::io::Write::write_all(&mut file, &[1; 1 << 16]));
        self.unwritable = Some(match probe.map_err(|error| error.kind()) {
            Err(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
                anyhow!(gettext("the disk is full"))
            }
            Err(_) => anyhow!(gettext("it is read-only")),
            Ok(()) => cause,
        });
        Ok(connection)
    }

    /// Lets another connection read the database, as its schema `history`.
    pub(in crate::store) fn attach_to(&mut self, db: &Connection) -> Result<()> {
        self.connection()?;
        let uri = if self.unwritable.is_some() {
            file::prepare_for_unlocked(db)?;
            file::unlocked_uri(&self.path)?
        } else {
            file::read_only_uri(&self.path)?
        };
        db.execute("ATTACH ? AS history", [uri])?;
        Ok(())
    }
}

fn is_remote(path: &Path) -> bool {
    let key = gio::FILE_ATTRIBUTE_FILESYSTEM_REMOTE;
    // Not `gio::File::for_path`, which would start GVfs.
    let file = gio::Vfs::local().file_for_path(path);
    file.query_filesystem_info(key, gio::Cancellable::NONE).is_ok_and(|info| info.boolean(key))
}

/// Brings a database, which may be empty, up to this release's schema.
pub fn upgrade(db: &mut Connection) -> Result<()> {
    if !missing_steps(db)?.is_empty() {
        // Read again under the write lock: another copy may be upgrading too.
        let upgrade = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        missing_steps(&upgrade)?.iter().try_for_each(|step| upgrade.execute_batch(step))?;
        upgrade.pragma_update(None, "user_version", MIGRATIONS.len())?;
        upgrade.commit()?;
    }
    Ok(())
}

/// A database's schema, unless it is newer than this release's.
pub fn version(db: &Connection) -> Result<usize> {
    let version = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(version <= MIGRATIONS.len(), gettext("it was written by a newer release of Flagstone"));
    Ok(version)
}

fn missing_steps(db: &Connection) -> Result<&'static [&'static str]> {
    Ok(&MIGRATIONS[version(db)?..])
}

/// Says that an import or an export failed through the history's fault, and not the file's.
pub fn unavailable(cause: Error) -> Error {
    StoreError::History(cause.to_string()).into()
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
