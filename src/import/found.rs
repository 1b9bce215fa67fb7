//! The files of an import: finding them in folders, and reading those that are replays.

use std::fs;
use std::path::{Path, PathBuf};

use flagstone_engine::formats::{Content, FileError, Format};
use flagstone_engine::play::MAX_RECORD_BYTES;
use flagstone_engine::work::checkpoint;
use jiff::Timestamp;
use walkdir::WalkDir;

use super::report::{ImportError, ImportReport};
use crate::disk::{DiskError, PathError};
use crate::files::{GameFileError, read_game};
use crate::store::{Chosen, IncomingReplay};

pub struct FoundFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub chosen: Chosen,
    /// When it was last changed, in Unix milliseconds.
    modified: Option<i64>,
}

impl FoundFile {
    fn new(path: PathBuf, chosen: Chosen) -> Self {
        let Ok(metadata) = path.metadata() else {
            return Self { path, bytes: 0, chosen, modified: None };
        };
        let modified = metadata.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        let modified = modified.map(Timestamp::as_millisecond);
        Self { path, bytes: metadata.len(), chosen, modified }
    }

    /// Whether its name is that of a replay. Much else is called `.json`, and macOS leaves a `._`
    /// file beside each file that it copies.
    pub fn is_replay(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Format::from_name(&name).is_some_and(Format::is_replay)
            && !name.ends_with(".json")
            && !name.starts_with("._")
    }

    /// Whether nothing suggests that it was meant to be imported.
    pub fn is_stray(&self) -> bool {
        self.chosen == Chosen::InFolder && !self.is_replay()
    }

    /// Reads the games that it holds.
    pub fn read(&self) -> Result<Vec<IncomingReplay>, PathError<ImportError>> {
        let error = |cause: GameFileError| PathError::new(&self.path, ImportError::Replay(cause));
        if self.is_stray() && self.bytes > MAX_RECORD_BYTES as u64 {
            return Err(error(FileError::Unknown.into()));
        }
        let records = match read_game(&self.path, None).map_err(|error| error.cause) {
            Ok((_, Content::Replay(record))) => vec![record],
            Ok((_, Content::Replays(records))) => records,
            Ok((_, other)) => return Err(error(GameFileError::no_replay(&other))),
            Err(cause @ GameFileError::Disk(DiskError::Io(_))) => return Err(error(cause)),
            // A stray file was never meant to be in any format, so the details would only confuse.
            Err(_) if self.is_stray() => return Err(error(FileError::Unknown.into())),
            Err(cause) => return Err(error(cause)),
        };
        let incoming = |record| IncomingReplay { record, file_modified: self.modified };
        Ok(records.into_iter().map(incoming).collect())
    }
}

/// Lists the files that are named and those in the folders that are named, with a report of what
/// is left out.
pub fn list(paths: Vec<PathBuf>) -> (Vec<FoundFile>, ImportReport) {
    let mut files = Vec::new();
    let mut report = ImportReport::default();
    for path in paths {
        if path.is_dir() {
            report.had_folder = true;
            walk(&path, &mut files, &mut report);
        } else {
            files.push(FoundFile::new(path, Chosen::ByName));
        }
    }
    report.files = files.len();
    (files, report)
}

/// No link inside the folder is followed. One that stays within it leads to nothing new, and any
/// other may lead to the whole disk.
fn walk(folder: &Path, files: &mut Vec<FoundFile>, report: &mut ImportReport) {
    let real_folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        checkpoint();
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(FoundFile::new(entry.into_path(), Chosen::InFolder));
            }
            Ok(link) if link.file_type().is_symlink() => {
                let cause = match fs::canonicalize(link.path()) {
                    Ok(target) if target.starts_with(&real_folder) => continue,
                    Ok(_) => ImportError::LinkOutOfFolder,
                    Err(error) => ImportError::Folder(error),
                };
                report.strays.push(PathError::new(link.path(), cause));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().expect("only following links can meet a loop");
                report.errors.push(PathError { path, cause: ImportError::Folder(cause) });
            }
        }
    }
}
