//! Players' names, which come from other people's files and programs.

use unicode_normalization::UnicodeNormalization;

/// The most characters kept of a player's name.
pub const MAX_NAME: usize = 100;

/// One line of at most `most` characters, which cannot steer a terminal or reorder the text around
/// it. It may still look like markup. `None` if nothing is left.
pub fn tidy_name(text: &str, most: usize) -> Option<String> {
    // Joiners stay, because scripts and emoji need them.
    let unseen = |c: char| {
        c.is_control() && !c.is_whitespace()
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let line = text.replace(unseen, "").split_whitespace().take(most).collect::<Vec<_>>().join(" ");
    let short: String = line.nfc().take(most).collect();
    (!short.is_empty()).then(|| short.trim_end().to_owned())
}
