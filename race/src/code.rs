//! The code that lets a player into a room.

use std::fmt;

use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;

/// The longest code that a host may choose.
const MAX_CODE_CHARS: usize = 32;
/// The length of a random code.
const RANDOM_CODE_CHARS: usize = 4;

/// The letters of a random code. With no vowels it spells no words, and no letter passes for 0, 1
/// or 5.
const LETTERS: &[u8] = b"BCDFGHJKLMNPQRTVWXYZ";

/// A room's code, in capital letters and digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomCode(String);

impl RoomCode {
    pub(crate) fn random() -> Self {
        let mut code = String::new();
        for _ in 0..RANDOM_CODE_CHARS {
            let &letter = LETTERS.choose(&mut rand::rng()).expect("there are letters");
            code.push(char::from(letter));
        }
        Self(code)
    }

    /// Only letters and digits count, in either case and width. `None` if there are none, or over
    /// 32. A host's invitation, which begins “Room code: KQRX” in any language, gives its code.
    pub fn parse(text: &str) -> Option<Self> {
        let first_line = text.trim().lines().next()?;
        let labelled = first_line.split_once(": ").or_else(|| first_line.split_once('：'));
        let typed = labelled.map_or(text, |(_, code)| code);
        let code: String =
            typed.nfkc().flat_map(char::to_uppercase).filter(|c| c.is_alphanumeric()).collect();
        if code.is_empty() || code.chars().count() > MAX_CODE_CHARS {
            return None;
        }
        Some(Self(code))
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
    fn a_code_is_the_same_however_it_is_typed_or_pasted() {
        for typed in [
            "kq-7x",
            "kq:7x",
            " K Q 7 X\r\n",
            "\u{feff}“KQ7X”.",
            "ｋｑ７Ｘ",
            "Room code: KQ7X\r\nAddress: 192.0.2.7:99",
            "房间码：KQ7X\n地址：192.0.2.7:99",
        ] {
            assert_eq!(RoomCode::parse(typed).unwrap().to_string(), "KQ7X", "{typed:?}");
        }
        for bad in ["", " - ", &"K".repeat(33)] {
            assert_eq!(RoomCode::parse(bad), None, "{bad:?}");
        }
    }
}
