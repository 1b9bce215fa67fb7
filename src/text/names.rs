//! What levels, times, marks and errors are called.

use flagstone_engine::play::Marks;
use flagstone_engine::rules::{BoardError, Cell, Grid, Level, Position, Setup, Tile};
use gtk::glib;

use super::{gettext, gettext_f, ngettext_f};

pub fn level(level: Level) -> String {
    match level {
        Level::Beginner => gettext("Beginner"),
        Level::Intermediate => gettext("Intermediate"),
        Level::Expert => gettext("Expert"),
    }
}

pub fn size(grid: Grid) -> String {
    format!("{}×{}", grid.width(), grid.height())
}

/// “9×9, 10 mines”
pub fn board(setup: Setup) -> String {
    ngettext_f(
        "{size}, {n} mine",
        "{size}, {n} mines",
        setup.mines(),
        &[("size", &size(setup.grid()))],
    )
}

/// A high score category: the level's name, or a custom board's size.
pub fn category(setup: Setup) -> String {
    setup.level().map_or_else(|| board(setup), level)
}

/// A running clock: “0:07”, “1:02:03”.
pub fn clock(ms: u32) -> String {
    let seconds = ms / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A result, to the millisecond: “7.250 s”.
pub fn time(ms: u32) -> String {
    // Translators: a time in seconds, such as 7.250. Use your decimal sign.
    gettext_f(
        "{seconds}.{ms} s",
        &[("seconds", &(ms / 1000)), ("ms", &format!("{:03}", ms % 1000))],
    )
}

/// A day in the local time zone and language.
pub fn date(unix_ms: i64) -> String {
    glib::DateTime::from_unix_local(unix_ms / 1000)
        // Translators: a date, in the codes of strftime.
        .and_then(|date| date.format(&gettext("%-d %b %Y")))
        .map(String::from)
        .unwrap_or_default()
}

pub fn marks(marks: Marks) -> Vec<String> {
    let all = [
        (marks.paused, gettext("paused")),
        (marks.aided, gettext("auto-flag")),
        (marks.no_flags, gettext("no flags")),
    ];
    all.into_iter().filter_map(|(set, name)| set.then_some(name)).collect()
}

pub fn board_error(error: &BoardError) -> String {
    match error {
        BoardError::Side { max } => {
            gettext_f("each side must be from 1 to {max} cells", &[("max", max)])
        }
        BoardError::Layers => gettext("only a cube has layers"),
        BoardError::Mines { max } => ngettext_f(
            "at most {n} mine fits this board",
            "at most {n} mines fit this board",
            *max,
            &[],
        ),
        BoardError::Syntax(text) => {
            gettext_f("“{text}” does not describe a board", &[("text", text)])
        }
    }
}

/// A fraction from 0 to 1, as “20.6%”.
pub fn percent(fraction: f64) -> String {
    let tenths = (fraction * 1000.0).round() as u32;
    // Translators: a percentage, such as 20.6%. Use your decimal sign.
    gettext_f("{whole}.{tenth}%", &[("whole", &(tenths / 10)), ("tenth", &(tenths % 10))])
}

/// Where a cell is and what it shows: “row 3, column 5: flag”.
pub fn cell(position: &Position, cell: Cell) -> String {
    let content = match position[cell] {
        Tile::Covered => gettext("covered"),
        Tile::Flag => gettext("flag"),
        Tile::Question => gettext("question mark"),
        Tile::Open(number) => number.to_string(),
        Tile::Mine => gettext("mine"),
        Tile::Exploded => gettext("exploded mine"),
        Tile::WrongFlag => gettext("wrong flag"),
    };
    format!("{}: {content}", place(position.grid(), cell))
}

/// “row 3, column 5”
pub fn place(grid: Grid, cell: Cell) -> String {
    let (column, row, _) = grid.coordinates(cell);
    gettext_f("row {row}, column {column}", &[("row", &(row + 1)), ("column", &(column + 1))])
}
