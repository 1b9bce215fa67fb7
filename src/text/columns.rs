//! Aligning text in a terminal, where a Chinese character takes two columns.

use unicode_width::UnicodeWidthStr;

pub fn width(text: &str) -> usize {
    text.width()
}

pub fn left(text: &str, columns: usize) -> String {
    text.to_owned() + &gap(text, columns)
}

pub fn right(text: &str, columns: usize) -> String {
    gap(text, columns) + text
}

fn gap(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_twice_and_nothing_is_cut() {
        assert_eq!(
            [left("初级", 5), right("初级", 5), left("Expert", 5)],
            ["初级 ", " 初级", "Expert"]
        );
    }
}
