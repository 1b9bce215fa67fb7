//! What each way of writing a cell means.

use std::borrow::Cow;

use crate::rules::{Shape, Tile};

/// What a symbol says of a cell, unless it is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Covered,
    /// On a board, `*` is a mine.
    Flag,
    /// A zero to some, and a covered cell to others.
    Either,
}

const MEANINGS: [(&str, Meaning); 4] = [
    ("#?xhu", Meaning::Covered),
    (SHAPES, Meaning::Covered),
    ("f!*@⚑⚐▶", Meaning::Flag),
    (".·_-🟦⬛", Meaning::Either),
];

/// Each of these is a covered cell by itself. Beside another symbol for one, it may be the zero.
pub const SHAPES: &str = "■□▢▪▫◻◼█▓▒░⬜";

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
    // Each colour stays a symbol of its own, since a text may use one for zeros and one for covered cells.
    (&[":white_large_square:"], "⬜"),
    (&[":black_large_square:"], "⬛"),
    (&[":blue_square:"], "🟦"),
    // What makes a digit a keycap, and what Markdown puts around a symbol.
    (&["\u{fe0f}", "\u{20e3}", "\u{200b}", "\\", "`"], ""),
];

/// A line in lower case, with one character for each cell.
pub fn plain(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| byte.is_ascii() && !b":\\`|".contains(&byte)) {
        return line.into();
    }
    // Discord hides each cell between double bars.
    let pieces = Vec::from_iter(line.trim().split("||"));
    let is_hidden = pieces.len() > 2
        && pieces.len() % 2 == 1
        && (0..).zip(&pieces).all(|(at, it)| it.trim().is_empty() == (at % 2 == 0));
    let line = if is_hidden { &pieces.concat().replace("**", "") } else { line };
    let (mut rest, mut plain) = (line, String::new());
    while let Some(first) = rest.chars().next() {
        let spellings =
            EMOJI.iter().flat_map(|&(all, symbol)| all.iter().map(move |it| (it, symbol)));
        let mut spellings =
            spellings.take_while(|_| !first.is_ascii_alphanumeric() && first != ' ');
        let letter = rest
            .strip_prefix(":regional_indicator_")
            .and_then(|rest| rest.split_once(':'))
            .filter(|it| it.0.len() == 1);
        let after = &rest[first.len_utf8()..];
        rest = match (
            spellings.find_map(|(it, symbol)| Some((symbol, rest.strip_prefix(it)?))).or(letter),
            first,
        ) {
            (Some((symbol, after)), _) => {
                plain += symbol;
                after
            }
            // Letters in squares, and the wide forms that a Chinese or Japanese keyboard types.
            (None, '🇦'..='🇿' | '！'..='～') => {
                let (zero, ascii) = if first >= '🇦' { ('🇦', b'a') } else { ('！', b'!') };
                plain.push(char::from(ascii + (u32::from(first) - u32::from(zero)) as u8));
                after
            }
            (None, _) => {
                plain.push(if "│┃║".contains(first) { '|' } else { first });
                after
            }
        };
    }
    plain.into()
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

    pub fn meaning(self, symbol: char) -> Option<Meaning> {
        let symbols = MEANINGS.iter().filter(|_| self.number(symbol).is_none());
        symbols.into_iter().find_map(|&(all, meaning)| all.contains(symbol).then_some(meaning))
    }

    pub fn has(self, symbol: char) -> bool {
        match self {
            Self::Board => matches!(symbol, '*' | '.'),
            _ => self.number(symbol).is_some() || self.meaning(symbol).is_some(),
        }
    }

    /// Whether it is covered for certain.
    pub fn is_covered(self, symbol: char) -> bool {
        self != Self::Board
            && self.meaning(symbol).is_some_and(|meaning| meaning != Meaning::Either)
    }

    pub fn number(self, symbol: char) -> Option<u8> {
        symbol.to_digit(if self == Self::CubePosition { 27 } else { 10 }).map(|number| number as u8)
    }

    /// A symbol that may be either is covered here.
    pub fn tile(self, symbol: char) -> Tile {
        let closed =
            || if self.meaning(symbol) == Some(Meaning::Flag) { Tile::Flag } else { Tile::Covered };
        self.number(symbol).map_or_else(closed, Tile::Open)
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
