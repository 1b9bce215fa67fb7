//! The lines above and below a grid: telling them from rows, and the settings that they may state.

use std::collections::BTreeSet;

use super::NotationError;
use super::rows::{self, Line, Row, layers};
use super::symbols::Alphabet;
use crate::rules::{Grid, Shape};

/// Takes the titles from the start of the rows, and the remarks from their end.
pub fn take<'a>(
    rows: &mut Vec<Row<'a>>,
    shape: Shape,
    alphabet: Alphabet,
) -> (Vec<Row<'a>>, Vec<Row<'a>>) {
    // Words are no cells, however many follow the grid.
    let strange = |row: &Row| {
        row.symbols.iter().filter(|&&it| it.is_alphabetic() && !Alphabet::Position.has(it)).count()
    };
    let is_remark = |row: &Row| {
        let is_long =
            words(row.text).any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
        is_words(row)
            && is_long
            && strange(row) > 1
            && (shape != Shape::Cube || row.symbols.iter().any(|&it| !alphabet.has(it)))
    };
    let remarks = rows.split_off(
        rows.iter().rposition(|row| !is_remark(row)).map_or(rows.len(), |last| last + 1),
    );
    let last = rows.len().saturating_sub(1);
    let count = (0..last).find(|&at| !is_title(&rows[at..], shape == Shape::Cube, alphabet));
    (rows.drain(..count.unwrap_or(last)).collect(), remarks)
}

fn is_words(row: &Row) -> bool {
    let letters = || row.symbols.iter().filter(|symbol| symbol.is_alphabetic());
    letters().collect::<BTreeSet<_>>().len() >= 3 || letters().any(|letter| !letter.is_ascii())
}

/// The three numbers of a title such as “9x9x10”.
fn size(text: &str) -> Option<[usize; 3]> {
    let sides =
        text.trim_matches(rows::is_separator).split(['x', '×']).map(|side| side.parse().ok());
    sides.take(4).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// A line that has nothing but a number. Between the bars of a table, that is a cell.
fn lone_number(row: &Row) -> Option<usize> {
    if row.text.contains('|') {
        return None;
    }
    row.text.trim_matches(rows::is_separator).parse().ok()
}

/// Whether the first row is words, or a size such as “9x9x10”, rather than cells.
/// A row with a slip in it is not, nor is one in
/// a notation that we do not know: dropping either would silently give another board.
fn is_title(rows: &[Row], cube: bool, alphabet: Alphabet) -> bool {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let symbols = &first.symbols;
    let foreign = || symbols.iter().copied().filter(|&symbol| !alphabet.has(symbol));
    let letters = || symbols.iter().filter(|symbol| symbol.is_alphabetic());
    let as_wide = symbols.len() == last.symbols.len();
    let is_words = is_words(first) && (cube || foreign().next().is_some());
    let is_apart = |row: &Row| rows::words(row.text).nth(1).is_some();
    let states_size = |[width, height, _]: [usize; 3]| {
        !as_wide || (width, height) == (last.symbols.len(), rows.len() - 1)
    };
    if size(first.text).is_some_and(states_size)
        || (lone_number(first).is_some()
            && symbols.len() < 7
            && is_apart(&rows[1])
            && is_apart(last)
            && first.text.len() != last.text.len()
            && !first.text.starts_with(' '))
    {
        return true;
    }
    // Where zeros are blank, rows are alike only in the length of their text.
    let fits = as_wide || (!is_words && first.text.len() == last.text.len());
    if fits && !is_words {
        return false;
    }

    let strange = foreign().count();
    let is_prose = is_words && words(first.text).filter(|word| word.len() > 2).count() > 1;
    if strange * 2 > symbols.len()
        || (is_prose && strange > 1)
        || (!fits && (strange > 1 || rows[1].spaced && !cube))
    {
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

/// The count of mines that is `given`, or that lines such as “Mines: 10” or “9x9x10” state. They must
/// all agree. “Mines left” are those beside the `flags`.
pub fn mines(
    titles: &[Row],
    grid: Grid,
    flags: usize,
    mut given: Option<usize>,
) -> Result<Option<usize>, NotationError> {
    for row @ &Row { line, text, .. } in titles {
        let count = |word: &str| word.parse::<usize>().ok();
        let stated = match (size(text), &words(text).take(5).collect::<Vec<_>>()[..]) {
            (Some(_), _) if grid.is_layered() => None,
            (Some([width, height, mines]), _)
                if [width, height] == [grid.width(), grid.height()]
                    || [height, width] == [grid.width(), grid.height()] =>
            {
                Some(mines)
            }
            (Some(_), _) => return Err(NotationError::StatedSize { line, grid }),
            (_, ["mines", "left", left, ..]) if text.contains(&format!("-{left}")) => {
                count(left).and_then(|left| flags.checked_sub(left))
            }
            (_, ["mines", "left", left, ..]) => {
                count(left).and_then(|left| left.checked_add(flags))
            }
            (_, [.., "mines", stated] | [stated, "mines"]) => count(stated),
            // Any larger number is a year, or some other title.
            _ => lone_number(row)
                .filter(|&mines| mines < grid.cells() && !row.spaced && titles.len() == 1),
        };
        given = agree(stated.map(|stated| (line, stated)), given)?;
    }
    Ok(given)
}

/// The count of mines that is `given`, or else the one that is `stated` on a line of that number.
pub fn agree(
    stated: Option<(usize, usize)>,
    given: Option<usize>,
) -> Result<Option<usize>, NotationError> {
    match (stated, given) {
        (Some((line, stated)), Some(mines)) if stated != mines => {
            Err(NotationError::StatedMines { line, stated, mines })
        }
        (Some((_, stated)), _) => Ok(Some(stated)),
        (None, _) => Ok(given),
    }
}
