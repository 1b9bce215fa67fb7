//! The history's database: opening it, upgrading it, and setting it aside when it is damaged.

pub mod brief;
pub mod client;
pub mod entry;
pub mod games;
pub mod imports;
pub mod records;
pub mod reviewer;
pub mod selection;
pub mod summary;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use futures_channel::mpsc;
use gtk::{gio, gio::prelude::*, glib};
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::i18n::gettext;
use crate::store::error::{StoreError, set_aside};

/// Step N takes the schema from version N to N + 1. Released steps never change.
const MIGRATIONS: [&str; 3] =
    [include_str!("schema-1.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];

/// The database. It is open only during a job, so it costs nothing at start-up, and each job
/// finds whatever another copy has since done to the file.
pub struct History {
    path: PathBuf,
    errors: mpsc::UnboundedSender<StoreError>,
    connection: Option<Connection>,
    /// Why the connection is only a view of the file, if it is. Writing fails for this reason.
    unwritable: Option<Error>,
}

impl History {
    pub fn new(path: PathBuf, errors: mpsc::UnboundedSender<StoreError>) -> Self {
        Self { path, errors, connection: None, unwritable: None }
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

    /// Runs a job. If it finds the database damaged, that is set aside for a new one.
    pub fn attempt<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let found = self.path.metadata().map(|data| data.ino()).ok();
        let result = job(self);
        (self.connection, self.unwritable) = (None, None);
        result.map_err(|error| {
            match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                    if let Ok(Some(aside)) = self.set_aside(found) {
                        self.tell(StoreError::DamagedHistory(aside));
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
        // NFS grants an exclusive lock only on a file that is open for writing.
        let lock = File::create(self.path.with_extension("lock"))?;
        lock.lock()?;
        if Some(self.path.metadata()?.ino()) != damaged {
            return Ok(None);
        }
        let aside = set_aside(&self.path)?;
        // The log may hold the last games, and must not be applied to the next database.
        let _ = fs::rename(log_path(&self.path), log_path(&aside));
        Ok(Some(aside))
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
    /// nothing can change it. So it is read as it stands.
    fn open_to_read(&mut self, cause: Error) -> Result<Connection> {
        use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
        let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        let viewable = matches!(code, Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure));
        let Some(Ok(connection)) =
            viewable.then(|| uri(&self.path, true).and_then(|uri| Ok(Connection::open(uri)?)))
        else {
            return Err(cause);
        };
        match version(&connection) {
            Ok(2..) => {}
Ok(1) => connection.execute_batch("PRAGMA temp_store = MEMORY; CREATE TEMP TABLE high_scores (category, game, ms, date, name, marks)")?,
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

    /// The name by which another connection can read it.
    pub(in crate::store) fn uri(&mut self) -> Result<String> {
        self.connection()?;
        uri(&self.path, self.unwritable.is_some())
    }
}

/// A name that opens a database for reading. An `immutable` one needs no locks and no log.
pub fn uri(path: &Path, immutable: bool) -> Result<String> {
    let uri = glib::filename_to_uri(std::path::absolute(path)?, None)?;
    Ok(format!("{uri}?mode=ro&immutable={}", u8::from(immutable)))
}

pub fn log_path(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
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

/// Says that an import failed through the history's fault, and not the file's.
pub fn not_added(cause: Error) -> Error {
    anyhow!(StoreError::History(cause.to_string()).to_string())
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
