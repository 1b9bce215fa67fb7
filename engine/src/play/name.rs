//! Players' names, which come from other people's files and programs.

use unicode_normalization::UnicodeNormalization;

/// The most characters kept of a player's name.
pub const MAX_NAME: usize = 100;

/// Whether a character acts on the text around it: a control, a line break, or a mark of direction.
pub fn steers_text(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of at most `most` characters, which cannot steer a terminal or reorder the text around
/// it. It may still look like markup. `None` if nothing is left.
pub fn tidy_name(text: &str, most: usize) -> Option<String> {
    // Joiners stay, because scripts and emoji need them.
    let unseen = |c: char| {
        steers_text(c) && !c.is_whitespace()
            || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
    };
    let line = text.replace(unseen, "").split_whitespace().take(most).collect::<Vec<_>>().join(" ");
    let short: String = line.nfc().take(most).collect();
    (!short.is_empty()).then(|| short.trim_end().to_owned())
}
