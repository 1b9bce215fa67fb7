//! Taking the history out to files, and bringing backups and other games' scores in.

mod added;
mod backup;
pub mod export;
mod other_files;

use std::fs::{self, File};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flagstone_engine::decode;

use flagstone_engine::play::{Origin, Record, Round};
use rayon::prelude::*;

pub use self::added::Added;
pub use self::backup::Fuller;
use self::other_files::ScoreFile;
use crate::disk;
use crate::i18n::gettext;
use crate::store::history::{History, not_added};
use crate::store::scores::other;
use crate::store::{Entry, Program, Store, Tables, settings};

/// Which replays of an import are the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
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
        whose: Whose,
        read: impl FnOnce() -> Vec<(Record, Option<i64>)> + Send + 'static,
    ) -> Result<Added> {
        let own_names = settings::own_names(&self.0.settings);
        let prepare = move |(mut record, ended): (Record, Option<i64>)| {
            record.origin = Origin::Imported;
            let (name, ended) = (
                record.player.clone().unwrap_or_default(),
                ended.filter(|_| record.started.is_none()),
            );
            let is_own = whose == Whose::Mine || own_names.contains(&name);
            let round = Round::new(record)?;
            let entry = Entry::new(&round, ended, name);
            Ok((if is_own { entry.claimed() } else { entry }, round.into_record()))
        };
        let added = self.0.errand(move |history| {
            let games: Vec<_> = read().into_par_iter().map(prepare).collect::<Result<_>>()?;
            match games.is_empty() {
                true => Ok(Added::default()),
                false => history.insist(|history| history.add_imported(&games)).map_err(not_added),
            }
        });
        added.await?
    }
    /// Imports a backup, or a score file of GNOME Mines or KMines; `None` if it is neither.
    pub async fn import_file(&self, path: &Path) -> Result<Option<Added>> {
        let file = path.to_owned();
        let result = self.0.errand(move |history| import(history, &file)).await?;
        let mut added = result.with_context(|| path.display().to_string())?;
        for note in added.iter_mut().flat_map(|added| &mut added.notes) {
            *note = format!("{}: {note}", path.display());
        }
        Ok(added)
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

    pub async fn back_up(&self, path: &Path, fuller: Fuller) -> Result<()> {
        let (tables, target) = (Tables::read(&self.0.settings), path.to_owned());
        self.export(path, move |history, file| {
            backup::write(history, &tables, &target, fuller, file)
        })
        .await
    }

    pub async fn export_csv(&self, path: &Path) -> Result<()> {
        self.export(path, |history, file| {
            Ok(export::csv(&history.entries()?, &mut BufWriter::new(file))?)
        })
        .await
    }

    /// An earlier file of the same name is replaced only by a whole new one.
    async fn export(
        &self,
        path: &Path,
        write: impl FnOnce(&mut History, &mut File) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let target = path.to_owned();
        let written = self.0.errand(move |history| {
            ensure_not_history(history, &target)?;
            disk::replace(&target, |file| history.attempt(|history| write(history, file)))
        });
        written.await?.with_context(|| path.display().to_string())
    }
}

fn import(history: &mut History, path: &Path) -> Result<Option<Added>> {
    // A pipe can be read only once, and that is left to the replay reader.
    if !path.is_file() {
        return Ok(None);
    }
    ensure_not_history(history, path)?;
    if let Some(added) = backup::restore(history, path)? {
        return Ok(Some(added));
    }
    if decode(&read(path, 32)?).starts_with(export::CSV_START) {
        bail!(gettext("a CSV export has no replays; import a backup instead"));
    }
    let Some(file) = read_scores(path)? else {
        return Ok(None);
    };
    let store = |history: &mut History| history.write(|db| other::insert(db, &file.scores));
    let scores = history.insist(store).map_err(not_added)?;
    Ok(Some(Added { scores, notes: file.complaint().into_iter().collect(), ..Added::default() }))
}

/// Closing the history's file other than through SQLite would drop this process's locks on it.
fn ensure_not_history(history: &History, path: &Path) -> Result<()> {
    let [ours, named] = [history.path(), path].map(|path| fs::canonicalize(path).ok());
    ensure!(ours.is_none() || ours != named, gettext("it is the history itself"));
    Ok(())
}

fn read_scores(path: &Path) -> Result<Option<ScoreFile>> {
    let (name, bytes) =
        (path.file_name().unwrap_or_default(), read(path, disk::MAX_TEXT as u64 + 1)?);
    let file = other_files::parse(&name.to_string_lossy(), &decode(&bytes));
    file.map(|file| disk::check_size(&bytes, disk::MAX_TEXT).and(file)).transpose()
}

fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
