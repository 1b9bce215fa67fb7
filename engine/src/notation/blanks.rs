//! Spaces and empty fields that stand for zeros, as they do on a screen.
//!
//! Two things tell them from padding: a text that leaves zeros blank writes none, and a zero never
//! touches a covered cell.

use super::NotationError;
use super::rows::{NumberedLine, TextRow, is_separator};
use super::symbols::{Alphabet, Meaning};
use crate::rules::{Cell, Grid, Shape};

/// This is wider than any grid, even with gaps. It bounds the work of padding the rows.
const MAX_LINE_BYTES: usize = 8192;

/// A line as a row of slots, each of which has a symbol or is blank.
struct SlotRow {
    /// The number of its line.
    line: usize,
    slots: Vec<Option<char>>,
}

/// What a whole row or column of slots holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    /// It has cells, and none of them is covered for certain.
    OpenCells,
    CoveredCells,
}

impl Holds {
    fn of(slots: impl Iterator<Item = Option<char>>, alphabet: Alphabet) -> Self {
        let mut holds = Self::Nothing;
        for symbol in slots.flatten() {
            if alphabet.is_covered(symbol) {
                return Self::CoveredCells;
            }
            holds = Self::OpenCells;
        }
        holds
    }
}

/// The rows with their blanks filled in, or `None` if blanks only set cells apart. `rows` are the
/// `lines` without any blanks.
pub(super) fn fill<'a>(
    lines: &[NumberedLine<'a>],
    rows: &[TextRow],
    has_title: bool,
    shape: Shape,
    alphabet: Alphabet,
) -> Result<Option<Vec<TextRow<'a>>>, NotationError> {
    if rows.is_empty() || lines.iter().any(|line| line.text.len() > MAX_LINE_BYTES) {
        return Ok(None);
    }
    let writes_zeros = rows.iter().any(|row| row.symbols.contains(&alphabet.zero()));
    let is_in_every_row = |&delimiter: &char| rows.iter().all(|row| row.text.contains(delimiter));
    let delimiter = [',', ';', '\t', '|'].into_iter().find(is_in_every_row);
    let slot_rows = match delimiter {
        Some(delimiter) => slots_by_field(lines, delimiter, alphabet),
        None if writes_zeros => None,
        None => slots_by_column(lines, rows, shape),
    };
    let Some(slot_rows) = slot_rows else { return Ok(None) };
    let table = SlotTable::new(slot_rows, shape, alphabet);

    let is_delimited = delimiter.is_some();
    let has_written_blank = table.inner_blanks().any(|(row, column)| table.is_written(row, column));
    let is_doubtful = |&(row, column): &(usize, usize)| {
        writes_zeros
            || table.touches_covered(row, column)
            || (is_delimited && !table.is_written(row, column))
    };
    if let Some((row, _)) = table.inner_blanks().find(is_doubtful) {
        if has_written_blank && is_delimited {
            return Err(NotationError::Blank { line: table.rows[row].line });
        }
        return Ok(None);
    }
    // Blanks past the end of a line count only beside others.
    if writes_zeros || (!has_written_blank && !is_delimited) {
        return Ok(None);
    }

    let kept_rows = kept(&table.row_holds);
    let kept_columns = kept(&table.column_holds);
    // With no other blank to go by, a whole row or column of them may as well be a margin.
    let first_filled = table.row_holds.iter().position(|&holds| holds != Holds::Nothing);
    for &row in &kept_rows {
        let is_blank = table.row_holds[row] == Holds::Nothing && !table.rows[row].slots.is_empty();
        let is_under_title = has_title && first_filled.is_some_and(|first| row < first);
        if is_blank && (!has_written_blank || is_under_title) {
            return Err(NotationError::Blank { line: table.rows[row].line });
        }
    }
    if !has_written_blank {
        return match kept_columns.iter().find(|&&at| table.column_holds[at] == Holds::Nothing) {
            Some(column) => Err(NotationError::BlankColumn { column: column + 1 }),
            None => Ok(None),
        };
    }
    Ok(Some(table.with_zeros(&kept_rows, &kept_columns)))
}

