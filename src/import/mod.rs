//! Importing files of any kind, and whole folders of them.

mod found;

use std::iter::Peekable;
use std::path::PathBuf;
use std::pin::pin;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Error, Result};
use flagstone_engine::work::CancelToken;
use gtk::{gio, glib};
use rayon::prelude::*;

use self::found::{File, about};
use crate::jobs::guarded;
use crate::store::{Added, Ownership, Store, StoreError};

/// The replays of one transaction. It bounds the memory, and what an interruption undoes.
const BATCH_FILES: usize = 250;
const BATCH_BYTES: u64 = 4 << 20;

/// How often a long step asks whether to go on.
const ASK_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct ImportReport {
    pub added: Added,
    /// What could not be imported, though it was named or is a replay by its name.
    pub errors: Vec<Error>,
    /// The other files of folders that were of no use.
    pub strays: Vec<Error>,
    /// How many files were found. It is 0 while folders are still being searched.
    pub files: usize,
    /// How many of them have had their turn.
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

/// A bad file does not stop the others. `go_on` is asked between batches and during long steps,
/// and what was stored before it says no stays.
pub async fn import_all(
    store: &Store,
    paths: &[PathBuf],
    whose: Ownership,
    go_on: impl Fn(&ImportReport) -> bool,
) -> ImportReport {
    let import = Import { store, whose, go_on, cancel: CancelToken::default() };
    let Some((files, mut report)) = import.list(paths.to_vec()).await else {
        return ImportReport { is_stopped: true, ..ImportReport::default() };
    };
    let mut files = files.into_iter().peekable();
    while !import.cancel.is_cancelled()
        && (import.go_on)(&report)
        && let Some(batch) = next_batch(&mut files)
    {
        if let Err(error) = import.take(batch, &mut report).await {
            // The fault is the history's, so the rest would fare no better.
            report.errors.push(error);
            break;
        }
    }
    report.is_stopped = report.done < report.files;
    report
}

/// A run of replays, or one file of any other kind.
fn next_batch(files: &mut Peekable<impl Iterator<Item = File>>) -> Option<Vec<File>> {
    let first = files.next()?;
    if !first.is_replay() {
        return Some(vec![first]);
    }
    let (mut bytes, mut batch) = (first.bytes, vec![first]);
    while batch.len() < BATCH_FILES
        && let Some(next) =
            files.next_if(|next| next.is_replay() && bytes + next.bytes <= BATCH_BYTES)
    {
        bytes += next.bytes;
        batch.push(next);
    }
    Some(batch)
}

struct Import<'a, F> {
    store: &'a Store,
    whose: Ownership,
    go_on: F,
    cancel: CancelToken,
}

impl<F: Fn(&ImportReport) -> bool> Import<'_, F> {
    /// Awaits a long step, which heeds `cancel`.
    async fn watch<T>(&self, step: impl Future<Output = T>, report: &ImportReport) -> T {
        let mut step = pin!(step);
        loop {
            match glib::future_with_timeout(ASK_EVERY, &mut step).await {
                Ok(result) => return result,
                Err(_) if (self.go_on)(report) => {}
                Err(_) => self.cancel.cancel(),
            }
        }
    }

    /// `None` if it was cancelled.
    async fn list(&self, paths: Vec<PathBuf>) -> Option<(Vec<File>, ImportReport)> {
        let cancel = self.cancel.clone();
        let listing = gio::spawn_blocking(move || guarded(|| cancel.run(|| found::list(paths)))?);
        self.watch(listing, &ImportReport::default()).await.ok()?
    }

    /// Imports a batch, and reports on it. It fails only if the history does.
    async fn take(&self, batch: Vec<File>, report: &mut ImportReport) -> Result<()> {
        let (first, count) = (&batch[0], batch.len());
        let is_stray = first.is_stray();
        let is_dealt_with =
            if first.is_replay() { Ok(false) } else { self.take_other(first, report).await };
        let errors = match is_dealt_with {
            Ok(true) => Vec::new(),
            Ok(false) if self.cancel.is_cancelled() => return Ok(()),
            Ok(false) => self.take_replays(batch, report).await?,
            Err(error) if error.is::<StoreError>() => return Err(error),
            Err(error) => vec![error],
        };
        report.done += count;
        let list = if is_stray { &mut report.strays } else { &mut report.errors };
        list.extend(errors);
        Ok(())
    }

    /// Imports a backup or a score file, and tells whether it was one.
    async fn take_other(&self, file: &File, report: &mut ImportReport) -> Result<bool> {
        let transfer = self.store.transfer();
        let step = transfer.import_until(&file.path, file.chosen, self.cancel.clone());
        let (added, result) = self.watch(step, report).await;
        report.added += added;
        result
    }

    /// Returns the errors of the files that are no good.
    async fn take_replays(
        &self,
        batch: Vec<File>,
        report: &mut ImportReport,
    ) -> Result<Vec<Error>> {
        let (first, (sender, errors)) = (batch[0].path.clone(), mpsc::channel());
        let read = move || {
            let mut games = Vec::new();
            for result in batch.par_iter().map(File::read).collect::<Vec<_>>() {
                match result {
                    Ok(more) => games.extend(more),
                    Err(error) => drop(sender.send(error)),
                }
            }
            games
        };
        let added = self.store.transfer().import_replays(self.whose, read).await;
        report.added += added.map_err(|error| about(&first, error))?;
        Ok(errors.try_iter().collect())
    }
}
