//! Importing files of any kind, and whole folders of them.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Error, Result, anyhow};
use flagstone_engine::play::Record;
use flagstone_engine::replay::{Content, FileError, Format};
use gtk::gio;
use jiff::Timestamp;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::files::read_game;
use crate::jobs::guarded;
use crate::store::{Added, Store, Whose};
use crate::text::files;

/// The replays of one transaction. It bounds the memory, and what an interruption undoes.
const BATCH_FILES: usize = 250;
const BATCH_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub struct Report {
    pub added: Added,
    /// What could not be imported, though it was named or is a replay by its name.
    pub errors: Vec<Error>,
    /// The other files of folders that were of no use.
    pub strays: Vec<Error>,
    /// How many files were found, and how many of them have had their turn.
    pub files: usize,
    pub done: usize,
    pub had_folder: bool,
}

struct File {
    path: PathBuf,
    bytes: u64,
    /// In Unix milliseconds.
    modified: Option<i64>,
    /// Whether it was only found in a folder.
    found: bool,
}

impl File {
    fn new(path: PathBuf, found: bool) -> Self {
        let data = path.metadata().ok();
        let modified =
            data.as_ref().and_then(|data| Timestamp::try_from(data.modified().ok()?).ok());
        let bytes = data.map_or(0, |data| data.len());
        Self { path, bytes, modified: modified.map(Timestamp::as_millisecond), found }
    }

    /// By its name. Much else is called `.json`, and macOS leaves a `._` file beside each that it copies.
    fn is_replay(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Format::from_name(&name).is_some_and(Format::is_replay)
            && !name.ends_with(".json")
            && !name.starts_with("._")
    }

    fn read(&self) -> Result<Vec<(Record, Option<i64>)>> {
        // Why a stray file is no good as some format says nothing to its owner.
        let plainly =
            |error: Error| match self.found && !self.is_replay() && !error.is::<std::io::Error>() {
                true => about(&self.path, anyhow!(files::error(&FileError::Unknown))),
                false => error,
            };
        match read_game(&self.path, None).map_err(plainly)?.1 {
            Content::Replay(record) => Ok(vec![(record, self.modified)]),
            Content::Replays(records) => {
                Ok(records.into_iter().map(|record| (record, self.modified)).collect())
            }
            other => Err(about(&self.path, anyhow!(files::no_replay(&other)))),
        }
    }
}

fn about(path: &Path, error: Error) -> Error {
    error.context(path.display().to_string())
}

/// A bad file does not stop the others. `go_on` is asked between batches, and what was stored by
/// then stays.
pub async fn import_all(
    store: &Store,
    paths: &[PathBuf],
    whose: Whose,
    go_on: impl Fn(&Report) -> bool,
) -> Report {
    let paths = paths.to_vec();
    let listed = gio::spawn_blocking(move || guarded(|| list(paths))).await;
    let (files, mut report) = listed.ok().flatten().unwrap_or_default();
    let mut files = files.into_iter().peekable();
    while go_on(&report)
        && let Some(first) = files.next()
    {
        let (is_replay, mut bytes, mut batch) = (first.is_replay(), first.bytes, vec![first]);
        while is_replay
            && batch.len() < BATCH_FILES
            && let Some(next) =
                files.next_if(|it| it.is_replay() && bytes + it.bytes <= BATCH_BYTES)
        {
            bytes += next.bytes;
            batch.push(next);
        }
        report.done += batch.len();
        let is_stray = !is_replay && batch[0].found;
        let other =
            if is_replay { Ok(None) } else { store.transfer().import_file(&batch[0].path).await };
        let errors = match other {
            Ok(Some(added)) => {
                report.added += added;
                continue;
            }
            Err(error) => vec![error],
            Ok(None) => match import_batch(store, batch, whose).await {
                Ok((added, errors)) => {
                    report.added += added;
                    errors
                }
                // The fault is the history's, so the rest would fare no better.
                Err(error) => {
                    report.errors.push(error);
                    break;
                }
            },
        };
        if is_stray { &mut report.strays } else { &mut report.errors }.extend(errors);
    }
    report
}

async fn import_batch(
    store: &Store,
    batch: Vec<File>,
    whose: Whose,
) -> Result<(Added, Vec<Error>)> {
    let (first, (sender, errors)) = (batch[0].path.clone(), mpsc::channel());
    let read = move || {
        let games: Vec<_> = batch.par_iter().map(File::read).collect();
        games
            .into_iter()
            .filter_map(|game| game.map_err(|error| sender.send(error)).ok())
            .flatten()
            .collect()
    };
    let added =
        store.transfer().import_replays(whose, read).await.map_err(|error| about(&first, error))?;
    Ok((added, errors.try_iter().collect()))
}

fn list(paths: Vec<PathBuf>) -> (Vec<File>, Report) {
    let (mut files, mut report) = (Vec::new(), Report::default());
    for path in paths {
        if !path.is_dir() {
            files.push(File::new(path, false));
            continue;
        }
        report.had_folder = true;
        for entry in WalkDir::new(&path).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.push(File::new(entry.into_path(), true))
                }
                Ok(_) => {}
                // A link back to a folder above leads to nothing new.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let (place, is_link) = error
                        .path()
                        .map_or((path.clone(), false), |it| (it.to_owned(), it.is_symlink()));
                    let error = about(&place, error.into_io_error().expect("it is no loop").into());
                    if is_link { &mut report.strays } else { &mut report.errors }.push(error);
                }
            }
        }
    }
    report.files = files.len();
    (files, report)
}
