//! Links: JSMinesweeper's to a position, and those of the ZiNi calculators to a board.

use super::Found;
use crate::formats::bytes::square;
use crate::formats::{Content, FileError};
use crate::rules::{Board, Position, Tile};

const ANALYSIS: &str = "https://davidnhill.github.io/JSMinesweeper/index.html";
const CALCULATOR: &str = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/";
const LEVELS: [(&str, (usize, usize)); 3] = [("1", (9, 9)), ("2", (16, 16)), ("3", (30, 16))];

const DIGITS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// Each kind of cell: its tile, whether the numbers around it are stored less one, and the digits
/// that spell the length of a run of it. A lone digit is one cell.
const KINDS: [(Tile, bool, &str); 13] = [
    (Tile::Open(0), false, "abcdefghij"),
    (Tile::Open(1), false, "klmnopq"),
    (Tile::Open(2), false, "rstuv"),
    (Tile::Open(3), false, "wxyzA"),
    (Tile::Open(4), false, "BCDE"),
    (Tile::Open(5), false, "FGH"),
    (Tile::Open(6), false, "IJK"),
    (Tile::Open(7), false, "L"),
    (Tile::Open(8), false, "M"),
    (Tile::Covered, false, "RSTUVWXYZ0"),
    (Tile::Flag, false, "9"),
    (Tile::Covered, true, "NOPQ"),
    (Tile::Flag, true, "12345678"),
];

pub(super) fn read(word: &str) -> Found {
    let fields = word.split(['?', '&', '#', ';']).filter_map(|field| field.split_once('='));
    let field = |name: &str| fields.clone().find(|field| field.0 == name).map(|field| field.1);
    match (field("analysis"), field("b").zip(field("m"))) {
        (Some(data), _) => Some(position(data).map(Content::from)),
        (_, Some((size, mines))) => Some(board(size, mines).map(Content::from)),
        _ => None,
    }
}

fn position(data: &str) -> Result<Position, FileError> {
    let number = |digits: &str, set: &str| {
        digits.chars().try_fold(0_usize, |sum, digit| {
            sum.checked_mul(set.len())?.checked_add(set.find(digit)?)
        })
    };
    let head = |part| {
        number(data.get(part).ok_or(FileError::Truncated)?, DIGITS).ok_or(FileError::Damaged)
    };
    let (grid, mines) = (square(head(0..2)?, head(2..4)?)?, head(4..8)?);
    let (mut rest, mut cells) = (&data[8..], Vec::new());
    while let Some(first) = rest.chars().next() {
        let &(tile, reduces, set) =
            KINDS.iter().find(|kind| kind.2.contains(first)).ok_or(FileError::Damaged)?;
        let run;
        (run, rest) = rest.split_at(rest.find(|digit| !set.contains(digit)).unwrap_or(rest.len()));
        let length = if set.len() == 1 { Some(run.len()) } else { number(run, set) };
        let length = length
            .filter(|&length| length <= grid.cells() - cells.len())
            .ok_or(FileError::Damaged)?;
        cells.extend(std::iter::repeat_n((tile, reduces), length));
    }
    (cells.len() == grid.cells()).then_some(()).ok_or(FileError::Truncated)?;
    let tile = |cell: usize| {
        let known = grid.neighbours(cell).into_iter().filter(|&other| cells[other].1).count() as u8;
        cells[cell].0.number().map_or(cells[cell].0, |number| Tile::Open(number + known))
    };
    Ok(Position::with_mines(grid, mines, (0..grid.cells()).map(tile).collect()))
}

fn board(size: &str, mines: &str) -> Result<Board, FileError> {
    let sides = size
        .split_at_checked(size.len() / 2)
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (width, height) = LEVELS
        .iter()
        .find(|level| level.0 == size)
        .map(|level| level.1)
        .or(sides)
        .ok_or(FileError::Damaged)?;
    let grid = square(width, height)?;
    let digits: Vec<u32> = mines
        .chars()
        .map(|digit| digit.to_digit(32))
        .collect::<Option<_>>()
        .ok_or(FileError::Damaged)?;
    match digits.len().cmp(&grid.cells().div_ceil(5)) {
        std::cmp::Ordering::Less => Err(FileError::Truncated),
        std::cmp::Ordering::Greater => Err(FileError::Damaged),
        std::cmp::Ordering::Equal => Ok(Board::from_mines(
            grid,
            (0..grid.cells()).filter(|cell| digits[cell / 5] >> (4 - cell % 5) & 1 == 1),
        )),
    }
}

/// A number in some digits, the high one first, and at least so long.
fn spell(mut number: usize, set: &str, least: usize) -> String {
    let mut digits = Vec::new();
    while number > 0 || digits.len() < least {
        digits.push(char::from(set.as_bytes()[number % set.len()]));
        number /= set.len();
    }
    digits.into_iter().rev().collect()
}

pub fn write(content: &Content) -> Result<String, FileError> {
    let (width, height) = (content.grid().width(), content.grid().height());
    let Content::Position(position, _) = content else {
        let (layout, places) =
            (content.layout().ok_or(FileError::NoMines)?, width.max(height).to_string().len());
        let level =
            LEVELS.iter().find(|level| level.1 == (width, height)).map(|level| level.0.to_owned());
        let size = level.unwrap_or_else(|| format!("{width:0places$}{height:0places$}"));
        let is_mine = |cell| cell < width * height && layout.is_mine(cell);
        let digit = |first| {
            char::from_digit(
                (first..first + 5).fold(0, |bits, cell| bits << 1 | u32::from(is_mine(cell))),
                32,
            )
        };
        return Ok(format!(
            "{CALCULATOR}?b={size}&m={}",
            String::from_iter((0..width * height).step_by(5).filter_map(digit))
        ));
    };
    let mines =
        position.mines().filter(|&mines| mines <= width * height).ok_or(FileError::NoCount)?;
    let mut data =
        [spell(width, DIGITS, 2), spell(height, DIGITS, 2), spell(mines, DIGITS, 4)].concat();
    let mut tiles = position.plain().tiles().to_vec();
    // JSMinesweeper counts the link's first cell as none if it is spelt with a lone digit, as a
    // flag is. Every later cell would then be one place early.
    if tiles[0] == Tile::Flag {
        tiles[0] = Tile::Covered;
    }
    for run in tiles.chunk_by(PartialEq::eq) {
        let set = KINDS.iter().find(|kind| kind.0 == run[0]).ok_or(FileError::Damaged)?.2;
        data += &if set.len() == 1 { set.repeat(run.len()) } else { spell(run.len(), set, 1) };
    }
    Ok(format!("{ANALYSIS}?board={width}x{height}x{mines}&analysis={data}"))
}
