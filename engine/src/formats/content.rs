//! What a file or a text holds, and what can be had of that.

use super::FileError;
use crate::notation::{Assumed, NotationError};
use crate::play::{Record, Round};
use crate::rules::{Board, Grid, Position};
use crate::share::LaidBoard;

/// As [`read`](super::read) gives it, a board or a game has mines and a safe cell, and a replay is
/// imported and can be given to [`Round::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Replay(Record),
    /// More than one.
    Replays(Vec<Record>),
    Board(LaidBoard),
    Position(Position, Assumed),
}

impl From<Board> for Content {
    fn from(layout: Board) -> Self {
        Self::Board(LaidBoard { board: layout, start: None })
    }
}

impl From<Position> for Content {
    fn from(position: Position) -> Self {
        Self::Position(position, Assumed::new())
    }
}

impl Content {
    /// That of a board, or of one game that has begun.
    pub fn layout(&self) -> Option<&Board> {
        match self {
            Self::Replay(record) => record.board.as_ref(),
            Self::Board(puzzle) => Some(&puzzle.board),
            Self::Replays(_) | Self::Position(..) => None,
        }
    }

    /// Of several games, the first one's.
    pub fn grid(&self) -> Grid {
        match self {
            Self::Replay(record) => record.setup.grid(),
            Self::Replays(records) => records[0].setup.grid(),
            Self::Board(puzzle) => puzzle.board.grid(),
            Self::Position(position, _) => position.grid(),
        }
    }

    /// Its mines, or why it has no one set of them.
    pub fn puzzle(&self) -> Result<LaidBoard, FileError> {
        match self {
            Self::Replay(record) => Ok(LaidBoard {
                board: record.board.clone().ok_or(FileError::NoMines)?,
                start: record.start,
            }),
            Self::Replays(records) => Err(FileError::Several(records.len())),
            Self::Board(puzzle) => Ok(puzzle.clone()),
            Self::Position(..) => Err(NotationError::NotABoard.into()),
        }
    }

    /// A position itself, or that of a game: at its end, or before the move that ended it.
    pub fn position(self) -> Result<(Position, Assumed), FileError> {
        let mut record = match self {
            Self::Position(position, assumed) => return Ok((position, assumed)),
            Self::Replay(record) => record,
            Self::Replays(records) => return Err(FileError::Several(records.len())),
            Self::Board(_) => return Err(NotationError::NotAPosition.into()),
        };
        if Round::new(record.clone())?.state().is_over() {
            record.events.pop();
        }
        Ok((Round::new(record)?.position().plain(), Assumed::new()))
    }

    /// Each of its games by itself. Anything else stays as it is.
    pub fn each(self) -> Vec<Self> {
        match self {
            Self::Replays(records) => records.into_iter().map(Self::Replay).collect(),
            one => vec![one],
        }
    }
}
