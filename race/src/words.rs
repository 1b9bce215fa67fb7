//! The two things that players type for each other: names and room codes.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

const MAX_NAME: usize = 24;
const MAX_CODE: usize = 32;

/// No vowels, so no words; and no letter that is easily taken for a digit.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRTVWXYZ";

/// One short line that cannot steer a terminal or reorder the text around it. It may still look
/// like markup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub fn new(text: &str) -> Self {
        let steers = |c: char| {
            c.is_control()
                || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
                || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(steers, "");
        let short: String = line.trim().chars().take(MAX_NAME).collect();
        Self(if short.is_empty() { "?" } else { short.trim_end() }.to_owned())
    }

    /// For a namesake: “Sam 2”.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        let stem: String = self.0.chars().take(MAX_NAME - 3).collect();
        Self::new(&format!("{stem} {number}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What lets a player into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomCode(String);

impl RoomCode {
    pub fn random() -> Self {
        let letter = |_| CODE_LETTERS.choose(&mut rand::rng()).map(|&byte| char::from(byte));
        Self((0..4).filter_map(letter).collect())
    }

    /// Only letters and digits count, in either case. `None` if there are none, or over 32.
    pub fn parse(text: &str) -> Option<Self> {
        let code: String = text.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect();
        (1..=MAX_CODE).contains(&code.chars().count()).then_some(Self(code))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_text() {
        assert_eq!(Name::new(" Tom &\r\n<Jo>\u{202e}\x1b[2J ").as_str(), "Tom & <Jo>[2J");
        assert_eq!(Name::new("\0 \t").as_str(), "?");
        assert_eq!(Name::new(&"é".repeat(99)).numbered(12).as_str(), "é".repeat(21) + " 12");
    }

    #[test]
    fn a_code_is_the_same_however_it_is_typed() {
        for typed in ["kq-7x", " K Q 7 X\r\n", "“KQ7X”."] {
            assert_eq!(RoomCode::parse(typed).unwrap().to_string(), "KQ7X");
        }
        assert_eq!(RoomCode::parse(" - "), None);
    }
}
