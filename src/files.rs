//! The files that a player names: replays, boards and positions to read or write.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use flagstone_engine::formats::{self, Content, FileError, Format};
use flagstone_engine::notation::{Given, NotationError};
use flagstone_engine::play::{MAX_RECORD_BYTES, Origin, Record};
use flagstone_engine::rules::{Luck, Shape};
use flagstone_engine::share::{CodeError, LaidBoard};
use jiff::{Timestamp, tz::TimeZone};

use strum::VariantArray;

use crate::disk;
use crate::jobs::guarded;
use crate::present::{files, gettext, gettext_f};
use crate::store::{Entry, Outcome, Store, settings};

/// A replay, a board or a position in any format, or stdin for `-`.
pub fn read_game(path: &Path, given: impl Into<Given>) -> Result<(Format, Content)> {
    let bytes = disk::read_bytes(path, MAX_RECORD_BYTES)?;
    formats::read(&bytes, &path.to_string_lossy(), given).map_err(|error| fault(path, &error))
}

pub fn fault(path: &Path, error: &FileError) -> anyhow::Error {
    anyhow!(files::error(error)).context(path.display().to_string())
}

/// The one game of a file.
pub fn read_replay(path: &Path) -> Result<Record> {
    match read_game(path, None)?.1 {
        Content::Replay(record) => Ok(record),
        other => Err(anyhow!(files::no_replay(&other)).context(path.display().to_string())),
    }
}

/// What a message holds that is to have a share code. It has none if that is mere words.
pub fn read_code(text: &str) -> Result<Content, FileError> {
    match LaidBoard::find(text) {
        Err(CodeError::Missing) => match formats::read(text.as_bytes(), "", None) {
            Err(
                FileError::Empty
                | FileError::UnknownLink { .. }
                | FileError::Notation(NotationError::Empty | NotationError::Cell { .. }),
            ) => Err(CodeError::Missing.into()),
            read => Ok(read?.1),
        },
        found => Ok(Content::Board(found?)),
    }
}

/// Writes a file in the format of its extension. On an error, whatever was there is untouched.
pub fn write_game(path: &Path, content: &Content) -> Result<()> {
    write_as(path, content, Format::from_name(&path.to_string_lossy()))
}

/// As [`write_game`], with a format or with none. `-` is stdout.
pub fn write_as(path: &Path, content: &Content, format: Option<Format>) -> Result<()> {
    let write = || -> Result<()> {
        let format = format.with_context(|| {
            let formats = Format::VARIANTS.iter().filter(|format| format.is_writable());
            let all: Vec<_> = formats.flat_map(|format| format.extensions()).copied().collect();
            gettext_f("the name must end in one of .{list}", &[("list", &all.join(", ."))])
        })?;
        let bytes =
            formats::write(content, format).map_err(|error| anyhow!(files::error(&error)))?;
        if path == Path::new("-") {
            return Ok(std::io::stdout().write_all(&bytes)?);
        }
        if path.exists() && !path.is_file() {
            // A pipe or a device cannot be replaced.
            return Ok(fs::write(path, bytes)?);
        }
        disk::replace_unless_database(path, |file| Ok(file.write_all(&bytes)?))
    };
    write().with_context(|| path.display().to_string())
}

/// A game that was played here, with its player's name if there is one.
pub fn signed(mut record: Record, name: String) -> Record {
    if record.origin != Origin::IMPORTED {
        record.player = record.player.or(Some(name).filter(|name| !name.is_empty()));
    }
    record
}

/// Such as `expert_61.250s_3bv145_Ann_2027-03-14_5f0c19aa.evf`. The id keeps any two apart.
pub fn replay_name(game: &Entry, format: Format) -> String {
    let (setup, figures) = (game.setup, game.figures);
    let is_plain = setup.grid().shape() == Shape::Square && setup.luck() == Luck::Random;
    let words =
        game.name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let day =
        Timestamp::from_millisecond(game.started).map(|it| it.to_zoned(TimeZone::system()).date());
    let parts = [
        setup.level().filter(|_| is_plain).map_or(setup.to_string(), |level| level.to_string()),
        if game.outcome == Outcome::Won { "" } else { game.outcome.into() }.to_owned(),
        format!("{}.{:03}s_3bv{}", figures.ms / 1000, figures.ms % 1000, figures.bbbv),
        Vec::from_iter(words).join("-").chars().take(30).collect(),
        day.map(|day| day.to_string()).unwrap_or_default(),
        game.short_id(),
    ];
    let name = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("_");
    format!("{name}.{}", format.extensions()[0])
}

/// Where exported games go.
#[derive(Clone)]
pub enum OutputFile {
    /// Its extension names the format.
    File(PathBuf),
    Folder(PathBuf, Format),
}

/// Writes a stored game's replay, and tells where.
pub async fn export_game(store: &Store, mut game: Entry, target: OutputFile) -> Result<PathBuf> {
    let record = store.record(game.id).await.with_context(|| gettext("That game has no replay"));
    let mut record = record.context(game.short_id())?;
    if game.name.is_empty() && !game.is_imported() {
        game.name = settings::player_name(&store.settings);
    }
    record.started.get_or_insert(game.started);
    let path = match target {
        OutputFile::File(path) => path,
        OutputFile::Folder(folder, format) => folder.join(replay_name(&game, format)),
    };
    write_later(path.clone(), Content::Replay(signed(record, game.name))).await.map(|()| path)
}

/// [`write_game`], off the main loop.
pub async fn write_later(path: PathBuf, content: Content) -> Result<()> {
    let name = path.display().to_string();
    let write = move || guarded(|| write_game(&path, &content));
    gtk::gio::spawn_blocking(write).await.ok().flatten().context(name)?
}
