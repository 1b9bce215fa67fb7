//! Replay and board files, ours and other programs', and the figures of a game.

mod avf;
mod bytes;
mod error;
mod evf;
mod figures;
mod format;
mod identity;
mod mbf;
mod mvf;
mod plain;
mod rawvf;
mod recording;
mod rmv;

pub use error::FileError;
pub use figures::{Figures, Progress};
pub use format::Format;

pub use identity::is_same_game;

use encoding_rs::Encoding;
use jiff::Timestamp;
use strum::VariantArray;

use crate::decode;
use crate::play::{MAX_EVENTS, MAX_NAME, MAX_RECORD_BYTES, Origin, Record, Round, tidy_name};
use crate::rules::{Layout, Luck, Setup, Shape};

const PROGRAM: &str = "Flagstone";

/// What a file holds. As [`read`] gives it, it has mines and a safe cell, and a replay is
/// [`Origin::Imported`] and can be given to [`Round::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there is one for each file that is open")]
pub enum Content {
    Replay(Record),
    Board(Layout),
}

impl Content {
    /// Absent only from a game that has not begun.
    pub fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Replay(record) => record.layout.as_ref(),
            Self::Board(layout) => Some(layout),
        }
    }
}

/// Reads a file of any format. `name` lends its extension, and `shape` is a text board's grid.
pub fn read(
    bytes: &[u8],
    name: &str,
    shape: Option<Shape>,
) -> Result<(Format, Content), FileError> {
    if bytes.is_empty() {
        return Err(FileError::Empty);
    }
    let is_text = !bytes.contains(&0) || Encoding::for_bom(bytes).is_some();
    let text = is_text.then(|| decode(bytes));
    let attempt = |format| Ok((format, read_as(format, bytes, text.as_deref(), shape)?));
    // Any kind of text gets saved as `.txt`.
    let named = Format::from_name(name).filter(|&format| format != Format::Text);
    let likely = named.or_else(|| match text.as_ref()?.trim_start() {
        text if text.starts_with('{') => Some(Format::Json),
        text if rawvf::is_likely(text) => Some(Format::Rawvf),
        _ => Some(Format::Text),
    });
    likely.map_or(Err(FileError::Unknown), attempt).or_else(|error| {
        // The name may be wrong. A piece of a damaged replay must not pass for a board, though.
        let plausible =
            |&format: &Format| likely.is_none_or(|tried| format != tried && format.is_replay());
        let mut others = Format::VARIANTS.iter().copied().filter(plausible);
        others.find_map(|format| attempt(format).ok()).ok_or(error)
    })
}

fn read_as(
    format: Format,
    bytes: &[u8],
    text: Option<&str>,
    shape: Option<Shape>,
) -> Result<Content, FileError> {
    let text = text.ok_or(FileError::Damaged);
    let round = match format {
        Format::Mbf => return board(mbf::read(bytes)?),
        Format::Text => return board(Layout::from_text(text?, shape)?),
        Format::Json => read_json(text?)?,
        Format::Avf => avf::read(bytes)?,
        Format::Evf => evf::read(bytes)?,
        Format::Mvf => mvf::read(bytes)?,
        Format::Rawvf => rawvf::read(text?)?,
        Format::Rmv => rmv::read(bytes)?,
    };
    let mut record = round.record().clone();
    record.layout.as_ref().ok_or(FileError::NoMines)?;
    // Anyone can edit a file, so what it says of itself earns no high score.
    (record.known_board, record.origin) = (record.is_board_known(), Origin::Imported);
    (record.player, record.program) = (tidy(&record.player), tidy(&record.program));
    record.country = tidy(&record.country).filter(|country| country != evf::NO_COUNTRY);
    record.started = record.started.filter(|&ms| ms > 0 && Timestamp::from_millisecond(ms).is_ok());
    Ok(Content::Replay(record))
}

fn read_json(text: &str) -> Result<Round, FileError> {
    let mut record = Record::from_json(text.as_bytes())?;
    if record.events.len() > MAX_EVENTS {
        return Err(FileError::TooLong);
    }
    if record.origin != Origin::Imported {
        record.program = Some(PROGRAM.to_owned());
    }
    Ok(Round::new(record)?)
}

fn board(layout: Layout) -> Result<Content, FileError> {
    Setup::new(layout.grid(), layout.mines(), Luck::Random)?;
    Ok(Content::Board(layout))
}

/// What is kept of a name in a file.
fn tidy(name: &Option<String>) -> Option<String> {
    tidy_name(name.as_deref()?, MAX_NAME)
}

/// The program that a game was played in, unless that was this one.
fn other_program(record: &Record) -> Option<String> {
    let name = tidy(&record.program).unwrap_or_else(|| "Unknown".to_owned());
    (record.origin == Origin::Imported && !name.starts_with(PROGRAM)).then_some(name)
}

/// A replay may be written as a board, which keeps only its mines. What it gives, [`read`] takes.
pub fn write(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    let bytes = encode(content, format)?;
    if bytes.len() > MAX_RECORD_BYTES { Err(FileError::Oversize) } else { Ok(bytes) }
}

fn encode(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    let layout = content.layout().ok_or(FileError::NoMines)?;
    format.check(layout.grid())?;
    match (format, content) {
        (Format::Text, _) => Ok((layout.to_text() + "\n").into_bytes()),
        (Format::Mbf, _) => Ok(mbf::write(layout)),
        (_, Content::Board(_)) => Err(FileError::NoMoves),
        (_, Content::Replay(record)) if record.events.len() > MAX_EVENTS => Err(FileError::TooLong),
        (Format::Json, Content::Replay(record)) => Ok(record.to_json()),
        (Format::Evf, Content::Replay(record)) => evf::write(&classic(record, format)?, layout),
        (Format::Rawvf, Content::Replay(record)) => rawvf::write(&classic(record, format)?, layout),
        (Format::Avf | Format::Mvf | Format::Rmv, _) => Err(FileError::ReadOnly(format)),
    }
}

/// A game for a format in which every mine kills.
fn classic(record: &Record, format: Format) -> Result<Round, FileError> {
    let round = Round::new(record.clone())?;
    if round.struck().is_empty() { Ok(round) } else { Err(FileError::Survived(format)) }
}
