//! Boards and positions as text, read as people type and save them.
//!
//! Nothing is dropped that could be a row, a column or a setting: it is read, or an error names it.

mod blanks;
mod either;
mod frame;
mod rows;
mod size;
mod symbols;
mod titles;
mod write;

use jiff::tz::TimeZone;

use self::rows::{Line, Row, layers};
use self::size::SizeLines;
use self::symbols::Alphabet;
pub(crate) use self::write::write;
use crate::decode::Region;
use crate::rules::{Board, BoardError, Grid, Position, Shape, Tile};

/// Longer than the widest row of the longest emoji.
const LONGEST_LINE: usize = 1 << 15;

/// What symbols that have two meanings were taken for.
pub type Assumed = Vec<(char, Tile)>;

/// What is known of a text from outside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    /// With none it is a square grid, unless the text says not.
    pub shape: Option<Shape>,
    pub mines: Option<usize>,
    pub symbols: Assumed,
    /// Whether to take the position of a file that has its board too.
    pub wants_position: bool,
    /// Where the file most likely comes from, which decides the encoding of a short name in it.
    pub region: Region,
    /// The time zone of a date that names none. Without one it is UTC.
    pub time_zone: Option<TimeZone>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    Board(Board),
    Position(Position, Assumed),
}

impl From<Option<Shape>> for Given {
    fn from(shape: Option<Shape>) -> Self {
        Self { shape, ..Self::default() }
    }
}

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
    #[error("line {line} states another size than that of its grid, {grid}")]
    StatedSize { line: usize, grid: Grid },
    #[error("“{symbol}” may be a zero or a covered cell")]
    Either { symbol: char },
    #[error("line {line}: a second grid or link begins here")]
    Several { line: usize },
    #[error("it is a position, and not a board")]
    NotABoard,
    #[error("it is a board, and not a position")]
    NotAPosition,
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl NotationError {
    /// Of rows that were taken from other lines of a file.
    pub(crate) fn renumbered(mut self, place: impl Fn(usize) -> usize) -> Self {
        if let Self::Cell { line, .. } | Self::Row { line, .. } = &mut self {
            *line = place(*line);
        }
        self
    }
}

impl Position {
    /// Reads rows of `#` and numbers.
    pub fn from_text(
        text: &str,
        shape: Option<Shape>,
        mines: usize,
    ) -> Result<Self, NotationError> {
        match read(
            text,
            &Given { shape, mines: Some(mines), wants_position: true, ..Given::default() },
        )? {
            Typed::Position(position, _) => Ok(position),
            Typed::Board(_) => Err(NotationError::NotAPosition),
        }
    }
}

impl Board {
    /// Reads rows of `*` and `.`.
    pub fn from_text(text: &str, shape: Option<Shape>) -> Result<Self, NotationError> {
        match read(text, &shape.into())? {
            Typed::Board(layout) => Ok(layout),
            Typed::Position(..) => Err(NotationError::NotABoard),
        }
    }
}

/// A text is a board if it shows every cell: `*` for a mine, and else `.` or its right number.
pub fn read(text: &str, given: &Given) -> Result<Typed, NotationError> {
    let text = text.replace("\r\n", "\n");
    read_lowercase(&text.to_lowercase(), given).map_err(|error| match error {
        NotationError::Cell { line, found } => {
            NotationError::Cell { line, found: as_typed(&text, line, found) }
        }
        other => other,
    })
}

/// A symbol in the case in which its line has it.
fn as_typed(text: &str, line: usize, symbol: char) -> char {
    let lines = rows::lines(text);
    let typed = lines.iter().filter(|typed| typed.0 == line).flat_map(|typed| typed.1.chars());
    let mut same_letter = typed.filter(|letter| letter.to_lowercase().eq([symbol]));
    same_letter.next().unwrap_or(symbol)
}

