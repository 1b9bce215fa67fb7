//! Wording for files.

use flagstone_engine::play::RecordError;
use flagstone_engine::replay::FileError;

use super::{gettext, gettext_f, names};

/// What follows a file's name and a colon.
pub fn error(error: &FileError) -> String {
    match error {
        FileError::NoMines => gettext("the game has not begun, so it has no mines"),
        FileError::NoMoves => gettext("a board has no moves to make a replay of"),
        FileError::Board(error) => names::board_error(error),
        FileError::Notation(error) => names::notation_error(error),
        FileError::Record(RecordError::Newer) => {
            gettext("it was written by a newer release of Flagstone")
        }
        FileError::Record(RecordError::Inconsistent) => {
            gettext("its mines or moves do not fit its board")
        }
        FileError::Record(RecordError::Json(cause)) => {
            gettext_f("it is damaged, or not a Flagstone replay: {cause}", &[("cause", cause)])
        }
    }
}
