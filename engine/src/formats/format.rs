//! The kinds of file.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// A kind of file or of pasted text. It is displayed, parsed and stored as its name in lower case.
///
/// ```
/// use flagstone_engine::formats::Format;
///
/// assert_eq!(Format::from_name("best.AVF"), Some(Format::Avf));
/// assert_eq!("rawvf".parse(), Ok(Format::Rawvf));
/// assert!(Format::Avf.is_replay() && !Format::Avf.is_writable());
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// Flagstone's replay: a [`Record`](crate::play::Record) as JSON.
    Json,
    /// Minesweeper Arbiter's replay.
    Avf,
    /// Metasweeper's replay.
    Evf,
    /// Minesweeper Clone's replay.
    Mvf,
    /// The replay as text that converters and several programs write.
    Rawvf,
    /// Viennasweeper's replay.
    Rmv,
    /// Metasweeper's run of several games.
    Evfs,
    /// A board as bytes. It is also named ABF.
    Mbf,
    /// A board or a position as rows of symbols, the way people type them.
    Text,
    /// JSMinesweeper's position.
    Mine,
    /// Metasweeper's board or position as text.
    Board,
    /// Metasweeper's board or position as a list of rows of numbers.
    Array,
    /// JSMinesweeper's link to a position, or a ZiNi calculator's link to a board.
    Link,
    /// A game ID of Simon Tatham's Mines.
    Tatham,
    /// MBF as hexadecimal text.
    Hex,
    /// Flagstone's share code.
    Code,
}