fn read_lowercase(text: &str, given: &Given) -> Result<Typed, NotationError> {
    let all = rows::lines(text);
    if all.iter().any(|line| line.1.len() > LONGEST_LINE) {
        return Err(BoardError::Side { max: given.shape.unwrap_or_default().max_side() }.into());
    }
    // A quoted post has a sign before each line.
    let plain = |&(line, text): &(usize, &str)| {
        (line, symbols::plain(text.trim_start_matches('>')).into_owned())
    };
    let mut lines = Vec::from_iter(frame::unfence(&all)?.iter().map(plain));
    let frame = frame::strip(&mut lines);
    let lines = Vec::from_iter(lines.iter().map(|(line, text)| (*line, text.as_str())));
    let shape = titles::grid(&lines, given.shape.or(frame.shape))?;
    let below_size = SizeLines::candidates(&lines).into_iter().find_map(|size| {
        let cells = cells(&lines[size.lines..], shape).ok()?;
        size.describe(cells.grid).then_some((cells, size.mines))
    });
    let (Cells { grid, symbols, alphabet, titles }, stated) = match below_size {
        Some(found) => found,
        None => (cells(&lines, shape)?, None),
    };
    // With more cells in a row than there are labels above them, some of those are no cells.
    if let Some((line, columns)) = frame.header
        && grid.width() > columns
    {
        return Err(NotationError::StatedSize { line, grid });
    }

    if let Some(layout) = board(grid, &symbols, alphabet) {
        let mines = titles::agree(stated, Some(layout.mine_count()))?;
        titles::mines(&titles, grid, layout.mine_count(), mines)?;
        return Ok(Typed::Board(layout));
    }
    let flags = symbols.iter().filter(|&&symbol| alphabet.tile(symbol) == Tile::Flag).count();
    let count = titles::mines(&titles, grid, flags, titles::agree(stated, given.mines)?)?;
    either::settle(grid, &symbols, count, &given.symbols)
        .map(|(position, assumed)| Typed::Position(position, assumed))
}

/// A grid's symbols, before it is known what each of them means.
struct Cells<'a> {
    grid: Grid,
    symbols: Vec<char>,
    alphabet: Alphabet,
    /// The lines of words above and below it.
    titles: Vec<Row<'a>>,
}

fn cells<'a>(lines: &[Line<'a>], shape: Option<Shape>) -> Result<Cells<'a>, NotationError> {
    let (kind, mut alphabet) =
        (shape.unwrap_or_default(), Alphabet::of_position(shape.unwrap_or_default()));

    let mut rows = rows::split(lines, alphabet);
    let (mut titles, remarks) = titles::take(&mut rows, kind, alphabet);
    let symbols =
        || rows.iter().flat_map(|row| row.symbols.iter().map(|&symbol| (row.line, symbol)));
    if symbols().all(|(_, symbol)| Alphabet::Board.has(symbol) || !alphabet.has(symbol)) {
        alphabet = Alphabet::Board;
    }
    if let Some((line, found)) = symbols().find(|&(_, symbol)| !alphabet.has(symbol)) {
        return Err(NotationError::Cell { line, found });
    }
    let (above, below) =
        (titles.last().map(|it| it.line), remarks.first().map_or(usize::MAX, |it| it.line));
    let between = &lines[lines.partition_point(|line| Some(line.0) <= above)
        ..lines.partition_point(|line| line.0 < below)];
    let filled = blanks::fill(between, &rows, !titles.is_empty(), kind, alphabet)?;
    let has_blanks = filled.is_some();
    let rows = filled.unwrap_or(rows);
    let grid = measure(&rows, shape)?;
    let symbols: Vec<char> = rows.iter().flat_map(|row| row.symbols.iter().copied()).collect();
    if has_blanks && let Some(cell) = blanks::doubtful_cell(grid, &symbols, alphabet) {
        return Err(NotationError::Blank { line: rows[cell / grid.width()].line });
    }
    titles.extend(remarks);
    Ok(Cells { grid, symbols, alphabet, titles })
}

fn board(grid: Grid, symbols: &[char], alphabet: Alphabet) -> Option<Board> {
    let is_shown = |&symbol: &char| symbol == '*' || !alphabet.is_covered(symbol);
    (alphabet == Alphabet::Board || (symbols.contains(&'*') && symbols.iter().all(is_shown)))
        .then_some(())?;
    let layout = Board::from_mines(grid, (0..symbols.len()).filter(|&cell| symbols[cell] == '*'));
    let is_right = |cell| {
        layout.is_mine(cell)
            || alphabet.number(symbols[cell]).unwrap_or(0) == layout.mines_around(cell)
    };
    (alphabet == Alphabet::Board || (0..symbols.len()).all(is_right)).then_some(layout)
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
