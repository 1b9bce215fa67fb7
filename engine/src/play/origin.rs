//! What a game counts for, and a word for how it began.

use std::{fmt, str::FromStr};

use crate::rules::serde_as_text;

/// The most bytes in an [`Origin`]'s label.
const MAX_LABEL: usize = 15;

/// What a game counts for. This is all that the rules know of why it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Stakes {
    /// Nobody has seen the board, and a win with no help may enter the high scores.
    Ranked,
    /// The player has not seen the board, so the game counts, but not in the high scores.
    Unranked,
    /// It is played against others, so it can be neither paused nor helped.
    Competitive,
    /// The player could have seen the board before.
    Practice,
    /// Practice on a position that the computer's moves have set up.
    Prepared,
    /// It was read from a file, and anyone can edit a file.
    Imported,
}

/// How a game began: its [`Stakes`], and a label that the engine stores but does not interpret.
///
/// A program names its own kinds of game with [`Origin::new`]. An origin is written as its label,
/// followed by a colon and the stakes unless the record format implies them by that label.
///
/// ```
/// use flagstone_engine::play::{Origin, Stakes};
///
/// let cup = Origin::new("cup", Stakes::Competitive).expect("it is a short word");
/// assert_eq!(cup.to_string(), "cup:competitive");
/// assert_eq!("fresh".parse(), Ok(Origin::FRESH));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The label is padded with zeros, which keeps the type `Copy` and usable in constants.
    label: [u8; MAX_LABEL],
    stakes: Stakes,
}

/// A text is not an [`Origin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an origin is a word of 1 to {MAX_LABEL} small letters")]
pub struct OriginError;

impl Origin {
    /// A new random board.
    pub const FRESH: Self = Self::known("fresh", Stakes::Ranked);
    /// A board from a seed that the player gave.
    pub const SEED: Self = Self::known("seed", Stakes::Practice);
    /// The board of an earlier game.
    pub const RETRY: Self = Self::known("retry", Stakes::Practice);
    /// A game that was taken up from a moment of another.
    pub const CONTINUED: Self = Self::known("continued", Stakes::Practice);
    /// A board from a share code.
    pub const CODE: Self = Self::known("code", Stakes::Practice);
    /// A board from a file.
    pub const FILE: Self = Self::known("file", Stakes::Practice);
    /// A game that was played in another program, or by someone else.
    pub const IMPORTED: Self = Self::known("imported", Stakes::Imported);

    /// Names a kind of game. `None` unless the label is 1 to 15 small ASCII letters.
    pub const fn new(label: &str, stakes: Stakes) -> Option<Self> {
        if label.is_empty() || label.len() > MAX_LABEL {
            return None;
        }
        let mut padded = [0; MAX_LABEL];
        let mut index = 0;
        while index < label.len() {
            padded[index] = label.as_bytes()[index];
            if !padded[index].is_ascii_lowercase() {
                return None;
            }
            index += 1;
        }
        Some(Self { label: padded, stakes })
    }

    const fn known(label: &str, stakes: Stakes) -> Self {
        Self::new(label, stakes).expect("the label is a short word")
    }

    /// The word that it was made with.
    pub fn label(&self) -> &str {
        str::from_utf8(&self.label).expect("a label is ASCII").trim_end_matches('\0')
    }

    /// What the game counts for.
    pub fn stakes(self) -> Stakes {
        self.stakes
    }
}

/// Version 1 of the record format has no field for the stakes, and spells them with these words.
fn implied_stakes(label: &str) -> Stakes {
    match label {
        "fresh" => Stakes::Ranked,
        "daily" => Stakes::Unranked,
        "race" => Stakes::Competitive,
        "imported" => Stakes::Imported,
        _ => Stakes::Practice,
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label())?;
        if self.stakes != implied_stakes(self.label()) {
            write!(f, ":{}", self.stakes)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Origin {
    type Err = OriginError;

    fn from_str(text: &str) -> Result<Self, OriginError> {
        let (label, stakes) = match text.split_once(':') {
            Some((label, stakes)) => (label, stakes.parse().map_err(|_| OriginError)?),
            None => (text, implied_stakes(text)),
        };
        Self::new(label, stakes).ok_or(OriginError)
    }
}

serde_as_text!(Origin);
