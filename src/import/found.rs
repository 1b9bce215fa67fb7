//! The files of an import: finding them in folders, and reading those that are replays.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use flagstone_engine::formats::{Content, FileError, Format};
use flagstone_engine::play::{MAX_RECORD_BYTES, Record};
use flagstone_engine::work::checkpoint;
use jiff::Timestamp;
use walkdir::WalkDir;

use super::ImportReport;
use crate::files::{fault, read_game};
use crate::present::{files, gettext};
use crate::store::Chosen;

pub struct File {
    pub path: PathBuf,
    pub bytes: u64,
    pub chosen: Chosen,
    /// In Unix milliseconds.
    modified: Option<i64>,
}

impl File {
    fn new(path: PathBuf, chosen: Chosen) -> Self {
        let data = path.metadata().ok();
        let modified =
            data.as_ref().and_then(|data| Timestamp::try_from(data.modified().ok()?).ok());
        let bytes = data.map_or(0, |data| data.len());
        Self { path, bytes, chosen, modified: modified.map(Timestamp::as_millisecond) }
    }

    /// By its name. Much else is called `.json`, and macOS leaves a `._` file beside each that it
    /// copies.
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

    /// Its games, each with the time at which the file was last changed.
    pub fn read(&self) -> Result<Vec<(Record, Option<i64>)>> {
        let unknown = || fault(&self.path, &FileError::Unknown);
        if self.is_stray() && self.bytes > MAX_RECORD_BYTES as u64 {
            return Err(unknown());
        }
        let records = match read_game(&self.path, None) {
            Ok((_, Content::Replay(record))) => vec![record],
            Ok((_, Content::Replays(records))) => records,
            Ok((_, other)) => return Err(about(&self.path, anyhow!(files::no_replay(&other)))),
            // Why a stray file is no good as some format says nothing to its owner.
            Err(error) if self.is_stray() && !error.is::<std::io::Error>() => return Err(unknown()),
            Err(error) => return Err(error),
        };
        Ok(records.into_iter().map(|record| (record, self.modified)).collect())
    }
}

pub fn about(path: &Path, error: Error) -> Error {
    error.context(path.display().to_string())
}

/// The files that are named and those in the folders that are, with a report of what is left out.
pub fn list(paths: Vec<PathBuf>) -> (Vec<File>, ImportReport) {
    let (mut files, mut report) = (Vec::new(), ImportReport::default());
    for path in paths {
        if path.is_dir() {
            report.had_folder = true;
            walk(&path, &mut files, &mut report);
        } else {
            files.push(File::new(path, Chosen::ByName));
        }
    }
    report.files = files.len();
    (files, report)
}

/// No link inside the folder is followed. One that stays within it leads to nothing new, and any
/// other may lead to the whole disk.
fn walk(folder: &Path, files: &mut Vec<File>, report: &mut ImportReport) {
    let real_folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        checkpoint();
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                files.push(File::new(entry.into_path(), Chosen::InFolder));
            }
            Ok(link) if link.file_type().is_symlink() => {
                let cause = match fs::canonicalize(link.path()) {
                    Ok(target) if target.starts_with(&real_folder) => continue,
                    Ok(_) => anyhow!(gettext("it is a link that leads out of the folder")),
                    Err(error) => error.into(),
                };
                report.strays.push(about(link.path(), cause));
            }
            Ok(_) => {}
            Err(error) => {
                let place = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().expect("only following links can meet a loop");
                report.errors.push(about(&place, cause.into()));
            }
        }
    }
}
