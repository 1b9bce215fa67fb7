//! Taking the history out to files, and bringing backups and other games' scores in.

use std::fs::{self, File};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::history::{History, not_added};
use super::{
    Detail, Library, OtherScore, Program, Score, Tables, backup, export, other_files, other_scores,
};
use crate::disk;
use crate::i18n::gettext;

/// What an import has brought that was new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Added {
    pub games: usize,
    /// Other games' scores, and ranks that were restored without a new game.
    pub scores: usize,
}

impl std::ops::AddAssign for Added {
    fn add_assign(&mut self, more: Self) {
        (self.games, self.scores) = (self.games + more.games, self.scores + more.scores);
    }
}

impl Library {
    /// Imports a backup, or a score file of GNOME Mines or KMines; `None` if it is neither.
    pub async fn import_file(&self, path: &Path) -> Result<Option<Added>> {
        let file = path.to_owned();
        let result = self.errand(move |history| import(history, &file)).await?;
        let Some((mut added, lone)) = result.with_context(|| path.display().to_string())? else {
            return Ok(None);
        };
        // Scores that have games reach the tables from the history, with or without D-Bus.
        if !lone.is_empty() {
            let mut tables = self.merged_scores().await;
            for (category, score) in lone {
                let before = tables.clone();
                tables.insert(&category, score);
                added.scores += usize::from(tables != before);
            }
            tables.write(&self.settings);
        }
        Ok(Some(added))
    }

    /// This account's files that hold scores of other games.
    pub async fn find_other_scores(&self) -> Vec<(Program, PathBuf)> {
        let found = self.errand(|_| {
            let mut files = other_files::find();
            // A bad file is kept, so that importing it names the fault.
            files.retain(|(_, path)| match read_scores(path) {
                Ok(scores) => scores.is_some_and(|scores| !scores.is_empty()),
                Err(_) => true,
            });
            files
        });
        found.await.unwrap_or_default()
    }

    pub async fn back_up(&self, path: &Path) -> Result<()> {
        let tables = Tables::read(&self.settings);
        self.export(path, move |history, file| backup::write(history, &tables, file.path())).await
    }

    pub async fn export_csv(&self, path: &Path) -> Result<()> {
        self.export(path, |history, file| {
            Ok(export::csv(&history.entries(Detail::Full)?, &mut BufWriter::new(file))?)
        })
        .await
    }

    /// An earlier file of the same name is replaced only by a whole new one.
    async fn export(
        &self,
        path: &Path,
        write: impl FnOnce(&mut History, &mut NamedTempFile) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let target = path.to_owned();
        let written = self.errand(move |history| {
            ensure_not_history(history, &target)?;
            disk::replace(&target, |file| history.attempt(|history| write(history, file)))
        });
        written.await?.with_context(|| path.display().to_string())
    }
}

type Imported = (Added, Vec<(String, Score)>);

fn import(history: &mut History, path: &Path) -> Result<Option<Imported>> {
    // A pipe can be read only once, and that is left to the replay reader.
    if !path.is_file() {
        return Ok(None);
    }
    ensure_not_history(history, path)?;
    let head = read(path, 32)?;
    if head.starts_with(backup::MAGIC) {
        return backup::restore(history, path).map(Some);
    }
    if disk::decode(&head).starts_with(export::CSV_START) {
        bail!(gettext("a CSV export has no replays; import a backup instead"));
    }
    let Some(scores) = read_scores(path)? else {
        return Ok(None);
    };
    let store = |history: &mut History| history.write(|db| other_scores::insert(db, &scores));
    let scores = history.insist(store).map_err(not_added)?;
    Ok(Some((Added { games: 0, scores }, Vec::new())))
}

/// Closing the history's file other than through SQLite would drop this process's locks on it.
fn ensure_not_history(history: &History, path: &Path) -> Result<()> {
    let [ours, named] = [history.path(), path].map(|path| fs::canonicalize(path).ok());
    ensure!(ours.is_none() || ours != named, gettext("it is the history itself"));
    Ok(())
}

fn read_scores(path: &Path) -> Result<Option<Vec<OtherScore>>> {
    let (name, bytes) = (path.file_name().unwrap_or_default(), read(path, disk::MAX_BYTES + 1)?);
    let scores = other_files::parse(&name.to_string_lossy(), &disk::decode(&bytes));
    scores.map(|scores| disk::check_size(&bytes).and(scores)).transpose()
}

fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
