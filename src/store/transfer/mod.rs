//! Taking the history out to files, and bringing backups and other games' scores in.

mod added;
mod backup;
pub mod export;
mod other_files;

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk::decode;
use anyhow::{Context, Result, bail, ensure};
use flagstone_engine::play::{Origin, Record, Round};
use flagstone_engine::work::CancelToken;
use rayon::prelude::*;

pub use self::added::Added;
pub use self::backup::{OnDataLoss, Remains, WouldLose};
use self::other_files::ScoreFile;
use crate::disk;
use crate::i18n::gettext;
use crate::store::history::games::read_entries;
use crate::store::history::{History, file, unavailable};
use crate::store::scores::other;
use crate::store::{Entry, Program, Store, StoreError, Tables, settings};

/// How a file came to be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    /// The player named this very file.
    ByName,
    /// It lay in a folder, so a backup may be anyone's.
    InFolder,
}

/// Which replays of an import are the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// Those under the names that the player has given as theirs.
    ByName,
    Mine,
}

pub struct Transfer<'a>(pub(super) &'a Store);

impl Transfer<'_> {
    /// Adds the replays that `read` gives, on the errands' thread and in one transaction. Each may
    /// come with the time at which it ended, for a game that has no date.
    pub async fn import_replays(
        &self,
        whose: Ownership,
        read: impl FnOnce() -> Vec<(Record, Option<i64>)> + Send + 'static,
    ) -> Result<Added> {
        let own_names = settings::own_names(&self.0.settings);
        let prepare = move |(mut record, ended): (Record, Option<i64>)| {
            record.origin = Origin::IMPORTED;
            let (name, ended) = (
                record.player.clone().unwrap_or_default(),
                ended.filter(|_| record.started.is_none()),
            );
            let is_own = whose == Ownership::Mine || own_names.contains(&name);
            let round = Round::new(record)?;
            let entry = Entry::new(&round, ended, name);
            Ok((if is_own { entry.claimed() } else { entry }, round.into_record()))
        };
        let added = self.0.errand(move |history| {
            let games: Vec<_> = read().into_par_iter().map(prepare).collect::<Result<_>>()?;
            match games.is_empty() {
                true => Ok(Added::default()),
                false => {
                    history.insist(|history| history.add_imported(&games)).map_err(unavailable)
                }
            }
        });
        added.await?
    }

    /// Imports a backup, or a score file of GNOME Mines or KMines; `None` if it is neither.
    pub async fn import_file(&self, path: &Path) -> Result<Option<Added>> {
        let (added, is_known) =
            self.import_until(path, Chosen::ByName, CancelToken::default()).await;
        Ok(is_known?.then_some(added))
    }

    /// As [`Self::import_file`], but `cancel` stops it. It returns what was added, even before an
    /// error or a cancellation, and whether the file has been dealt with.
    pub async fn import_until(
        &self,
        path: &Path,
        chosen: Chosen,
        cancel: CancelToken,
    ) -> (Added, Result<bool>) {
        let (file, high_scores) = (path.to_owned(), Tables::read(&self.0.settings));
        let cancel = Arc::new(cancel);
        self.0.imports.borrow_mut().retain(|import| import.strong_count() > 0);
        self.0.imports.borrow_mut().push(Arc::downgrade(&cancel));
        let outcome = self.0.errand(move |history| {
            let mut added = Added::default();
            let result = cancel.run(|| import(history, &file, chosen, &high_scores, &mut added));
            (added, result.unwrap_or(Ok(false)))
        });
        let (mut added, result) =
            outcome.await.unwrap_or_else(|stopped| (Added::default(), Err(stopped.into())));
        for note in &mut added.notes {
            *note = format!("{}: {note}", path.display());
        }
        (added, result.with_context(|| path.display().to_string()))
    }

    /// This account's files that hold scores of other games.
    pub async fn find_other_scores(&self) -> Vec<(Program, PathBuf)> {
        let found = self.0.errand(|_| {
            let mut files = other_files::find();
            // A bad file is kept, so that importing it names the fault.
            files.retain(|(_, path)| match read_scores(path) {
                Ok(file) => file.is_some_and(|file| !file.scores.is_empty()),
                Err(_) => true,
            });
            files
        });
        found.await.unwrap_or_default()
    }

    /// With [`OnDataLoss::Keep`], the error may be a [`WouldLose`].
    pub async fn back_up(&self, path: &Path, fuller: OnDataLoss) -> Result<()> {
        let tables = Tables::read(&self.0.settings);
        self.export(path, move |history, target| {
            disk::replace(target, |file| backup::write(history, &tables, target, fuller, file))
        })
        .await
    }

    pub async fn export_csv(&self, path: &Path) -> Result<()> {
        self.export(path, |history, target| {
            let games = history.attempt(History::entries).map_err(unavailable)?;
            disk::replace_unless_database(target, |file| {
                Ok(export::csv(&games, &mut BufWriter::new(file))?)
            })
        })
        .await
    }

    /// Every game whose replay can be asked for, even if listing them sets the history aside.
    pub async fn games_to_export(&self) -> Result<Vec<Entry>> {
        let error = match self.0.entries().await {
            Ok(games) => return Ok(games),
            Err(error) => error,
        };
        let remains = self.0.remains.clone();
        let salvaged = self.0.errand(move |history| remains.read(history, read_entries)).await?;
        salvaged.filter(|games| !games.is_empty()).ok_or_else(|| unavailable(error))
    }

    /// Has `write` make a file on the errands' thread, unless that would replace the history.
    async fn export(
        &self,
        path: &Path,
        write: impl FnOnce(&mut History, &Path) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let target = path.to_owned();
        let written = self.0.errand(move |history| {
            ensure_not_history(history, &target)?;
            write(history, &target)
        });
        match written.await? {
            // The fault is not the file's, so the message does not name it.
            Err(error) if error.is::<StoreError>() => Err(error),
            result => result.with_context(|| path.display().to_string()),
        }
    }
}

