//! Lines of text as rows of symbols, with every separator left out.

use super::symbols::Alphabet;

/// More than any grid has, so a text that reaches it is refused without being read to its end.
const MOST_ROWS: usize = 2048;

/// A line's number, from 1, and its text in lower case.
pub type Line<'a> = (usize, &'a str);

pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub symbols: Vec<char>,
    /// Whether an empty line comes before it.
    pub spaced: bool,
}

pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || [',', ';', '|', '"', '\u{feff}', '\u{1a}'].contains(&symbol)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Of a run of empty lines that is longer than any grid, the rest are left out.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut counts) = (Vec::new(), [0; 2]);
    for line in (1..).zip(text.trim_start_matches('\u{feff}').split(['\n', '\r'])) {
        let count = &mut counts[usize::from(line.1.chars().all(is_separator))];
        *count += 1;
        if *count <= 4 * MOST_ROWS {
            lines.push(line);
        }
        if counts[0] == MOST_ROWS {
            break;
        }
    }
    lines
}

/// The lines that have anything but separators on them.
pub fn split<'a>(lines: &[Line<'a>], alphabet: Alphabet) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    for &(line, text) in lines {
        let words = || words(text);
        let apart =
            words().nth(1).and_then(|_| words().map(|word| alphabet.single(word)).collect());
        let symbols: Vec<char> = apart.unwrap_or_else(|| words().flat_map(str::chars).collect());
        if !symbols.is_empty() {
            let spaced = rows.last().is_some_and(|last| last.line + 1 < line);
            rows.push(Row { line, text, symbols, spaced });
        }
    }
    rows
}

pub fn layers<'a, 'b>(rows: &'b [Row<'a>]) -> Vec<&'b [Row<'a>]> {
    rows.chunk_by(|_, next| !next.spaced).collect()
}

/// The length that most rows have; of two as common, the later one's.
pub fn usual_width(rows: &[Row]) -> usize {
    let widths = || rows.iter().map(|row| row.symbols.len());
    widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
}
