//! Taking the history out to files, and bringing backups and other games' scores in.

use std::fs::{self, File};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use flagstone_engine::replay::{Content, Format};
use flagstone_engine::rules::Shape;
use tempfile::NamedTempFile;

use super::history::{History, not_added};
use super::{
    Detail, Library, OtherScore, Program, Score, Tables, backup, export, other_files, other_scores,
};
use crate::text::{gettext, gettext_f};

/// Some half a million wins.
const MAX_SCORES_MIB: u64 = 16;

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

/// Reads a replay or a board from a file.
pub type ReadGame = fn(&Path, Option<Shape>) -> Result<(Format, Content)>;

impl Library {
    /// Imports files of any kind. A bad one does not stop the others.
    pub async fn import_all(&self, files: &[PathBuf], read: ReadGame) -> (Added, Vec<Error>) {
        let (mut total, mut errors) = (Added::default(), Vec::new());
        for path in files {
            match self.import_any(path, read).await {
                Ok(added) => total += added,
                Err(error) => errors.push(error),
            }
        }
        (total, errors)
    }

    async fn import_any(&self, path: &Path, read: ReadGame) -> Result<Added> {
        if let Some(added) = self.import_file(path).await? {
            return Ok(added);
        }
        let (file, name) = (path.to_owned(), path.display().to_string());
        let Content::Replay(record) = self.errand(move |_| read(&file, None)).await??.1 else {
            return Err(anyhow!(gettext("it is a board, with no game to add")).context(name));
        };
        let new = self.import_replay(record).await?.context(name)?;
        Ok(Added { games: new.into(), scores: 0 })
    }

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
            let target = fs::canonicalize(&target).or_else(|_| std::path::absolute(target))?;
            ensure!(target.is_file() || !target.exists(), gettext("it is not an ordinary file"));
            ensure!(
                fs::canonicalize(history.path()).ok().as_ref() != Some(&target),
                gettext("it is the history itself")
            );
            let mut file = NamedTempFile::new_in(target.parent().unwrap_or(&target))
                .map_err(|error| std::io::Error::from(error.kind()))?;
            history.attempt(|history| write(history, &mut file))?;
            file.as_file().sync_all()?;
            file.persist(target)?;
            Ok(())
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
    // Closing the history's file other than through SQLite would drop this process's locks on it.
    ensure!(
        fs::canonicalize(history.path()).ok() != Some(fs::canonicalize(path)?),
        gettext("it is the history itself")
    );
    let head = read(path, 32)?;
    if head.starts_with(backup::MAGIC) {
        return backup::restore(history, path).map(Some);
    }
    if encoding_rs::UTF_8.decode(&head).0.starts_with(export::CSV_START) {
        bail!(gettext("a CSV export has no replays; import a backup instead"));
    }
    let Some(scores) = read_scores(path)? else {
        return Ok(None);
    };
    let store = |history: &mut History| history.write(|db| other_scores::insert(db, &scores));
    let scores = history.insist(store).map_err(not_added)?;
    Ok(Some((Added { games: 0, scores }, Vec::new())))
}

fn read_scores(path: &Path) -> Result<Option<Vec<OtherScore>>> {
    let limit = MAX_SCORES_MIB << 20;
    let (name, bytes) = (path.file_name().unwrap_or_default(), read(path, limit + 1)?);
    let scores = other_files::parse(&name.to_string_lossy(), &encoding_rs::UTF_8.decode(&bytes).0);
    ensure!(
        scores.is_none() || bytes.len() as u64 <= limit,
        gettext_f("larger than the limit of {limit} MiB", &[("limit", &MAX_SCORES_MIB)])
    );
    scores.transpose()
}

fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
