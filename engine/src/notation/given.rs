//! What a reader is told of a text, beside the text itself.

use jiff::tz::TimeZone;

use crate::decode::Region;
use crate::rules::{Shape, Tile};

/// Symbols that have two meanings, such as `.`, each with the tile that it is taken for.
pub type Assumed = Vec<(char, Tile)>;

/// What is known of a file or a text from outside it. The default knows nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    /// The shape of its cells. Without one they are squares, unless the text says otherwise.
    pub shape: Option<Shape>,
    /// A position's total of mines. A text that states another is refused.
    pub mines: Option<usize>,
    /// What symbols with two meanings are to be taken for.
    pub symbols: Assumed,
    /// Whether to take the position of a file that has its board too.
    pub wants_position: bool,
    /// Where the file most likely comes from, which decides the encoding of a short name in it.
    pub region: Region,
    /// The time zone of a date that names none. Without one it is UTC.
    pub time_zone: Option<TimeZone>,
}

impl From<Option<Shape>> for Given {
    fn from(shape: Option<Shape>) -> Self {
        Self { shape, ..Self::default() }
    }
}
