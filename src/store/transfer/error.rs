//! Why an import, an export or a backup has failed. `present::errors` has the words.

use std::io;
use std::path::PathBuf;

use flagstone_engine::formats::FileError;

use crate::disk::DiskError;
use crate::store::added::{BackupLosses, BadLines};
use crate::store::error::DatabaseError;

/// What is wrong with one file that was to be imported or written.
#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    /// The fault is the history's, and not the file's.
    History(DatabaseError),
    /// The file is a database that cannot be read or written.
    Database(DatabaseError),
    Disk(DiskError),
    /// A replay's moves cannot be played.
    Replay(FileError),
    /// The file is the history, or one of the files that SQLite keeps beside it.
    IsHistory,
    /// The file is a backup that was found in a folder, and so may be anyone's.
    BackupInFolder,
    /// The file is a CSV export, which has no replays.
    CsvExport,
    /// The file is some other program's database.
    ForeignDatabase,
    /// The file holds scores of GNOME Mines, but its name does not tell their board.
    ScoresWithoutBoard,
    /// No line of a score file is a score.
    NoScores(BadLines),
    /// The file is a damaged backup that has lost games. All its other games have been added.
    LostGames(BackupLosses),
    /// The file was kept, and not replaced by a new backup.
    WouldLose(WouldLose),
}

/// Why a file was kept, and not replaced by a new backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WouldLose {
    /// It holds something that importing it would add to the history.
    More,
    /// It cannot be read in full, so it may hold anything.
    Damaged,
    /// It is a file of another kind, or a newer release's backup.
    Unknown,
}

/// Why a backup or a CSV export was not written.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The history could not be read, so the file is not to blame.
    History(DatabaseError),
    File {
        path: PathBuf,
        cause: TransferError,
    },
}

impl ExportError {
    /// What replacing the file would lose, if that is why it was kept.
    pub fn would_lose(&self) -> Option<WouldLose> {
        match self {
            Self::File { cause: TransferError::WouldLose(loss), .. } => Some(*loss),
            _ => None,
        }
    }
}

impl From<DatabaseError> for TransferError {
    fn from(error: DatabaseError) -> Self {
        Self::Database(error)
    }
}

impl From<rusqlite::Error> for TransferError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

impl From<DiskError> for TransferError {
    fn from(error: DiskError) -> Self {
        Self::Disk(error)
    }
}

impl From<io::Error> for TransferError {
    fn from(error: io::Error) -> Self {
        Self::Disk(DiskError::Io(error))
    }
}
