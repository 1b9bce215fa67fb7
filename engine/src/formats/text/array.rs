//! Metasweeper's arrays: a list of rows of numbers.

use super::typed::read_extracted;
use crate::formats::codec::{Codec, Grids, ReadFn, Recognised, WriteFn};
use crate::formats::{Content, FileError};
use crate::notation::Given;
use crate::rules::{Cell, Grid, Tile};

pub(in crate::formats) const CODEC: Codec = Codec {
    extensions: &[],
    grids: Grids::Square,
    reader: ReadFn::Pasted { order: 50, read },
    writer: WriteFn::Text(write),
};

const MINE: i8 = -1;
const COVERED: i8 = 10;
const FLAG: i8 = 11;

fn read(text: &str, given: &Given) -> Recognised {
    let inside = text.trim_start().strip_prefix('[')?;
    if !inside.trim_start().starts_with('[') {
        return None;
    }
    Some(parse(text, given))
}

fn parse(text: &str, given: &Given) -> Result<Content, FileError> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",]'\"".contains(symbol);
    let mut rows = String::new();
    let mut line_numbers = Vec::new();
    let mut piece_line = 1;
    for piece in text.split_inclusive(']') {
        let Some((before, row)) = piece.rsplit_once('[') else { continue };
        let line = piece_line + before.matches('\n').count();
        piece_line += piece.matches('\n').count();
        for value in row.split(is_gap).filter(|value| !value.is_empty()) {
            rows.push(symbol(value).ok_or(FileError::Line { line })?);
        }
        rows.push('\n');
        line_numbers.push(line);
    }
    if text.matches('[').count() != text.matches(']').count() {
        return Err(FileError::Truncated);
    }
    read_extracted(&rows, &line_numbers, given)
}

/// The symbol that people type for a value. A value of one character is its own symbol.
fn symbol(value: &str) -> Option<char> {
    match value {
        "-1" | "9" => Some('*'),
        "10" | "12" | "15" | "16" => Some('#'),
        "11" | "14" => Some('F'),
        _ => value.parse().ok(),
    }
}

fn write(content: &Content) -> Result<String, FileError> {
    if let Content::Position(position, _) = content {
        return Ok(write_rows(position.grid(), |cell| match position[cell] {
            Tile::Open(number) => number.cast_signed(),
            Tile::Flag => FLAG,
            _ => COVERED,
        }));
    }
    let board = content.board().ok_or(FileError::NoMines)?;
    Ok(write_rows(board.grid(), |cell| {
        if board.is_mine(cell) { MINE } else { board.mines_around(cell).cast_signed() }
    }))
}

fn write_rows(grid: Grid, value: impl Fn(Cell) -> i8) -> String {
    let values: Vec<i8> = (0..grid.cells()).map(value).collect();
    let rows: Vec<String> = values.chunks(grid.width()).map(|row| format!("{row:?}")).collect();
    format!("[{}]", rows.join(",\n "))
}
