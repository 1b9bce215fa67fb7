//! Why a file cannot be read, or cannot be written.

use super::Format;
use crate::notation::NotationError;
use crate::play::RecordError;
use crate::rules::BoardError;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a replay or a board of any known format")]
    Unknown,
    #[error("it is cut short")]
    Truncated,
    #[error("it is damaged")]
    Damaged,
    #[error("line {line} is damaged")]
    Line { line: usize },
    #[error("it has no “{0}:” line")]
    Key(&'static str),
    #[error("it is in an unknown version of its format, {0}")]
    Version(u16),
    #[error("it states {stated} mines, but holds {found}")]
    MineCount { stated: usize, found: usize },
    #[error("its moves do not lead to its result")]
    Diverges,
    #[error("it was played with the option {0}, whose rules are not known")]
    Unplayable(&'static str),
    #[error("the file would be too large to be read again")]
    Oversize,
    #[error("it has too many events")]
    TooLong,
    #[error("the game has not begun, so it has no mines")]
    NoMines,
    #[error("there are no moves to make a replay of")]
    NoMoves,
    #[error("{0} can be read, but not written")]
    ReadOnly(Format),
    #[error("{0} holds only boards of square cells")]
    NotSquare(Format),
    #[error("{0} cannot hold a game that went on after a mine")]
    Survived(Format),
    #[error("{format} holds at most {max} cells a side")]
    TooLarge { format: Format, max: usize },
    #[error("line {line} is a link of a kind that cannot be read")]
    UnknownLink { line: usize },
    #[error("it is the save of an unfinished game, whose mines stay hidden")]
    Save,
    #[error("it is a seed, with no mines in it")]
    Seed,
    #[error("the format needs the count of mines")]
    NoCount,
    #[error("it holds {0} games, and not one")]
    Several(usize),
    #[error(transparent)]
    Code(#[from] crate::share::CodeError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Record(#[from] RecordError),
}

impl From<FileError> for crate::Error {
    fn from(error: FileError) -> Self {
        Self::unreadable(error)
    }
}
