//! Why something cannot be done.

/// Why something cannot be done. Its `Display` is a sentence in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of a grid is 0, or too long.
    #[error("each side must be from 1 to {max} cells")]
    Size {
        /// The longest side.
        max: usize,
    },
    /// There are too many mines: a board's leave no cell free, or a position's outnumber its cells.
    #[error("at most {max} mines fit")]
    Mines {
        /// The most that fit.
        max: usize,
    },
    /// The grid has no such cell.
    #[error("cell {0} is not on the board")]
    NoCell(usize),
    /// The cell is open already, or not on the grid.
    #[error("cell {0} is not a covered cell")]
    NotCovered(usize),
    /// The cell was to be opened, and is a mine.
    #[error("cell {0} is a mine")]
    Mine(usize),
    /// There is not one entry for each cell.
    #[error("{found} cells were given, where the grid has {expected}")]
    Cells {
        /// How many were given.
        found: usize,
        /// How many the grid has.
        expected: usize,
    },
    /// No layout of mines fits a position.
    #[error("no layout of mines fits these numbers and this mine count")]
    Impossible,
    /// No board without a guess was found.
    #[error("no board without guessing was found with so many mines; try {fewer}")]
    TooDense {
        /// A mine count that works on this grid.
        fewer: usize,
    },
    /// Boards without a guess were found, but none of the difficulty that was asked for.
    #[error("no board of this difficulty was found with this size and so many mines")]
    Difficulty,
    /// No board was found in the range of 3BV that a game asks for.
    #[error("no board in this range of 3BV was found; the nearest had {nearest}")]
    Bbbv {
        /// The 3BV that came nearest to it.
        nearest: usize,
    },
    /// A text or a file is damaged, ambiguous, over 64 MiB, or of another kind. This says which,
    /// and where.
    #[error("{0}")]
    Unreadable(String),
}

/// This is the error of parsing a name, such as a [`Luck`](crate::Luck) or a
/// [`Format`](crate::Format).
impl From<strum::ParseError> for Error {
    fn from(_: strum::ParseError) -> Self {
        Self::unreadable("it is none of the known names")
    }
}

impl Error {
    /// [`Self::Unreadable`] with the words of another error.
    pub(crate) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }
}
