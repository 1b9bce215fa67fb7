//! Metasweeper's arrays: a list of rows of numbers.

use super::{Found, typed};
use crate::formats::{Content, FileError};
use crate::notation::Given;
use crate::rules::{Cell, Grid, Tile};

/// The values beyond 0 to 8, and the symbol of each.
const VALUES: [(&str, char); 8] = [
    ("-1", '*'),
    ("9", '*'),
    ("10", '#'),
    ("12", '#'),
    ("11", 'F'),
    ("14", 'F'),
    ("15", '#'),
    ("16", '#'),
];

pub(super) fn read(text: &str, given: &Given) -> Found {
    text.trim_start().strip_prefix('[')?.trim_start().strip_prefix('[')?;
    let (mut rows, mut lines, mut line) = (String::new(), Vec::new(), 1);
    for piece in text.split_inclusive(']') {
        let Some((before, row)) = piece.rsplit_once('[') else { continue };
        lines.push(line + before.matches('\n').count());
        line += piece.matches('\n').count();
        let values = row
            .split(|it: char| it.is_whitespace() || ",]'\"".contains(it))
            .filter(|value| !value.is_empty());
        for value in values {
            match VALUES
                .iter()
                .find(|known| known.0 == value)
                .map(|known| known.1)
                .or(value.parse().ok())
            {
                Some(symbol) => rows.push(symbol),
                None => return Some(Err(FileError::Line { line: lines[lines.len() - 1] })),
            }
        }
        rows.push('\n');
    }
    if text.matches('[').count() != text.matches(']').count() {
        return Some(Err(FileError::Truncated));
    }
    Some(typed(&rows, given).map_err(|error| match error {
        FileError::Notation(error) => error.renumbered(|row| lines[row - 1]).into(),
        other => other,
    }))
}

pub fn write(content: &Content) -> Option<String> {
    let rows = |grid: Grid, value: &dyn Fn(Cell) -> i8| {
        let row =
            |first: Cell| format!("{:?}", Vec::from_iter((first..first + grid.width()).map(value)));
        format!(
            "[{}]",
            Vec::from_iter((0..grid.cells()).step_by(grid.width()).map(row)).join(",\n ")
        )
    };
    Some(match content {
        Content::Position(position, _) => rows(position.grid(), &|cell| match position[cell] {
            Tile::Open(number) => number as i8,
            Tile::Flag => 11,
            _ => 10,
        }),
        _ => {
            let layout = content.layout()?;
            rows(layout.grid(), &|cell| {
                if layout.is_mine(cell) { -1 } else { layout.mines_around(cell) as i8 }
            })
        }
    })
}
