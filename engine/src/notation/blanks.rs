//! Spaces and empty fields that stand for zeros, as they do on a screen.
//!
//! Two things tell them from padding: a text that leaves zeros blank writes none, and a zero never
//! touches a covered cell.

use super::NotationError;
use super::rows::{Line, Row, is_separator};
use super::symbols::{Alphabet, Meaning};
use crate::rules::{Cell, Grid, Shape};

/// Wider than any grid, even with gaps. It bounds the work of padding the rows.
const WIDEST: usize = 8192;

/// A line's number and its cells, of which some are blank.
type Slots = (usize, Vec<Option<char>>);

/// The rows with their blanks filled in, or `None` if blanks only set cells apart. `rows` are the
/// `lines` without any blanks.
pub fn fill<'a>(
    lines: &[Line<'a>],
    rows: &[Row],
    titled: bool,
    shape: Shape,
    alphabet: Alphabet,
) -> Result<Option<Vec<Row<'a>>>, NotationError> {
    let writes_zeros = rows.iter().any(|row| row.symbols.contains(&alphabet.zero()));
    let delimiter =
        [',', ';', '\t', '|'].into_iter().find(|&c| rows.iter().all(|row| row.text.contains(c)));
    let table = match delimiter {
        _ if rows.is_empty() || lines.iter().any(|line| line.1.len() > WIDEST) => None,
        Some(delimiter) => fields(lines, delimiter, alphabet),
        None if writes_zeros => None,
        None => columns(lines, rows, shape),
    };
    let Some(mut table) = table else { return Ok(None) };
    // Empty lines around the grid are no rows, and inside a cube they set the layers apart.
    let drawn = |row: &Slots| !row.1.is_empty();
    table.truncate(table.iter().rposition(drawn).map_or(0, |last| last + 1));
    table.drain(..table.iter().position(drawn).unwrap_or(0));
    table.retain(|row| shape != Shape::Cube || row.1.iter().any(Option::is_some));

    let width = table.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let at = |row: usize, column: usize| table.get(row)?.1.get(column).copied().flatten();
    let content = |cells: &mut dyn Iterator<Item = Option<char>>| {
        cells.flatten().map(|symbol| alphabet.is_covered(symbol)).max()
    };
    let across: Vec<_> = table.iter().map(|row| content(&mut row.1.iter().copied())).collect();
    let down: Vec<_> = (0..width)
        .map(|column| content(&mut (0..table.len()).map(|row| at(row, column))))
        .collect();
    let used = |contents: &[Option<bool>]| {
        (0..contents.len()).filter(|&at| contents[at].is_some()).collect::<Vec<_>>()
    };
    let (used_rows, used_columns) = (used(&across), used(&down));

    // The blanks among the cells. Those past the end of a line count only beside others.
    let (mut written, mut doubtful) = (false, None);
    for (&row, &column) in
        used_rows.iter().flat_map(|row| used_columns.iter().map(move |it| (row, it)))
    {
        if at(row, column).is_none() {
            let short = column >= table[row].1.len();
            let around = [
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ];
            let touches = around
                .into_iter()
                .filter_map(|(row, column)| at(row, column))
                .any(|it| alphabet.is_covered(it));
            written |= !short;
            if writes_zeros || touches || (short && delimiter.is_some()) {
                doubtful = doubtful.or(Some(table[row].0));
            }
        }
    }
    if let Some(line) = doubtful {
        return if written && delimiter.is_some() {
            Err(NotationError::Blank { line })
        } else {
            Ok(None)
        };
    }
    if writes_zeros || (!written && delimiter.is_none()) {
        return Ok(None);
    }
    let (kept_rows, kept_columns) = (kept(&across), kept(&down));
    // With no other blank to go by, a whole row or column of them may as well be a margin.
    let is_margin = |row: usize| {
        across[row].is_none() && drawn(&table[row]) && (!written || (titled && row < used_rows[0]))
    };
    if let Some(&row) = kept_rows.iter().find(|&&row| is_margin(row)) {
        return Err(NotationError::Blank { line: table[row].0 });
    }
    if !written {
        let empty = kept_columns.iter().find(|&&column| down[column].is_none());
        return empty
            .map_or(Ok(None), |column| Err(NotationError::BlankColumn { column: column + 1 }));
    }
    let filled = |row: usize| Row {
        line: table[row].0,
        text: "",
        symbols: kept_columns
            .iter()
            .map(|&column| at(row, column).unwrap_or(alphabet.zero()))
            .collect(),
        spaced: row > 0 && (table[row - 1].0 + 1 < table[row].0 || !kept_rows.contains(&(row - 1))),
    };
    Ok(Some(kept_rows.iter().map(|&row| filled(row)).collect()))
}

