//! What each way of writing a cell means.

use std::borrow::Cow;

use crate::rules::{Shape, Tile};

/// What a symbol says of a cell, unless it is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Covered,
    /// On a board, `*` is a mine.
    Flag,
    /// It is a zero to some people, and a covered cell to others.
    Either,
}

const MEANINGS: [(&str, Meaning); 4] = [
    ("#?xhu", Meaning::Covered),
    (BOX_SYMBOLS, Meaning::Covered),
    ("f!*@⚑⚐▶", Meaning::Flag),
    (".·_-🟦⬛", Meaning::Either),
];

/// Each of these is a covered cell by itself. Beside another symbol for one, it may be the zero.
pub(super) const BOX_SYMBOLS: &str = "■□▢▪▫◻◼█▓▒░⬜";

/// Emoji, as they are shown and as Discord spells them, and the plain symbol of each.
const EMOJI: [(&[&str], &str); 18] = [
    (&[":zero:", ":stop_button:", "⏹"], "0"),
    (&[":one:"], "1"),
    (&[":two:"], "2"),
    (&[":three:"], "3"),
    (&[":four:"], "4"),
    (&[":five:"], "5"),
    (&[":six:"], "6"),
    (&[":seven:"], "7"),
    (&[":eight:"], "8"),
    (&[":nine:"], "9"),
    (&[":keycap_ten:", "🔟"], "10"),
    (&[":grey_question:", ":question:", ":x:", "❔", "❓", "❌"], "#"),
    (&[":flag_black:", ":triangular_flag_on_post:", "🏴", "🚩"], "!"),
    (&[":bomb:", ":boom:", "💣", "💥"], "*"),
    // Each colour stays a symbol of its own, since a text may use one for zeros and another for
    // covered cells.
    (&[":white_large_square:"], "⬜"),
    (&[":black_large_square:"], "⬛"),
    (&[":blue_square:"], "🟦"),
    // These make a digit a keycap, or are what Markdown puts around a symbol.
    (&["\u{fe0f}", "\u{20e3}", "\u{200b}", "\\", "`"], ""),
];

/// Respells a line in lower case with one character for each cell.
pub(super) fn plain(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| byte.is_ascii() && !b":\\`|".contains(&byte)) {
        return line.into();
    }
    let line = without_spoilers(line);
    let mut rest: &str = &line;
    let mut plain = String::new();
    while let Some(first) = rest.chars().next() {
        if !first.is_ascii_alphanumeric()
            && first != ' '
            && let Some((symbol, after)) = split_emoji(rest)
        {
            plain += symbol;
            rest = after;
        } else {
            plain.push(to_ascii(first));
            rest = &rest[first.len_utf8()..];
        }
    }
    plain.into()
}

/// Takes away the double bars between which Discord hides each cell.
fn without_spoilers(line: &str) -> Cow<'_, str> {
    let pieces: Vec<&str> = line.trim().split("||").collect();
    let alternates = |(index, piece): (usize, &&str)| piece.trim().is_empty() == (index % 2 == 0);
    if pieces.len() > 2 && pieces.len() % 2 == 1 && pieces.iter().enumerate().all(alternates) {
        pieces.concat().replace("**", "").into()
    } else {
        line.into()
    }
}

/// If a text begins with an emoji, returns its plain symbol and the rest of the text.
fn split_emoji(text: &str) -> Option<(&str, &str)> {
    for &(spellings, symbol) in &EMOJI {
        if let Some(rest) = spellings.iter().find_map(|spelling| text.strip_prefix(spelling)) {
            return Some((symbol, rest));
        }
    }
    let (letter, rest) = text.strip_prefix(":regional_indicator_")?.split_once(':')?;
    if letter.len() == 1 { Some((letter, rest)) } else { None }
}

/// The ASCII form of a character that has one. Any other stays as it is.
fn to_ascii(symbol: char) -> char {
    let shifted = |from: char, to: u8| char::from(to + (u32::from(symbol) - u32::from(from)) as u8);
    match symbol {
        // These are the letters in squares.
        '🇦'..='🇿' => shifted('🇦', b'a'),
        // These are the wide forms that a Chinese or Japanese keyboard types.
        '！'..='～' => shifted('！', b'!'),
        '│' | '┃' | '║' => '|',
        _ => symbol,
    }
}

/// The symbols that are cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Board,
    Position,
    /// Numbers go on from `a`, so `f` and `h` are not covered cells.
    CubePosition,
}

impl Alphabet {
    pub fn of_position(shape: Shape) -> Self {
        if shape == Shape::Cube { Self::CubePosition } else { Self::Position }
    }

    /// `None` for a number, and for a symbol that is no cell.
    pub fn meaning(self, symbol: char) -> Option<Meaning> {
        if self.number(symbol).is_some() {
            return None;
        }
        MEANINGS.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|&(_, meaning)| meaning)
    }

    pub fn has(self, symbol: char) -> bool {
        match self {
            Self::Board => matches!(symbol, '*' | '.'),
            _ => self.number(symbol).is_some() || self.meaning(symbol).is_some(),
        }
    }

    /// Whether a symbol is for certain a covered cell, with a flag or without.
    pub fn is_covered(self, symbol: char) -> bool {
        self != Self::Board
            && matches!(self.meaning(symbol), Some(Meaning::Covered | Meaning::Flag))
    }

    pub fn number(self, symbol: char) -> Option<u8> {
        let radix = if self == Self::CubePosition { 27 } else { 10 };
        symbol.to_digit(radix).map(|number| number as u8)
    }

    /// A symbol's tile. One that may be either a zero or a covered cell is covered here.
    pub fn tile(self, symbol: char) -> Tile {
        match self.number(symbol) {
            Some(number) => Tile::Open(number),
            None if self.meaning(symbol) == Some(Meaning::Flag) => Tile::Flag,
            None => Tile::Covered,
        }
    }

    /// The symbol for the cell that people leave blank.
    pub fn zero(self) -> char {
        if self == Self::Board { '.' } else { '0' }
    }

    /// The symbol of a word that is one cell. A cube's numbers from 10 up may be written in digits.
    pub fn single(self, word: &str) -> Option<char> {
        match word.parse() {
            Ok(number @ 10..=26) if self == Self::CubePosition => char::from_digit(number, 27),
            _ => word.parse().ok(),
        }
    }
}
