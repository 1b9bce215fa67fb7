//! JSMinesweeper's `.mine`: the size and the count, and then a position.

use super::{Found, lines};
use crate::formats::bytes::square;
use crate::formats::{Content, FileError};
use crate::notation::{self, Given};
use crate::rules::{Position, Shape, Tile};

/// It takes only a whole file, in which any letter is a covered cell. A damaged one is left to the
/// reader of typed text, which names the fault.
pub(super) fn read(text: &str, given: &Given) -> Found {
    let mut rows = lines(text).map(|line| line.1.trim()).filter(|row| !row.is_empty());
    let sides = rows.next()?.split(['x', 'X']).take(4).map(|side| side.parse().ok());
    let [width, height, mines]: [usize; 3] = sides.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let grid =
        square(width, height).ok().filter(|_| given.shape.unwrap_or_default() == Shape::Square)?;
    let rows = Vec::from_iter(rows.take(height + 1));
    let is_row = |row: &&str| {
        row.len() == width && row.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'?')
    };
    let tile = |symbol: u8| match symbol {
        b'0'..=b'9' => Tile::Open(symbol - b'0'),
        b'F' | b'f' => Tile::Flag,
        _ => Tile::Covered,
    };
    (rows.len() == height
        && rows.iter().all(is_row)
        && given.mines.is_none_or(|given| given == mines))
    .then(
        || Ok(Position::with_mines(grid, mines, rows.concat().bytes().map(tile).collect()).into()),
    )
}

pub fn write(content: &Content) -> Result<String, FileError> {
    let Content::Position(position, _) = content else {
        return Err(notation::NotationError::NotAPosition.into());
    };
    let (grid, mines) = (position.grid(), position.mines().ok_or(FileError::NoCount)?);
    let cell =
        |cell| position.digit(cell).unwrap_or(if position[cell] == Tile::Flag { 'F' } else { 'H' });
    Ok(format!("{}x{}x{mines}\n{}", grid.width(), grid.height(), notation::write(grid, cell)))
}