/// The slots of a grid, and of whatever margins it has.
struct SlotTable {
    rows: Vec<SlotRow>,
    row_holds: Vec<Holds>,
    column_holds: Vec<Holds>,
    alphabet: Alphabet,
}

impl SlotTable {
    fn new(mut rows: Vec<SlotRow>, shape: Shape, alphabet: Alphabet) -> Self {
        // Empty lines around the grid are no rows, and inside a cube they set the layers apart.
        let has_slots = |row: &SlotRow| !row.slots.is_empty();
        rows.truncate(rows.iter().rposition(has_slots).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().position(has_slots).unwrap_or(0));
        if shape == Shape::Cube {
            rows.retain(|row| row.slots.iter().any(Option::is_some));
        }

        let row_holds =
            rows.iter().map(|row| Holds::of(row.slots.iter().copied(), alphabet)).collect();
        let width = rows.iter().map(|row| row.slots.len()).max().unwrap_or(0);
        let mut column_holds = Vec::with_capacity(width);
        for column in 0..width {
            let slots = rows.iter().filter_map(|row| row.slots.get(column).copied());
            column_holds.push(Holds::of(slots, alphabet));
        }
        Self { rows, row_holds, column_holds, alphabet }
    }

    /// `None` for a blank, and for any place outside the table.
    fn symbol(&self, row: usize, column: usize) -> Option<char> {
        *self.rows.get(row)?.slots.get(column)?
    }

    /// Whether a line reaches as far as a column.
    fn is_written(&self, row: usize, column: usize) -> bool {
        column < self.rows[row].slots.len()
    }

    /// The row and the column of each blank that has cells in both.
    fn inner_blanks(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = filled(&self.row_holds)
            .flat_map(|row| filled(&self.column_holds).map(move |column| (row, column)));
        places.filter(|&(row, column)| self.symbol(row, column).is_none())
    }

    /// Whether a covered cell is above, below or beside a slot.
    fn touches_covered(&self, row: usize, column: usize) -> bool {
        let around = [
            self.symbol(row.wrapping_sub(1), column),
            self.symbol(row + 1, column),
            self.symbol(row, column.wrapping_sub(1)),
            self.symbol(row, column + 1),
        ];
        around.into_iter().flatten().any(|symbol| self.alphabet.is_covered(symbol))
    }

    /// These rows and columns, with a zero in each blank.
    fn with_zeros(&self, rows: &[usize], columns: &[usize]) -> Vec<TextRow<'static>> {
        let mut filled = Vec::with_capacity(rows.len());
        for &row in rows {
            let line = self.rows[row].line;
            let symbol = |&column: &usize| self.symbol(row, column).unwrap_or(self.alphabet.zero());
            let symbols = columns.iter().map(symbol).collect();
            let follows_gap =
                row > 0 && (self.rows[row - 1].line + 1 < line || !rows.contains(&(row - 1)));
            filled.push(TextRow { line, text: "", symbols, follows_gap });
        }
        filled
    }
}

/// The rows or columns that have cells.
fn filled(holds: &[Holds]) -> impl Iterator<Item = usize> {
    (0..holds.len()).filter(|&index| holds[index] != Holds::Nothing)
}

/// The rows or columns that have cells, and the empty ones that can be zeros.
fn kept(holds: &[Holds]) -> Vec<usize> {
    let has_cells = |holds: &&Holds| **holds != Holds::Nothing;
    let mut kept = Vec::new();
    for index in 0..holds.len() {
        let before = holds[..index].iter().rfind(has_cells);
        let after = holds[index..].iter().find(has_cells);
        let is_beside_covered = [before, after].contains(&Some(&Holds::CoveredCells));
        if holds[index] != Holds::Nothing || !is_beside_covered {
            kept.push(index);
        }
    }
    kept
}

