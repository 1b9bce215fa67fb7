//! A player's name, as the others get to see it.

use std::fmt;

use flagstone_engine::play::tidy_name;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MAX_NAME_CHARS: usize = 24;

/// One short line that cannot steer a terminal or reorder the text around it. It may still look
/// like markup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// Tidies any text into a name. If nothing is left of it, the name is “?”.
    pub fn new(text: &str) -> Self {
        Self(tidy_name(text, MAX_NAME_CHARS).unwrap_or_else(|| "?".to_owned()))
    }

    /// The name with a number, as in “Sam 2”, to tell it from a namesake.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        let stem: String = self.0.chars().take(MAX_NAME_CHARS - 3).collect();
        Self::new(&format!("{stem} {number}"))
    }

    /// Whether the two differ in no more than case and character width.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let folded = |name: &Self| name.0.nfkc().collect::<String>().to_lowercase();
        folded(self) == folded(other)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_text() {
        assert_eq!(Name::new(" Tom &\r\n<Jo>\u{202e}\x1b[2J ").as_str(), "Tom & <Jo>[2J");
        assert_eq!(Name::new("\0 \t\u{200b}").as_str(), "?");
        assert_eq!(Name::new(&"é".repeat(99)).numbered(12).as_str(), "é".repeat(21) + " 12");
    }

    #[test]
    fn a_name_is_the_same_however_it_is_typed() {
        let name = Name::new("Zoé Li");
        for typed in
            ["\u{feff}Zoé Li\r\n", "Zoe\u{301}\u{a0}Li", "Zoé \u{200b} Li", "Zoé\u{3000}Li"]
        {
            assert_eq!(Name::new(typed), name, "{typed:?}");
        }
        assert!(name.is_like(&Name::new("ZOÉ ｌｉ")) && !name.is_like(&Name::new("Zoe Li")));
    }
}
