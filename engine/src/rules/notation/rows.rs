//! Lines of text as rows of symbols, with every separator left out.

use crate::rules::Shape;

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

/// The symbols that are cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Board,
    Position,
    /// Numbers go on from `a`, so `f` and `h` are not covered cells.
    CubePosition,
}

impl Alphabet {
    pub fn of_position(shape: Shape) -> Self {
        if shape == Shape::Cube { Self::CubePosition } else { Self::Position }
    }

    pub fn has(self, symbol: char) -> bool {
        match self {
            Self::Board => matches!(symbol, '*' | '.'),
            _ => self.is_covered(symbol) || self.number(symbol).is_some(),
        }
    }

    pub fn is_covered(self, symbol: char) -> bool {
        match self {
            Self::Board => false,
            Self::Position => matches!(symbol, '#' | '?' | 'x' | 'f' | 'h'),
            Self::CubePosition => matches!(symbol, '#' | '?' | 'x'),
        }
    }

    pub fn number(self, symbol: char) -> Option<u8> {
        symbol.to_digit(if self == Self::CubePosition { 27 } else { 10 }).map(|number| number as u8)
    }

    /// The cell that people leave blank.
    pub fn zero(self) -> char {
        if self == Self::Board { '.' } else { '0' }
    }

    /// A word that is one cell. A cube's numbers from 10 up may be written in digits.
    pub fn single(self, word: &str) -> Option<char> {
        match word.parse() {
            Ok(number @ 10..=26) if self == Self::CubePosition => char::from_digit(number, 27),
            _ => word.parse().ok(),
        }
    }
}

pub fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || [',', ';', '|', '"', '\u{feff}', '\u{1a}'].contains(&symbol)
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
        let words = || text.split(is_separator).filter(|word| !word.is_empty());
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
