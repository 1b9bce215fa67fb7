//! Metasweeper's `.board`: settings, and then the board, the position or both.

use super::{Found, lines, typed};
use crate::formats::bytes::counted;
use crate::formats::{Content, FileError};
use crate::notation::{self, Given, NotationError};
use crate::rules::{Board, Position, Tile};

const MARK: &str = "MINESWEEPER-BOARD";
const SECTIONS: [&str; 2] = ["[real]", "[view]"];

pub(super) fn read(text: &str, given: &Given) -> Found {
    let is_marked = |line: &str| line.starts_with('#') && line.to_uppercase().contains(MARK);
    lines(text).take(20).any(|(_, line)| is_marked(line.trim_start())).then(|| parse(text, given))
}

fn parse(text: &str, given: &Given) -> Result<Content, FileError> {
    let all =
        || lines(text).map(|(line, text)| (line, text.trim())).filter(|line| !line.1.is_empty());
    let is_section = |text: &str| text.starts_with('[') && text.ends_with(']');
    let setting = |key: &'static str| {
        let mut settings = all()
            .take_while(|line| !is_section(line.1))
            .filter_map(|(line, text)| Some((line, text.split_once(':')?)));
        let (line, (_, value)) = settings
            .find(|it| it.1.0.trim().eq_ignore_ascii_case(key))
            .ok_or(FileError::Key(key))?;
        value
            .trim()
            .parse::<usize>()
            .map(|value| (line, value))
            .map_err(|_| FileError::Line { line })
    };
    let ((line, height), (_, width), (_, mines)) =
        (setting("rows")?, setting("columns")?, setting("mines")?);
    let start = |name: &str| all().position(|line| line.1.eq_ignore_ascii_case(name));
    let [real, view] = SECTIONS.map(start);
    let first = if given.wants_position { view.or(real) } else { real.or(view) }
        .ok_or(FileError::Truncated)?;

    // A row may begin with `#`, a wrong flag. A comment has a space after that.
    let rows =
        all().skip(first + 1).take_while(|line| !is_section(line.1) && !line.1.starts_with("```"));
    let rows =
        Vec::from_iter(rows.filter(|line| !line.1.starts_with("# ")).take(height.min(1000) + 1));
    let cells =
        Vec::from_iter(rows.iter().map(|row| {
            row.1.replace(['@', '💣', '💥'], if Some(first) == real { "*" } else { "#" })
        }));
    let content = typed(&cells.join("\n"), &Given { mines: Some(mines), ..Given::default() })
        .map_err(|error| match error {
            FileError::Notation(error) => error.renumbered(|row| rows[row - 1].0).into(),
            other => other,
        })?;
    let grid = content.grid();
    match content {
        _ if (grid.width(), grid.height()) != (width, height) => {
            Err(NotationError::StatedSize { line, grid }.into())
        }
        Content::Board(puzzle) => Ok(counted(puzzle.board, mines)?.into()),
        // With no mine on it, a board looks like a position.
        Content::Position(position, _) if Some(first) == real => {
            let is_empty = position.tiles().iter().all(|&tile| tile == Tile::Open(0));
            Ok(counted(
                is_empty.then(|| Board::from_mines(grid, [])).ok_or(FileError::Damaged)?,
                mines,
            )?
            .into())
        }
        position => Ok(position),
    }
}

pub fn write(content: &Content) -> Result<String, FileError> {
    let covered = |position: &Position, cell| if position[cell] == Tile::Flag { 'F' } else { 'U' };
    let (grid, (mines, section, cells)) = (
        content.grid(),
        match content {
            Content::Position(position, _) => {
                let cells = notation::write(position.grid(), |cell| {
                    position.digit(cell).unwrap_or(covered(position, cell))
                });
                (position.mines().ok_or(FileError::NoCount)?, SECTIONS[1], cells)
            }
            _ => {
                let layout = content.layout().ok_or(FileError::NoMines)?;
                let cell = |cell| {
                    if layout.is_mine(cell) {
                        '*'
                    } else {
                        char::from(b'0' + layout.mines_around(cell))
                    }
                };
                (layout.mine_count(), SECTIONS[0], notation::write(layout.grid(), cell))
            }
        },
    );
    let (rows, columns) = (grid.height(), grid.width());
    Ok(format!(
        "# {MARK} v0.1\n# Render: ascii\n\nrows: {rows}\ncolumns: {columns}\nmines: {mines}\ngame_mode: classic\n\n{section}\n{cells}"
    ))
}
