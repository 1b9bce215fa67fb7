//! What a player can do to a cell.

use serde::{Deserialize, Serialize};

/// Something that a player does to one cell. Written as `reveal`, `chord` and so on.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    /// Opens it, unless it has a flag.
    Reveal,
    /// Reveals the unflagged neighbours of a number that has exactly its count of flags.
    Chord,
    /// Puts a flag on it.
    Flag,
    /// Puts a question mark on it.
    Question,
    /// Takes away a flag or a question mark.
    Unflag,
}
