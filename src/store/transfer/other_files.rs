//! Finding and reading the score files of GNOME Mines and KMines.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use flagstone_engine::rules::{Grid, Level, Luck, Setup, Shape};
use gtk::glib;
use jiff::Timestamp;

use super::error::TransferError;
use crate::store::added::BadLines;
use crate::store::name::clean_name;
use crate::store::scores::other::{OtherScore, OtherTable, Program};

/// What a score file holds.
#[derive(Default)]
pub struct ScoreFile {
    pub scores: Vec<OtherScore>,
    pub bad_lines: Option<BadLines>,
}

impl ScoreFile {
    /// Reads a file that has a score on each line.
    fn of_lines(text: &str, read: impl Fn(&str) -> Option<OtherScore>) -> Self {
        let mut file = Self::default();
        for (number, line) in numbered_lines(text) {
            match read(line) {
                Some(score) => file.scores.push(score),
                None => file.note_bad_line(number),
            }
        }
        file
    }

    fn note_bad_line(&mut self, number: usize) {
        match &mut self.bad_lines {
            Some(lines) => lines.others += 1,
            None => self.bad_lines = Some(BadLines { first: number, others: 0 }),
        }
    }
}

/// The lines that are not blank, trimmed, with their numbers from 1.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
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
    for data in data {
        for name in ["org.gnome.Mines", "gnome-mines"] {
            let folder = data.join(name);
            if let Ok(files) = fs::read_dir(folder.join("scores")) {
                found.extend(files.flatten().map(|file| (Program::GnomeMines, file.path())));
            }
            found.push((Program::GnomeMines, folder.join("history")));
        }
    }
    for config in [
        home.join(".var/app/org.kde.kmines/config"),
        home.join("snap/kmines/current/.config"),
        glib::user_config_dir(),
    ] {
        found.push((Program::KMines, config.join("kminesrc")));
    }
    found.retain(|(_, path)| path.is_file());
    found
}

/// The scores in a file of this name and text. Returns `None` if it is no score file.
pub fn parse(file_name: &str, text: &str) -> Option<Result<ScoreFile, TransferError>> {
    let file_name = file_name.to_lowercase();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = || numbered_lines(&text).map(|(_, line)| line);
    let first = lines().next().unwrap_or_default();
    let mut file = if file_name == "kminesrc" || lines().any(|line| kmines_table(line).is_some()) {
        kmines(&text)
    } else if file_name == "history" || lines().take(3).any(|line| gnome_history(line).is_some()) {
        ScoreFile::of_lines(&text, gnome_history)
    } else if let Some(setup) = named_setup(&file_name)
        // A board file may well be named for its size too, so the name alone is not enough.
        && (first.is_empty() || lines().any(is_gnome_score))
    {
        ScoreFile::of_lines(&text, |line| gnome_score(setup, line))
    } else if is_gnome_score(first) {
        return Some(Err(TransferError::ScoresWithoutBoard));
    } else {
        return None;
    };
    number_twins(&mut file.scores);
    match file.bad_lines {
        Some(lines) if file.scores.is_empty() => Some(Err(TransferError::NoScores(lines))),
        _ => Some(Ok(file)),
    }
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
        score.twin = *earlier;
        *earlier += 1;
    }
}

fn parse_setup([width, height, mines]: [&str; 3]) -> Option<Setup> {
    let grid = Grid::new(Shape::Square, width.parse().ok()?, height.parse().ok()?, 1).ok()?;
    Setup::new(grid, mines.parse().ok()?, Luck::Random).ok()
}

/// The board that a file is named for, as in `16-16-40`, or `16-16-40 (1).txt` for a copy.
fn named_setup(file_name: &str) -> Option<Setup> {
    let size = file_name.split(|c: char| !c.is_ascii_digit() && c != '-').next()?;
    parse_setup(*size.split('-').collect::<Vec<_>>().first_chunk()?)
}

fn gnome(setup: Setup, seconds: &str, date: Timestamp, name: &str) -> Option<OtherScore> {
    Some(OtherScore {
        table: OtherTable { program: Program::GnomeMines, setup: Some(setup) },
        seconds: seconds.parse().ok()?,
        // A computer with no clock writes 0.
        date: Some(date.as_millisecond()).filter(|&date| date > 0),
        name: clean_name(name),
        twin: 0,
    })
}

/// Reads a line of a score file: `SECONDS[#EXTRA] UNIX_TIME [PLAYER]`
fn gnome_score(setup: Setup, line: &str) -> Option<OtherScore> {
    fn word(text: &str) -> (&str, &str) {
        text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
    }
    let (seconds, rest) = word(line);
    let (date, name) = word(rest);
    gnome(setup, seconds.split('#').next()?, Timestamp::from_second(date.parse().ok()?).ok()?, name)
}

/// Reads a line of the old `history` file: `DATE WIDTH HEIGHT MINES SECONDS`
fn gnome_history(line: &str) -> Option<OtherScore> {
    let words: Vec<_> = line.split_whitespace().take(6).collect();
    let [date, width, height, mines, seconds] = words[..] else { return None };
    gnome(parse_setup([width, height, mines])?, seconds, date.parse().ok()?, "")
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
    let setup = level.map(|level| Setup::preset(Shape::Square, level, Luck::Random));
    Some(OtherTable { program: Program::KMines, setup })
}

/// What the keys of one rank in one of KMines' tables have given.
#[derive(Default)]
struct KMinesRank<'a> {
    seconds: Option<u32>,
    name: &'a str,
}

/// Reads `kminesrc`. GLib's key file cannot, since it refuses KConfig's nested groups and key flags.
fn kmines(text: &str) -> ScoreFile {
    let mut file = ScoreFile::default();
    let mut table = None;
    let mut ranks = BTreeMap::<(OtherTable, u32), KMinesRank>::new();
    for (number, line) in numbered_lines(text) {
        if line.starts_with('[') {
            table = kmines_table(line);
            continue;
        }
        let Some(table) = table else { continue };
        if line.starts_with('#') {
            continue;
        }
        let Some((key, value)) = line.split_once('=') else {
            file.note_bad_line(number);
            continue;
        };
        let Some((rank, field)) = key.split_once('_') else { continue };
        let Ok(rank) = rank.parse() else { continue };
        let rank = ranks.entry((table, rank)).or_default();
        // Flags such as `[$e]` may follow a key.
        let field = field.split('[').next().unwrap_or_default().trim().to_lowercase();
        match (field.as_str(), value.trim()) {
            (_, "-") => {}
            ("score", seconds) => {
                rank.seconds = seconds.parse().ok();
                if rank.seconds.is_none() {
                    file.note_bad_line(number);
                }
            }
            ("name", name) => rank.name = name,
            _ => {}
        }
    }
    for ((table, _), rank) in ranks {
        if let Some(seconds) = rank.seconds {
            let name = clean_name(&unescape(rank.name));
            file.scores.push(OtherScore { table, seconds, date: None, name, twin: 0 });
        }
    }
    file
}

/// Undoes KConfig's escapes. A tab becomes a space.
fn unescape(value: &str) -> String {
    let pieces = value.split(r"\\").map(|piece| piece.replace(r"\s", " ").replace(r"\t", " "));
    pieces.collect::<Vec<_>>().join(r"\")
}
