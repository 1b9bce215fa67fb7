//! The history's database: opening it, upgrading it, and setting it aside when it is damaged.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use futures_channel::mpsc;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use super::trouble::{Trouble, set_aside};
use crate::i18n::gettext;

/// Step N takes the schema from version N to N + 1. Released steps never change.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];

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

    /// Makes all of a job's changes or none. It takes the write lock first, because SQLite waits
    /// for another copy only then, and not when a reader turns writer.
    pub(super) fn write<T>(&mut self, job: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let db = self.connection()?;
        // In KiB, taken only as needed. With less, a long job writes index pages again and again.
        db.pragma_update(None, "cache_size", -65_536)?;
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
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
