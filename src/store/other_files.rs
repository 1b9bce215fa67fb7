//! Finding and reading the score files of GNOME Mines and KMines.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow};
use flagstone_engine::rules::{Grid, Level, Luck, Setup, Shape};
use gtk::glib;
use jiff::Timestamp;

use super::{OtherScore, OtherTable, Program};
use crate::i18n::{gettext, gettext_f};

/// The score files in this account, from native, Flatpak and Snap installs.
pub fn find() -> Vec<(Program, PathBuf)> {
    let home = glib::home_dir();
    let data = [
        glib::user_data_dir(),
        home.join(".var/app/org.gnome.Mines/data"),
        home.join("snap/gnome-mines/current/.local/share"),
    ];
    let mut found = Vec::new();
    for folder in
        data.iter().flat_map(|data| ["org.gnome.Mines", "gnome-mines"].map(|name| data.join(name)))
    {
        let files = fs::read_dir(folder.join("scores")).into_iter().flatten().flatten();
        let paths = files.map(|file| file.path()).chain([folder.join("history")]);
        found.extend(paths.map(|path| (Program::GnomeMines, path)));
    }
    for config in [glib::user_config_dir(), home.join(".var/app/org.kde.kmines/config")] {
        found.push((Program::KMines, config.join("kminesrc")));
    }
    found.retain(|(_, path)| path.is_file());
    found
}

/// The scores in a file of this name and text; `None` if it is no score file.
pub fn parse(file_name: &str, text: &str) -> Option<Result<Vec<OtherScore>>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let first = lines().next().map_or("", |(_, line)| line);
    let each = |read: &dyn Fn(&str) -> Option<OtherScore>| {
        lines().map(|(number, line)| read(line).ok_or_else(|| bad_line(number))).collect()
    };
    let board = named_board(file_name);
    let scores = if file_name == "kminesrc" || lines().any(|(_, line)| kmines_table(line).is_some())
    {
        kmines(lines())
    } else if file_name == "history" || gnome_history(first).is_some() {
        each(&gnome_history)
    } else if let Some(board) = board.filter(|_| {
        // A board file may well be named for its size too.
        first.is_empty() || lines().any(|(_, line)| gnome_score(Setup::default(), line).is_some())
    }) {
        each(&|line| gnome_score(board, line))
    } else if gnome_score(Setup::default(), first).is_some() {
        Err(anyhow!(gettext(
            "a score file of GNOME Mines must be named for its board, such as 16-16-40"
        )))
    } else {
        return None;
    };
    Some(scores.map(number_twins))
}

fn bad_line(number: usize) -> Error {
    anyhow!(gettext_f("line {line}: this is not a score", &[("line", &number)]))
}

fn number_twins(mut scores: Vec<OtherScore>) -> Vec<OtherScore> {
    let mut seen = BTreeMap::<OtherScore, u32>::new();
    // Two wins cannot end in the same second, so dated twins are one score.
    for score in scores.iter_mut().filter(|score| score.date.is_none()) {
        let earlier = seen.entry(score.clone()).or_default();
        score.twin = std::mem::replace(earlier, *earlier + 1);
    }
    scores
}

fn board([width, height, mines]: [&str; 3]) -> Option<Setup> {
    let grid = Grid::new(Shape::Square, width.parse().ok()?, height.parse().ok()?, 1).ok()?;
    Setup::new(grid, mines.parse().ok()?, Luck::Random).ok()
}

/// `16-16-40`, also as a copy may be named: `16-16-40 (1).txt`.
fn named_board(file_name: &str) -> Option<Setup> {
    let size = file_name.split(|c: char| !c.is_ascii_digit() && c != '-').next()?;
    board(*size.split('-').collect::<Vec<_>>().first_chunk()?)
}

fn gnome(board: Setup, seconds: &str, date: Timestamp, name: &str) -> Option<OtherScore> {
    Some(OtherScore {
        table: OtherTable { program: Program::GnomeMines, board: Some(board) },
        seconds: seconds.parse().ok()?,
        date: Some(date.as_millisecond()),
        name: name.to_owned(),
        twin: 0,
    })
}

/// `SECONDS[#EXTRA] UNIX_TIME [PLAYER]`
fn gnome_score(board: Setup, line: &str) -> Option<OtherScore> {
    fn word(text: &str) -> (&str, &str) {
        text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
    }
    let (seconds, rest) = word(line);
    let (date, name) = word(rest);
    // Small numbers are no dates, but some other file's.
    let date = date.parse().ok().filter(|&date| date >= 100_000_000)?;
    gnome(board, seconds.split('#').next()?, Timestamp::from_second(date).ok()?, name)
}

/// `DATE WIDTH HEIGHT MINES SECONDS`
fn gnome_history(line: &str) -> Option<OtherScore> {
    let words: Vec<_> = line.split_whitespace().take(6).collect();
    let [date, width, height, mines, seconds] = words[..] else { return None };
    gnome(board([width, height, mines])?, seconds, date.parse().ok()?, "")
}

fn kmines_table(line: &str) -> Option<OtherTable> {
    let level = match line.strip_prefix("[KHighscore_")?.strip_suffix(']')? {
        "Easy" => Some(Level::Beginner),
        "Medium" => Some(Level::Intermediate),
        "Hard" => Some(Level::Expert),
        "Custom" => None,
        _ => return None,
    };
    let board = level.map(|level| Setup::preset(Shape::Square, level, Luck::Random));
    Some(OtherTable { program: Program::KMines, board })
}

/// Not GLib's key file, which refuses KConfig's nested groups and key flags.
fn kmines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<OtherScore>> {
    let (mut table, mut ranks) = (None, BTreeMap::<(OtherTable, u32), (Option<u32>, &str)>::new());
    for (number, line) in lines {
        if line.starts_with('[') {
            table = kmines_table(line);
            continue;
        }
        let Some(table) = table.filter(|_| !line.starts_with('#')) else { continue };
        let (key, value) = line.split_once('=').ok_or_else(|| bad_line(number))?;
        let Some((Ok(rank), field)) = key.split_once('_').map(|key| (key.0.parse(), key.1)) else {
            continue;
        };
        let score = ranks.entry((table, rank)).or_default();
        match (field.trim(), value.trim()) {
            (_, "-") => {}
            ("Score", seconds) => score.0 = Some(seconds.parse().map_err(|_| bad_line(number))?),
            ("Name", name) => score.1 = name,
            _ => {}
        }
    }
    let scores = ranks.into_iter().filter_map(|((table, _), (seconds, name))| {
        let pieces = name.split(r"\\").map(|piece| piece.replace(r"\s", " ").replace(r"\t", " "));
        let name = pieces.collect::<Vec<_>>().join(r"\");
        Some(OtherScore { table, seconds: seconds?, date: None, name, twin: 0 })
    });
    Ok(scores.collect())
}
