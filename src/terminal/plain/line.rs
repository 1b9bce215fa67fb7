//! One line of plain mode, as people type it.

use anyhow::{Result, anyhow, bail};
use flagstone_engine::rules::{Action, Cell, Grid};
use unicode_normalization::UnicodeNormalization;

use crate::present::{gettext, gettext_f, names};

/// Longer than any move, and short enough to quote in a message.
const MAX_CHARS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Empty,
    Move(Action, Cell),
    Hint,
    /// Every step of the hint's proof.
    Explain,
    Odds,
    /// One move by a computer player, who may be named.
    Watch(Option<crate::session::Computer>),
    Help,
    Quit,
}

pub fn parse(grid: Grid, text: &str) -> Result<Line> {
    let text = tidy(text);
    if text.chars().count() > MAX_CHARS {
        bail!(gettext("this is too long to be a move"));
    }
    // A Chinese keyboard gives full-width digits, letters and commas.
    let text = tidy(&text.nfkc().collect::<String>()).to_lowercase();
    match text.as_str() {
        "" => return Ok(Line::Empty),
        "h" | "hint" => return Ok(Line::Hint),
        "e" | "explain" => return Ok(Line::Explain),
        "o" | "odds" => return Ok(Line::Odds),
        "w" | "watch" => return Ok(Line::Watch(None)),
        "?" | "help" => return Ok(Line::Help),
        "q" | "quit" | "exit" => return Ok(Line::Quit),
        _ => {}
    }
    if let Some(("w" | "watch", name)) = text.split_once(' ') {
        let computer =
            name.parse().map_err(|_| anyhow!(gettext("expected solver, neural or basic")))?;
        return Ok(Line::Watch(Some(computer)));
    }
    // The action may come after the cell or before it, and needs no space.
    let is_letter = |c: char| c.is_alphabetic() || c == '?';
    let (place, word) = match text.trim_start_matches(is_letter) {
        rest if rest.len() < text.len() => (rest, &text[..text.len() - rest.len()]),
        _ => text.split_at(text.trim_end_matches(is_letter).len()),
    };
    if !place.contains(|c: char| c.is_ascii_digit()) {
        bail!(gettext_f("“{text}” is not a move; “help” shows what is", &[("text", &text)]));
    }
    Ok(Line::Move(action(word)?, parse_cell(grid, place.trim())?))
}

/// The words of a line, with one space between them.
fn tidy(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || ",、;|\"()\u{1a}".contains(c);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    words.take(MAX_CHARS).collect::<Vec<_>>().join(" ")
}

/// A cell as people type it: row, column and, in a cube, layer, counted from 1.
pub fn parse_cell(grid: Grid, text: &str) -> Result<Cell> {
    let words = text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    let numbers: Option<Vec<usize>> =
        words.map(|word| word.parse::<usize>().ok()?.checked_sub(1)).collect();
    let found = match (numbers.as_deref(), grid.is_layered()) {
        (Some(&[row, column, layer]), true) => grid.cell(column, row, layer),
        (Some(&[row, column]), false) => grid.cell(column, row, 0),
        _ => None,
    };
    found.ok_or_else(|| {
        let (first, last) = (names::typed(grid, 0), names::typed(grid, grid.cells() - 1));
        let values: crate::present::Values = &[("text", &text), ("first", &first), ("last", &last)];
        anyhow!(match grid.is_layered() {
            true =>
                gettext_f("“{text}” is not a row, column and layer from {first} to {last}", values),
            _ => gettext_f("“{text}” is not a row and column from {first} to {last}", values),
        })
    })
}

fn action(word: &str) -> Result<Action> {
    match word {
        "" | "r" | "reveal" => Ok(Action::Reveal),
        "f" | "flag" => Ok(Action::Flag),
        "u" | "unflag" => Ok(Action::Unflag),
        "q" | "?" | "question" => Ok(Action::Question),
        "c" | "chord" => Ok(Action::Chord),
        _ => Err(anyhow!(gettext_f(
            "“{text}” is not an action; use reveal, flag, unflag, question or chord",
            &[("text", &word)]
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_may_be_spelt_in_many_ways() {
        let grid = "square-9x9".parse().unwrap();
        for text in [
            "2 3 flag",
            "2,3,F",
            " 2;\t3  FLAG \r\n",
            "2 3f",
            "（２，３）Ｆ",
            "f 2 3",
            "(2, 3) f",
            "\"2\",\"3\",\"f\",",
        ] {
            assert_eq!(parse(grid, text).unwrap(), Line::Move(Action::Flag, 11), "{text}");
        }
        assert_eq!(parse(grid, "2 3").unwrap(), Line::Move(Action::Reveal, 11));
        assert_eq!(parse(grid, "2 3 q").unwrap(), Line::Move(Action::Question, 11));
        assert_eq!(parse(grid, "Q").unwrap(), Line::Quit);
        assert_eq!(parse(grid, ",,").unwrap(), Line::Empty);
    }

    #[test]
    fn a_doubtful_line_is_never_played() {
        let grid = "square-9x9".parse().unwrap();
        for text in
            ["2", "2 3 4", "0 1", "10 1", "-2 3", "2.5 3", "2 3 flga", "f 2 3 r", "2 3 f r", "é"]
        {
            assert!(parse(grid, text).is_err(), "{text}");
        }
    }
}
