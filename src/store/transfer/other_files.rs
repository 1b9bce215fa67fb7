//! Finding and reading the score files of GNOME Mines and KMines.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use flagstone_engine::rules::{Grid, Level, Luck, Setup, Shape};
use gtk::glib;
use jiff::Timestamp;

use crate::i18n::{gettext, gettext_f, ngettext_f};
use crate::store::history::entry::clean_name;
use crate::store::{OtherScore, OtherTable, Program};

/// What a score file holds.
#[derive(Default)]
pub struct ScoreFile {
    pub scores: Vec<OtherScore>,
    /// The numbers of the lines that are no scores.
    bad_lines: Vec<usize>,
}

impl ScoreFile {
    /// Names the first of the lines that were left out, if there were any.
    pub fn complaint(&self) -> Option<String> {
        let values: crate::i18n::Values = &[("line", self.bad_lines.first()?)];
        Some(match self.bad_lines.len() - 1 {
            0 => gettext_f("line {line} is not a score, and was left out", values),
            more => ngettext_f(
                "line {line} and {n} other are not scores, and were left out",
                "line {line} and {n} others are not scores, and were left out",
                more,
                values,
            ),
        })
    }
}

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
    let sandboxes = [".var/app/org.kde.kmines/config", "snap/kmines/current/.config"];
    for config in
        sandboxes.map(|folder| home.join(folder)).into_iter().chain([glib::user_config_dir()])
    {
        found.push((Program::KMines, config.join("kminesrc")));
    }
    found.retain(|(_, path)| path.is_file());
    found
}

/// The scores in a file of this name and text; `None` if it is no score file.
pub fn parse(file_name: &str, text: &str) -> Option<Result<ScoreFile>> {
    let file_name = &file_name.to_lowercase();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let first = lines().next().map_or("", |(_, line)| line);
    let each = |read: &dyn Fn(&str) -> Option<OtherScore>| {
        let mut file = ScoreFile::default();
        for (number, line) in lines() {
            match read(line) {
                Some(score) => file.scores.push(score),
                None => file.bad_lines.push(number),
            }
        }
        file
    };
    let board = named_board(file_name);
    let mut file =
        if file_name == "kminesrc" || lines().any(|(_, line)| kmines_table(line).is_some()) {
            kmines(lines())
        } else if file_name == "history"
            || lines().take(3).any(|(_, line)| gnome_history(line).is_some())
        {
            each(&gnome_history)
        } else if let Some(board) = board.filter(|_| {
            // A board file may well be named for its size too.
            first.is_empty() || lines().any(|(_, line)| is_gnome_score(line))
        }) {
            each(&|line| gnome_score(board, line))
        } else if is_gnome_score(first) {
            return Some(Err(anyhow!(gettext(
                "a score file of GNOME Mines must be named for its board, such as 16-16-40"
            ))));
        } else {
            return None;
        };
    number_twins(&mut file.scores);
    Some(match file.complaint() {
        Some(complaint) if file.scores.is_empty() => Err(anyhow!(complaint)),
        _ => Ok(file),
    })
}

/// Whether a line shows that its file is GNOME Mines'. Small numbers are some other file's.
fn is_gnome_score(line: &str) -> bool {
    let is_dated = |score: OtherScore| score.date.is_none_or(|date| date >= 100_000_000_000);
    gnome_score(Setup::default(), line).is_some_and(is_dated)
}

fn number_twins(scores: &mut [OtherScore]) {
    let mut seen = BTreeMap::<OtherScore, u32>::new();
    // Two wins cannot end in the same second, so dated twins are one score.
    for score in scores.iter_mut().filter(|score| score.date.is_none()) {
        let earlier = seen.entry(score.clone()).or_default();
        score.twin = std::mem::replace(earlier, *earlier + 1);
    }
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
        // A computer with no clock writes 0.
        date: Some(date.as_millisecond()).filter(|&date| date > 0),
        name: clean_name(name),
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
    gnome(board, seconds.split('#').next()?, Timestamp::from_second(date.parse().ok()?).ok()?, name)
}

/// `DATE WIDTH HEIGHT MINES SECONDS`
fn gnome_history(line: &str) -> Option<OtherScore> {
    let words: Vec<_> = line.split_whitespace().take(6).collect();
    let [date, width, height, mines, seconds] = words[..] else { return None };
    gnome(board([width, height, mines])?, seconds, date.parse().ok()?, "")
}

fn kmines_table(line: &str) -> Option<OtherTable> {
    let group = line.strip_prefix('[')?.strip_suffix(']')?.to_lowercase();
    let level = match group.trim().strip_prefix("khighscore_")? {
        "easy" => Some(Level::Beginner),
        "medium" => Some(Level::Intermediate),
        "hard" => Some(Level::Expert),
        "custom" => None,
        _ => return None,
    };
    let board = level.map(|level| Setup::preset(Shape::Square, level, Luck::Random));
    Some(OtherTable { program: Program::KMines, board })
}

/// Not GLib's key file, which refuses KConfig's nested groups and key flags.
fn kmines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> ScoreFile {
    let mut bad_lines = Vec::new();
    let (mut table, mut ranks) = (None, BTreeMap::<(OtherTable, u32), (Option<u32>, &str)>::new());
    for (number, line) in lines {
        if line.starts_with('[') {
            table = kmines_table(line);
            continue;
        }
        let Some(table) = table.filter(|_| !line.starts_with('#')) else { continue };
        let Some((key, value)) = line.split_once('=') else {
            bad_lines.push(number);
            continue;
        };
        let Some((Ok(rank), field)) = key.split_once('_').map(|key| (key.0.parse(), key.1)) else {
            continue;
        };
        let score = ranks.entry((table, rank)).or_default();
        // Flags such as `[$e]` may follow a key.
        match (&*field.split('[').next().unwrap_or_default().trim().to_lowercase(), value.trim()) {
            (_, "-") => {}
            ("score", seconds) => {
                score.0 = seconds.parse().ok();
                bad_lines.extend(score.0.is_none().then_some(number));
            }
            ("name", name) => score.1 = name,
            _ => {}
        }
    }
    let scores = ranks.into_iter().filter_map(|((table, _), (seconds, name))| {
        let pieces = name.split(r"\\").map(|piece| piece.replace(r"\s", " ").replace(r"\t", " "));
        let name = clean_name(&pieces.collect::<Vec<_>>().join(r"\"));
        Some(OtherScore { table, seconds: seconds?, date: None, name, twin: 0 })
    });
    ScoreFile { scores: scores.collect(), bad_lines }
}
