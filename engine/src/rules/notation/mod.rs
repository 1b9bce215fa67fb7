//! Boards and positions as text, read as people type and save them.
//!
//! Nothing is dropped that could be a row, a column or a setting: it is read, or an error names it.

mod blanks;
mod rows;
mod titles;

use std::fmt::Write;

use self::rows::{Alphabet, Row, layers};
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
    #[error("line {line}: an empty cell or row, which may or may not stand for zeros")]
    Blank { line: usize },
    #[error("column {column} is empty, and may or may not stand for zeros")]
    BlankColumn { column: usize },
    #[error("line {line} speaks of a {shape} grid, which was not asked for")]
    StatedGrid { line: usize, shape: Shape },
    #[error("line {line} states {stated} mines, and not {mines}")]
    StatedMines { line: usize, stated: usize, mines: usize },
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl Position {
    /// Reads rows of `#` and numbers. With no `shape` it is a square grid, unless the text says not.
    pub fn from_text(
        text: &str,
        shape: Option<Shape>,
        mines: usize,
    ) -> Result<Self, NotationError> {
        let (grid, symbols) = read(text, shape, Some(mines))?;
        let alphabet = Alphabet::of_position(grid.shape());
        let tile = |symbol| alphabet.number(symbol).map_or(Tile::Covered, Tile::Open);
        Ok(Self::new(grid, mines, symbols.into_iter().map(tile).collect()))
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
        let (grid, symbols) = read(text, shape, None)?;
        Ok(Self::new(grid, (0..symbols.len()).filter(|&cell| symbols[cell] == '*')))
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

/// The grid and each cell's symbol. A position comes with its count of `mines`, and a board not.
fn read(
    text: &str,
    shape: Option<Shape>,
    mines: Option<usize>,
) -> Result<(Grid, Vec<char>), NotationError> {
    let text = text.to_lowercase().replace("\r\n", "\n");
    let lines = rows::lines(&text);
    let shape = titles::grid(&lines, shape)?;
    let kind = shape.unwrap_or_default();
    let alphabet = if mines.is_some() { Alphabet::of_position(kind) } else { Alphabet::Board };
    let mut rows = rows::split(&lines, alphabet);
    let titles: Vec<Row> = rows.drain(..titles::count(&rows, kind, alphabet)).collect();
    for &Row { line, ref symbols, .. } in &rows {
        if let Some(&found) = symbols.iter().find(|&&symbol| !alphabet.has(symbol)) {
            return Err(NotationError::Cell { line, found });
        }
    }
    let below =
        &lines[lines.partition_point(|line| Some(line.0) <= titles.last().map(|it| it.line))..];
    let rows = blanks::fill(below, &rows, !titles.is_empty(), kind, alphabet)?.unwrap_or(rows);
    let grid = measure(&rows, shape)?;
    let symbols: Vec<char> = rows.into_iter().flat_map(|row| row.symbols).collect();
    let mines = mines.unwrap_or_else(|| symbols.iter().filter(|&&symbol| symbol == '*').count());
    titles::check_mines(&titles, grid, mines)?;
    Ok((grid, symbols))
}

fn measure(rows: &[Row], shape: Option<Shape>) -> Result<Grid, NotationError> {
    let (layers, cube) = (layers(rows), shape == Some(Shape::Cube));
    let first = layers.first().ok_or(NotationError::Empty)?;
    let uneven = layers.iter().find(|layer| layer.len() != first.len());
    if shape.is_none() && layers.len() > 1 && first.len() > 1 && uneven.is_none() {
        return Err(NotationError::Ambiguous { line: layers[1][0].line - 1 });
    }
    let width = rows::usual_width(rows);
    if let Some(row) = rows.iter().find(|row| row.symbols.len() != width) {
        return Err(NotationError::Row {
            line: row.line,
            found: row.symbols.len(),
            expected: width,
        });
    }
    if let Some(layer) = uneven.filter(|_| cube) {
        return Err(NotationError::Layer {
            line: layer[0].line,
            found: layer.len(),
            expected: first.len(),
        });
    }
    let depth = if cube { layers.len() } else { 1 };
    Ok(Grid::new(shape.unwrap_or_default(), width, rows.len() / depth, depth)?)
}
