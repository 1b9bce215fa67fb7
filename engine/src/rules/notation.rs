//! Boards and positions as text, read as people type and save them.

use std::fmt::Write;

use super::{BoardError, Cell, Grid, Layout, Position, Shape, Tile};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("there is no grid in it")]
    Empty,
    #[error("line {line}: “{found}” is not a cell")]
    Cell { line: usize, found: char },
    #[error("line {line}: {found} cells, where other rows have {expected}")]
    Row { line: usize, found: usize, expected: usize },
    #[error("line {line}: a layer of {found} rows, where the first has {expected}")]
    Layer { line: usize, found: usize, expected: usize },
    #[error("line {line}: empty lines may separate a cube's layers, so the grid must be named")]
    Ambiguous { line: usize },
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl Position {
    /// Reads rows of `#` and numbers. With no `shape` it is a square grid, unless it looks like a cube.
    pub fn from_text(
        text: &str,
        shape: Option<Shape>,
        mines: usize,
    ) -> Result<Self, NotationError> {
        let cube = shape == Some(Shape::Cube);
        let (grid, tiles) = read(text, shape, |symbol| match symbol {
            '#' | '?' => Some(Tile::Covered),
            'f' if !cube => Some(Tile::Covered),
            _ => symbol.to_digit(if cube { 27 } else { 10 }).map(|number| Tile::Open(number as u8)),
        })?;
        Ok(Self::new(grid, mines, tiles))
    }

    /// Flags and question marks are written as covered cells.
    pub fn to_text(&self) -> String {
        write(self.grid(), |cell| {
            self[cell].number().and_then(|n| char::from_digit(n.into(), 27)).unwrap_or('#')
        })
    }
}

impl Layout {
    /// Reads rows of `*` and `.`.
    pub fn from_text(text: &str, shape: Option<Shape>) -> Result<Self, NotationError> {
        let (grid, mined) =
            read(text, shape, |symbol| ['*', '.'].contains(&symbol).then_some(symbol == '*'))?;
        Ok(Self::new(grid, (0..mined.len()).filter(|&cell| mined[cell])))
    }

    pub fn to_text(&self) -> String {
        write(self.grid(), |cell| if self.is_mine(cell) { '*' } else { '.' })
    }
}

fn write(grid: Grid, symbol: impl Fn(Cell) -> char) -> String {
    let mut text = String::new();
    for cell in 0..grid.cells() {
        let gap = match grid.coordinates(cell) {
            (0, 0, 1..) => "\n\n",
            (0, 1.., _) => "\n",
            _ => "",
        };
        let _ = write!(text, "{gap}{}", symbol(cell));
    }
    text
}

/// More than any grid has, so a text that reaches it is refused without being read to its end.
const MOST_ROWS: usize = 2048;

struct Row {
    line: usize,
    symbols: Vec<char>,
    /// Whether an empty line comes before it.
    spaced: bool,
}

fn read<T>(
    text: &str,
    shape: Option<Shape>,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(Grid, Vec<T>), NotationError> {
    let cube = shape == Some(Shape::Cube);
    let all = rows(text, cube);
    let mut rows = &all[..];
    while rows.len() > 1 && is_title(rows, cube, |symbol| cell(symbol).is_some()) {
        rows = &rows[1..];
    }
    let layers = layers(rows);
    let first = layers.first().ok_or(NotationError::Empty)?;
    let uneven = layers.iter().find(|layer| layer.len() != first.len());
    if shape.is_none() && layers.len() > 1 && first.len() > 1 && uneven.is_none() {
        return Err(NotationError::Ambiguous { line: layers[1][0].line - 1 });
    }

    let width = rows[rows.len() / 2].symbols.len();
    let mut cells = Vec::new();
    for &Row { line, ref symbols, .. } in rows {
        for &found in symbols {
            cells.push(cell(found).ok_or(NotationError::Cell { line, found })?);
        }
        if symbols.len() != width {
            return Err(NotationError::Row { line, found: symbols.len(), expected: width });
        }
    }
    if let Some(layer) = uneven.filter(|_| cube) {
        return Err(NotationError::Layer {
            line: layer[0].line,
            found: layer.len(),
            expected: first.len(),
        });
    }
    let depth = if cube { layers.len() } else { 1 };
    Ok((Grid::new(shape.unwrap_or_default(), width, rows.len() / depth, depth)?, cells))
}

fn layers(rows: &[Row]) -> Vec<&[Row]> {
    rows.chunk_by(|_, next| !next.spaced).collect()
}

/// The lines that have anything but separators on them.
fn rows(text: &str, cube: bool) -> Vec<Row> {
    let separator =
        |c: char| c.is_whitespace() || [',', ';', '|', '"', '\u{feff}', '\u{1a}'].contains(&c);
    let (mut rows, mut spaced) = (Vec::new(), false);
    for (index, line) in text.to_lowercase().replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let words: Vec<&str> = line.split(separator).filter(|word| !word.is_empty()).collect();
        // Where cells are set apart, a cube's numbers from 10 up may be written in digits.
        let one_cell = |word: &&str| match word.parse() {
            Ok(number @ 10..=26) => char::from_digit(number, 27),
            _ => word.parse().ok(),
        };
        let apart =
            (cube && words.len() > 1).then(|| words.iter().map(one_cell).collect()).flatten();
        let symbols: Vec<char> = apart.unwrap_or_else(|| words.concat().chars().collect());
        let empty = symbols.is_empty();
        if !empty {
            rows.push(Row { line: index + 1, symbols, spaced });
        }
        spaced = empty;
        if rows.len() == MOST_ROWS {
            break;
        }
    }
    rows
}

/// Whether the first row is words rather than cells. A row with a slip in it is not: dropping
/// that would silently give another board.
fn is_title(rows: &[Row], cube: bool, is_cell: impl Fn(char) -> bool) -> bool {
    let symbols = &rows[0].symbols;
    let foreign = symbols.iter().filter(|&&symbol| !is_cell(symbol)).count();
    let letters = symbols.iter().filter(|symbol| symbol.is_alphabetic()).count();
    let fits = symbols.len() == rows[rows.len() - 1].symbols.len();
    if foreign * 2 > symbols.len() || (!fits && (foreign > 1 || rows[1].spaced && !cube)) {
        return true;
    }
    // Most letters are numbers in a cube, so there a title shows by being one row too many.
    let even = |rows| layers(rows).windows(2).all(|pair| pair[0].len() == pair[1].len());
    cube && letters * 2 > symbols.len() && even(&rows[1..]) && !(fits && even(rows))
}