/// Tells whether the file is a backup or a score file.
fn import(
    history: &mut History,
    path: &Path,
    chosen: Chosen,
    high_scores: &Tables,
    added: &mut Added,
) -> Result<bool> {
    // A pipe can be read only once, and that is left to the replay reader.
    if !path.is_file() {
        return Ok(false);
    }
    ensure_not_history(history, path)?;
    match chosen {
        Chosen::ByName if backup::restore(history, path, high_scores, added)? => return Ok(true),
        Chosen::InFolder if backup::has_our_header(path)? => {
            bail!(gettext("it is a backup; if its games are yours, import this file by itself"))
        }
        // It is too large for a score file, so a folder of films is not read.
        Chosen::InFolder if path.metadata()?.len() > disk::MAX_TEXT as u64 => return Ok(false),
        _ => {}
    }
    if decode(&disk::read_start(path, 32)?).starts_with(export::CSV_START) {
        bail!(gettext("a CSV export has no replays; import a backup instead"));
    }
    let Some(file) = read_scores(path)? else {
        return Ok(false);
    };
    let store = |history: &mut History| history.write(|db| other::insert(db, &file.scores));
    added.scores += history.insist(store).map_err(unavailable)?;
    added.notes.extend(file.complaint());
    Ok(true)
}

/// Closing one of the history's files other than through SQLite would drop this process's locks.
fn ensure_not_history(history: &History, path: &Path) -> Result<()> {
    ensure!(!file::is_part_of(history.path(), path), gettext("it is the history itself"));
    Ok(())
}

fn read_scores(path: &Path) -> Result<Option<ScoreFile>> {
    let (name, bytes) =
        (path.file_name().unwrap_or_default(), disk::read_start(path, disk::MAX_TEXT + 1)?);
    let file = other_files::parse(&name.to_string_lossy(), &decode(&bytes));
    file.map(|file| disk::check_size(&bytes, disk::MAX_TEXT).and(file)).transpose()
}
