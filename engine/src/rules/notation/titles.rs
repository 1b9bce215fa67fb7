//! The lines above a grid: telling them from rows, and the settings that they may state.

use std::collections::BTreeSet;

use super::NotationError;
use super::rows::{Alphabet, Line, Row, layers};
use crate::rules::{Grid, Shape};

/// How many of the first rows are titles.
pub fn count(rows: &[Row], shape: Shape, alphabet: Alphabet) -> usize {
    let last = rows.len().saturating_sub(1);
    (0..last).find(|&at| !is_title(&rows[at..], shape == Shape::Cube, alphabet)).unwrap_or(last)
}

/// Whether the first row is words, or a size such as “9x9x10”, rather than cells.
/// A row with a slip in it is not, nor is one in
/// a notation that we do not know: dropping either would silently give another board.
fn is_title(rows: &[Row], cube: bool, alphabet: Alphabet) -> bool {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let symbols = &first.symbols;
    let foreign = || symbols.iter().copied().filter(|&symbol| !alphabet.has(symbol));
    let letters = || symbols.iter().filter(|symbol| symbol.is_alphabetic());
    let is_words =
        letters().collect::<BTreeSet<_>>().len() >= 3 || letters().any(|c| !c.is_ascii());
    let as_wide = symbols.len() == last.symbols.len();
    // Where zeros are blank, rows are alike only in the length of their text.
    let fits = as_wide || (!is_words && first.text.len() == last.text.len());
    if fits && !is_words {
        return false;
    }
    let sides = first.text.trim().split('x').map(|side| side.parse::<usize>().ok());
    if !as_wide && sides.collect::<Option<Vec<_>>>().is_some_and(|sides| sides.len() == 3) {
        return true;
    }
    let strange = foreign().count();
    if strange * 2 > symbols.len() || (!fits && (strange > 1 || rows[1].spaced && !cube)) {
        return true;
    }
    // Most letters are numbers in a cube, so there a title shows by being one row too many.
    let even = |rows| layers(rows).windows(2).all(|pair| pair[0].len() == pair[1].len());
    cube && letters().count() * 2 > symbols.len() && even(&rows[1..]) && !(fits && even(rows))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The grid that is `given`, or that a line such as “Grid: hex” states.
pub fn grid(lines: &[Line], mut given: Option<Shape>) -> Result<Option<Shape>, NotationError> {
    let named = |word: &str| match word {
        "hex" | "hexagon" | "hexagons" | "hexagonal" => Some(Shape::Hex),
        "cube" | "cubic" => Some(Shape::Cube),
        "square" => Some(Shape::Square),
        _ => None,
    };
    for &(line, text) in lines {
        let Some(shape) = words(text).find_map(named) else { continue };
        let stated =
            words(text).all(|word| named(word).is_some() || ["grid", "shape"].contains(&word));
        match given {
            None if stated => given = Some(shape),
            // A passing mention yields to what was asked for, but not to a mere default.
            _ if given.unwrap_or_default() == shape || (given.is_some() && !stated) => {}
            _ => return Err(NotationError::StatedGrid { line, shape }),
        }
    }
    Ok(given)
}

/// A title such as “Mines: 10” or “9x9x10” must agree with the count that is used.
pub fn check_mines(titles: &[Row], grid: Grid, mines: usize) -> Result<(), NotationError> {
    let size = format!("{}x{}x", grid.width(), grid.height());
    for &Row { line, text, .. } in titles {
        let stated = match words(text).take(5).collect::<Vec<_>>()[..] {
            [.., "mines", count] | [count, "mines"] => Some(count),
            [word] if grid.shape() != Shape::Cube => word.strip_prefix(&size),
            _ => None,
        };
        if let Some(stated) = stated.and_then(|count| count.parse().ok()).filter(|&it| it != mines)
        {
            return Err(NotationError::StatedMines { line, stated, mines });
        }
    }
    Ok(())
}
