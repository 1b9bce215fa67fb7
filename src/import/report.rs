//! What came of an import of many files.

use std::io;

use crate::disk::PathError;
use crate::files::GameFileError;
use crate::store::{Added, TransferError};

/// Why a file of an import was left out.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// It could not be read as a replay.
    Replay(GameFileError),
    /// It is a backup or a score file that is of no use, or the history could not take it.
    Transfer(TransferError),
    /// A folder could not be listed, or a link in one leads nowhere.
    Folder(io::Error),
    LinkOutOfFolder,
}

#[derive(Debug, Default)]
pub struct ImportReport {
    pub added: Added,
    /// What could not be imported, though it was named or is a replay by its name.
    pub errors: Vec<PathError<ImportError>>,
    /// The other files of folders that were of no use.
    pub strays: Vec<PathError<ImportError>>,
    /// How many files were found. It is 0 while folders are still being searched.
    pub files: usize,
    /// How many of the files have had their turn.
    pub done: usize,
    pub had_folder: bool,
    /// Whether it ended before every file had been found, and had had its turn.
    pub is_stopped: bool,
}

impl ImportReport {
    /// Whether there is more to tell than its errors.
    pub fn has_result(&self) -> bool {
        self.errors.len() < self.done || self.added.has_changed_history()
    }
}
