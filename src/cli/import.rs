//! `flagstone import`: replays, backups and other games' scores.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use flagstone_engine::replay::Content;
use gtk::gio;

use super::scores::with_library;
use super::{complain, input};
use crate::store::{Added, Library};
use crate::text::{gettext, history};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = gettext("A replay, a backup, or a score file of GNOME Mines or KMines"))]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (added, mut errors) = with_library(async |library| import_all(library, &args.files).await)?;
    if errors.len() < args.files.len() {
        writeln!(out, "{}", history::added(added))?;
        out.flush()?;
    }
    let last = errors.pop();
    errors.iter().for_each(|error| complain(&format!("{error:#}")));
    last.map_or(Ok(()), Err)
}

/// A bad file does not stop the others.
pub async fn import_all(library: &Library, files: &[PathBuf]) -> (Added, Vec<anyhow::Error>) {
    let (mut total, mut errors) = (Added::default(), Vec::new());
    for path in files {
        match import(library, path).await {
            Ok(added) => total += added,
            Err(error) => errors.push(error),
        }
    }
    (total, errors)
}

async fn import(library: &Library, path: &Path) -> Result<Added> {
    if let Some(added) = library.import_file(path).await? {
        return Ok(added);
    }
    let (file, name) = (path.to_owned(), path.display().to_string());
    let read = gio::spawn_blocking(move || input::read_game(&file, None)).await;
    let Content::Replay(record) = read.expect("the reader does not panic")?.1 else {
        return Err(anyhow!(gettext("it is a board, with no game to add")).context(name));
    };
    let new = library.import_replay(record).await?.context(name)?;
    Ok(Added { games: new.into(), scores: 0 })
}
