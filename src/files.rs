//! The files that a player names: replays and boards to read or write, and anything to import.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use flagstone_engine::play::MAX_RECORD_BYTES;
use flagstone_engine::replay::{self, Content, Format};
use flagstone_engine::rules::Shape;

use strum::VariantArray;

use crate::disk;
use crate::jobs::guarded;
use crate::store::{Added, Store};
use crate::text::{files, gettext, gettext_f};

/// A replay or a board in any format, or stdin for `-`. `shape` is the grid of a text board.
pub fn read_game(path: &Path, shape: Option<Shape>) -> Result<(Format, Content)> {
    replay::read(&disk::read_bytes(path, MAX_RECORD_BYTES)?, &path.to_string_lossy(), shape)
        .map_err(|error| anyhow!(files::error(&error)).context(path.display().to_string()))
}

/// Writes a file in the format of its extension. On an error, whatever was there is untouched.
pub fn write_game(path: &Path, content: &Content) -> Result<()> {
    let write = || -> Result<()> {
        let format = Format::from_name(&path.to_string_lossy()).with_context(|| {
            let formats = Format::VARIANTS.iter().filter(|format| format.is_writable());
            let all: Vec<_> = formats.flat_map(|format| format.extensions()).copied().collect();
            gettext_f("the name must end in one of .{list}", &[("list", &all.join(", ."))])
        })?;
        let bytes =
            replay::write(content, format).map_err(|error| anyhow!(files::error(&error)))?;
        if path.exists() && !path.is_file() {
            // A pipe or a device cannot be replaced.
            return Ok(fs::write(path, bytes)?);
        }
        disk::replace(path, |file| Ok(file.write_all(&bytes)?))
    };
    write().with_context(|| path.display().to_string())
}

/// Imports files of any kind. A bad one does not stop the others.
pub async fn import_all(store: &Store, paths: &[PathBuf]) -> (Added, Vec<Error>) {
    let (mut total, mut errors) = (Added::default(), Vec::new());
    for path in paths {
        match import(store, path).await {
            Ok(added) => total += added,
            Err(error) => errors.push(error),
        }
    }
    (total, errors)
}

async fn import(store: &Store, path: &Path) -> Result<Added> {
    if let Some(added) = store.transfer().import_file(path).await? {
        return Ok(added);
    }
    let (file, name) = (path.to_owned(), path.display().to_string());
    let read = gtk::gio::spawn_blocking(move || guarded(|| read_game(&file, None))).await;
    let Content::Replay(record) = read.ok().flatten().context(name.clone())??.1 else {
        return Err(anyhow!(gettext("it is a board, with no game to add")).context(name));
    };
    let new = store.transfer().import_replay(record).await.context(name)?;
    Ok(Added { games: new.into(), ..Added::default() })
}