/// A cell which shows that the blanks may be the covered cells, once [`fill`] has made them zeros.
pub(super) fn doubtful_cell(grid: Grid, symbols: &[char], alphabet: Alphabet) -> Option<Cell> {
    if let Some(number) = impossible_number(grid, symbols, alphabet) {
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
    if impossible_number(grid, &swapped, alphabet).is_some() {
        return None;
    }
    symbols.iter().position(|&symbol| symbol == alphabet.zero())
}

/// A number beside a zero that has too few covered neighbours.
fn impossible_number(grid: Grid, symbols: &[char], alphabet: Alphabet) -> Option<Cell> {
    for (cell, &symbol) in symbols.iter().enumerate() {
        let Some(number @ 1..) = alphabet.number(symbol) else { continue };
        let around = grid.neighbours(cell);
        let covered = around.iter().filter(|&&other| alphabet.number(symbols[other]).is_none());
        if covered.count() < usize::from(number)
            && around.iter().any(|&other| symbols[other] == alphabet.zero())
        {
            return Some(cell);
        }
    }
    None
}

/// Makes a slot of each field. `None` if a field holds more than one cell.
fn slots_by_field(
    lines: &[NumberedLine],
    delimiter: char,
    alphabet: Alphabet,
) -> Option<Vec<SlotRow>> {
    let mut rows = Vec::new();
    for line in lines {
        let mut slots = Vec::new();
        if line.text.contains(delimiter) {
            // Bars may frame a row as well as divide it.
            let framed = line.text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
            for field in framed.unwrap_or(line.text).split(delimiter) {
                match field.trim_matches(is_separator) {
                    "" => slots.push(None),
                    word => slots.push(Some(alphabet.single(word)?)),
                }
            }
        }
        rows.push(SlotRow { line: line.number, slots });
    }
    Some(rows)
}

/// Makes a slot of each column of characters or, where cells stand evenly apart, of each step.
/// `None` if the cells do not line up.
fn slots_by_column(lines: &[NumberedLine], rows: &[TextRow], shape: Shape) -> Option<Vec<SlotRow>> {
    let slot = |symbol: char| if is_separator(symbol) { None } else { Some(symbol) };
    let mut table: Vec<SlotRow> = lines
        .iter()
        .map(|line| SlotRow { line: line.number, slots: line.text.chars().map(slot).collect() })
        .collect();
    // Numbers of two digits do not line up.
    let characters: usize = table.iter().map(|row| row.slots.iter().flatten().count()).sum();
    let cells: usize = rows.iter().map(|row| row.symbols.len()).sum();
    if characters != cells {
        return None;
    }
    let stand_apart = table.iter().all(|row| row.slots.windows(2).all(|pair| pair.contains(&None)));
    if shape == Shape::Hex && stand_apart {
        remove_stagger(&mut table, rows[0].line);
    }

    let used_columns = || table.iter().flat_map(SlotRow::used_columns);
    let first = used_columns().min()?;
    let fits = |step: &usize| used_columns().all(|column| (column - first) % step == 0);
    let step = match (2..=4).rfind(fits) {
        Some(step) => step,
        None if stand_apart => return None,
        None => 1,
    };
    for row in &mut table {
        row.slots = row.slots.iter().copied().skip(first % step).step_by(step).collect();
    }
    Some(table)
}

impl SlotRow {
    fn used_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&column| self.slots[column].is_some())
    }
}

/// Moves every second row of hexagons one slot to the left, if each of them begins with a blank.
fn remove_stagger(table: &mut [SlotRow], first_line: usize) {
    let is_shifted = |row: &SlotRow| (row.line + first_line) % 2 == 1 && !row.slots.is_empty();
    if table.iter().any(|row| is_shifted(row) && row.slots[0].is_some()) {
        return;
    }
    for row in table {
        if is_shifted(row) {
            row.slots.remove(0);
        }
    }
}
