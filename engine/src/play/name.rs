//! Players' names, which come from other people's files and programs.

use unicode_normalization::UnicodeNormalization;

/// The most characters kept of a player's name.
pub const MAX_NAME_CHARS: usize = 100;

/// Whether a character acts on the text around it: a control, a line break, or a mark of direction.
pub fn steers_text(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of at most `max_chars` characters, which cannot steer a terminal or reorder the text
/// around it. It may still look like markup. `None` if nothing is left.
pub fn tidy_name(text: &str, max_chars: usize) -> Option<String> {
    let visible = text.replace(is_invisible, "");
    let words: Vec<&str> = visible.split_whitespace().take(max_chars).collect();
    let short: String = words.join(" ").nfc().take(max_chars).collect();
    if short.is_empty() {
        return None;
    }
    Some(short.trim_end().to_owned())
}

/// Whether a character shows nothing, not even a gap. Joiners do not count, because scripts and
/// emoji need them.
fn is_invisible(c: char) -> bool {
    (steers_text(c) && !c.is_whitespace())
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}