/// A cell which shows that the blanks may be the covered cells, once [`fill`] has made them zeros.
pub fn doubtful_cell(grid: Grid, symbols: &[char], alphabet: Alphabet) -> Option<Cell> {
    if let Some(number) = starved_number(grid, symbols, alphabet) {
        return Some(number);
    }
    // If only a symbol such as `.` stands for the covered cells, it may be the other way round.
    let has = |meaning| symbols.iter().any(|&symbol| alphabet.meaning(symbol) == Some(meaning));
    if alphabet == Alphabet::Board || has(Meaning::Covered) || !has(Meaning::Either) {
        return None;
    }
    let swap = |&symbol: &char| match alphabet.meaning(symbol) {
        Some(Meaning::Either) => alphabet.zero(),
        None if symbol == alphabet.zero() => '#',
        _ => symbol,
    };
    let swapped: Vec<char> = symbols.iter().map(swap).collect();
    match starved_number(grid, &swapped, alphabet) {
        Some(_) => None,
        None => symbols.iter().position(|&symbol| symbol == alphabet.zero()),
    }
}

/// A number beside a zero that has too few covered neighbours.
fn starved_number(grid: Grid, symbols: &[char], alphabet: Alphabet) -> Option<Cell> {
    (0..symbols.len()).find(|&cell| {
        let Some(number @ 1..) = alphabet.number(symbols[cell]) else { return false };
        let around = grid.neighbours(cell);
        let covered = around.iter().filter(|&&other| alphabet.number(symbols[other]).is_none());
        covered.count() < usize::from(number)
            && around.iter().any(|&other| symbols[other] == alphabet.zero())
    })
}

/// Of rows or columns that are empty (`None`), or have a covered cell or none: those that have
/// cells, and the empty ones that can be zeros.
fn kept(contents: &[Option<bool>]) -> Vec<usize> {
    let is_kept = |&at: &usize| {
        let before = contents[..at].iter().rev().flatten().next();
        contents[at].is_some()
            || ![before, contents[at..].iter().flatten().next()].contains(&Some(&true))
    };
    (0..contents.len()).filter(is_kept).collect()
}

/// A cell for each field, if none holds more.
fn fields(lines: &[Line], delimiter: char, alphabet: Alphabet) -> Option<Vec<Slots>> {
    let slots = |&(line, text): &Line| {
        // Bars may frame a row as well as divide it.
        let framed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        let fields = framed.unwrap_or(text).split(delimiter).filter(|_| text.contains(delimiter));
        let slot = |field: &str| match field.trim_matches(is_separator) {
            "" => Some(None),
            word => alphabet.single(word).map(Some),
        };
        Some((line, fields.map(slot).collect::<Option<_>>()?))
    };
    lines.iter().map(slots).collect()
}

/// A cell for each column of characters or, where cells stand evenly apart, for each step.
fn columns(lines: &[Line], rows: &[Row], shape: Shape) -> Option<Vec<Slots>> {
    let slot = |symbol: char| (!is_separator(symbol)).then_some(symbol);
    let mut table: Vec<Slots> =
        lines.iter().map(|&(line, text)| (line, text.chars().map(slot).collect())).collect();
    // Numbers of two digits do not line up.
    let symbols: usize = table.iter().map(|row| row.1.iter().flatten().count()).sum();
    if symbols != rows.iter().map(|row| row.symbols.len()).sum::<usize>() {
        return None;
    }
    let is_shifted = |row: &Slots| (row.0 + rows[0].line) % 2 == 1 && !row.1.is_empty();
    let apart = table.iter().all(|row| row.1.windows(2).all(|pair| pair.contains(&None)));
    if shape == Shape::Hex
        && apart
        && table.iter().all(|row| !is_shifted(row) || row.1[0].is_none())
    {
        table.iter_mut().filter(|row| is_shifted(row)).for_each(|row| _ = row.1.remove(0));
    }
    let used = || table.iter().flat_map(|row| (0..row.1.len()).filter(|&at| row.1[at].is_some()));
    let first = used().min()?;
    let step =
        (2..=4).rfind(|step| used().all(|at| (at - first) % step == 0)).or((!apart).then_some(1))?;
    let thinned = |(line, slots): &Slots| {
        (*line, slots.iter().copied().skip(first % step).step_by(step).collect())
    };
    Some(table.iter().map(thinned).collect())
}
