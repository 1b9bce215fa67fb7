//! What each format's file provides: how the format is named, read and written.

use super::{Content, FileError, Format};
use crate::notation::Given;
use crate::play::{Record, Round};
use crate::rules::{Board, Grid, Shape};

/// All that the rest of this module knows of a format.
#[derive(Clone, Copy)]
pub(super) struct Codec {
    /// The extensions without their dot, the usual one first.
    pub extensions: &'static [&'static str],
    pub grids: Grids,
    pub reader: ReadFn,
    pub writer: WriteFn,
}

/// The grids that a format can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grids {
    Any,
    Square,
    /// Square cells, and sides that each fit a byte.
    SmallSquare,
}

impl Grids {
    /// Refuses any other grid, in the name of a format.
    pub fn check(self, format: Format, grid: Grid) -> Result<(), FileError> {
        let max = usize::from(u8::MAX);
        if self != Self::Any && grid.shape() != Shape::Square {
            return Err(FileError::NotSquare(format));
        }
        if self == Self::SmallSquare && grid.width().max(grid.height()) > max {
            return Err(FileError::TooLarge { format, max });
        }
        Ok(())
    }
}

/// A format's reader. Its kind also decides when it is tried on a file whose name does not help.
#[derive(Clone, Copy)]
pub(super) enum ReadFn {
    /// It reads one game from bytes.
    Game(fn(&[u8], &Given) -> Result<Round, FileError>),
    /// It reads one game from text.
    TextGame(fn(&str, &Given) -> Result<Round, FileError>),
    /// It reads one game or more from bytes.
    Games(fn(&[u8], &Given) -> Result<Vec<Record>, FileError>),
    /// It reads a board from bytes.
    Board(fn(&[u8]) -> Result<Board, FileError>),
    /// It looks for a board or a position in a text, whatever the file's name. Such readers are
    /// asked in ascending `order`, and the first that knows the text has it.
    Pasted { order: u8, read: fn(&str, &Given) -> Recognised },
}

/// What a reader of pasted text makes of one. It is `None` if the text is not of the reader's kind.
pub(super) type Recognised = Option<Result<Content, FileError>>;

/// A format's writer. It gets only the grids that its codec allows.
#[derive(Clone, Copy)]
pub(super) enum WriteFn {
    /// The format is only read.
    None,
    /// It gives the whole file.
    Bytes(fn(&Content) -> Result<Vec<u8>, FileError>),
    /// It gives a text, to which the last line break is added.
    Text(fn(&Content) -> Result<String, FileError>),
}
