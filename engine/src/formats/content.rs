//! What a file or a text holds, and what can be had of that.

use super::FileError;
use crate::notation::{Assumed, NotationError};
use crate::play::{MAX_EVENTS, Record, Round};
use crate::rules::{Board, Grid, Position};
use crate::share::LaidBoard;

/// What a file or a text holds.
///
/// In what [`read`](super::read()) gives, every board and game has mines and a safe cell. Every
/// record is marked as imported, and [`Round::new`] accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "one is made for each file, and taken apart at once")]
pub enum Content {
    /// One game.
    Replay(Record),
    /// Two games or more.
    Replays(Vec<Record>),
    /// Mines with no moves, and perhaps the cell to begin with.
    Board(LaidBoard),
    /// What a player sees, and how the text's ambiguous symbols were read.
    Position(Position, Assumed),
}

impl From<Board> for Content {
    fn from(board: Board) -> Self {
        Self::Board(LaidBoard { board, start: None })
    }
}

impl From<Position> for Content {
    fn from(position: Position) -> Self {
        Self::Position(position, Assumed::new())
    }
}

impl Content {
    /// The mines of a board, or of one game that has begun.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Replay(record) => record.board.as_ref(),
            Self::Board(laid) => Some(&laid.board),
            Self::Replays(_) | Self::Position(..) => None,
        }
    }

    /// Its grid. Of several games it is the first one's.
    ///
    /// # Panics
    /// If [`Self::Replays`] was made with no game in it.
    pub fn grid(&self) -> Grid {
        match self {
            Self::Replay(record) => record.setup.grid(),
            Self::Replays(records) => records[0].setup.grid(),
            Self::Board(laid) => laid.board.grid(),
            Self::Position(position, _) => position.grid(),
        }
    }

    /// Its mines, and the cell to begin with if it names one.
    ///
    /// # Errors
    /// If it is a position, several games, or a game that has not begun.
    pub fn laid_board(&self) -> Result<LaidBoard, FileError> {
        match self {
            Self::Replay(record) => Ok(LaidBoard {
                board: record.board.clone().ok_or(FileError::NoMines)?,
                start: record.start,
            }),
            Self::Replays(records) => Err(FileError::Several(records.len())),
            Self::Board(laid) => Ok(laid.clone()),
            Self::Position(..) => Err(NotationError::NotABoard.into()),
        }
    }

    /// A position itself, or a game's last position. If the game is over, that is the one before
    /// the move that ended it.
    ///
    /// # Errors
    /// If it is a board, several games, or a record that cannot be played.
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
    pub fn split(self) -> Vec<Self> {
        match self {
            Self::Replays(records) => records.into_iter().map(Self::Replay).collect(),
            single => vec![single],
        }
    }

    /// Its one game, for a format that holds moves.
    pub(super) fn record(&self) -> Result<&Record, FileError> {
        match self {
            Self::Replay(record) => Ok(record),
            Self::Replays(records) => Err(FileError::Several(records.len())),
            Self::Board(_) | Self::Position(..) => Err(FileError::NoMoves),
        }
    }
}

/// Checks that a game's file could be read again, and returns the game's mines.
pub(super) fn check_writable(record: &Record) -> Result<&Board, FileError> {
    let board = record.board.as_ref().ok_or(FileError::NoMines)?;
    if record.events.len() > MAX_EVENTS {
        return Err(FileError::TooLong);
    }
    Ok(board)
}
