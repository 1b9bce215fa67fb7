//! Replay and board files, ours and other programs', and the figures of a game.

mod figures;
mod format;

pub use figures::{Figures, Progress};
pub use format::Format;

use crate::play::{Origin, Record, RecordError, Round};
use crate::rules::{BoardError, Layout, Luck, NotationError, Setup, Shape};

/// What a file holds. As [`read`] gives it, it has mines and a safe cell, and a replay is
/// [`Origin::Imported`] and can be given to [`Round::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Why a file cannot be read, or cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("the game has not begun, so it has no mines")]
    NoMines,
    #[error("a board has no moves to make a replay of")]
    NoMoves,
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// Reads a file of any format. `name` lends its extension, and `shape` is a text board's grid.
pub fn read(
    bytes: &[u8],
    name: &str,
    shape: Option<Shape>,
) -> Result<(Format, Content), FileError> {
    let format = Format::from_name(name).unwrap_or(Format::Text);
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let content = match format {
        Format::Json => {
            let mut record = Record::from_json(text.as_bytes())?;
            // Anyone can edit a file, so what it says of itself earns no high score.
            record.origin = Origin::Imported;
            Content::Replay(Round::new(record)?.record().clone())
        }
        Format::Text => Content::Board(Layout::from_text(&text, shape)?),
    };
    let layout = content.layout().ok_or(FileError::NoMines)?;
    Setup::new(layout.grid(), layout.mines(), Luck::Random)?;
    Ok((format, content))
}

/// A replay may be written as a board, which keeps only its mines.
pub fn write(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    let layout = content.layout().ok_or(FileError::NoMines)?;
    match (format, content) {
        (Format::Text, _) => Ok((layout.to_text() + "\n").into_bytes()),
        (_, Content::Board(_)) => Err(FileError::NoMoves),
        (Format::Json, Content::Replay(record)) => Ok(record.to_json()),
    }
}
