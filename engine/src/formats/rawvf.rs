//! RAWVF, the replay as text that converters and several programs write.

use std::str::FromStr;

use jiff::Timestamp;

use super::bytes::{counted, square};
use super::recording::{CELL, Recording, Stroke, local_time};
use super::{FileError, PROGRAM, avf, notes, plain, tidy};
use crate::notation::Given;
use crate::play::{Button, Point, Round};
use crate::rules::{Board, Grid, Luck};

/// A line that is not empty, and its number.
type Line<'a> = (usize, &'a str);

/// Lines that say that the game was over.
const ENDINGS: [&str; 5] = ["won", "boom", "blast", "lost", "nonstandard"];

/// Switches that change how events play, by rules that their own programs do not agree on.
const UNPLAYABLE: [&str; 3] = ["NonoMouse", "Autoflag", "Lawnmower"];

/// Whether a text has the keys that every RAWVF file begins with.
pub(super) fn is_likely(text: &str) -> bool {
    lines(text).take(100).filter_map(field).any(|(key, _)| key.starts_with("rawvf"))
}

pub(super) fn read(text: &str, given: &Given) -> Result<Round, FileError> {
    let mut lines = lines(text);
    let header = Header::read(&mut lines, given)?;
    let layout = read_board(&mut lines, &header)?;
    let grid = layout.grid();
    let mut game = Recording::new(layout, header.cell_size.unwrap_or(CELL), header.marks)?;
    (game.player, game.started) = (header.player.to_owned(), header.started);
    (game.program, game.country) = (header.program.join(" "), header.country.to_owned());
    (game.known_board, game.luck) = (header.known_board, header.luck);
    game.assisted = header.cheat || header.flag_chord || header.press_clicks;
    game.set_chords(header.left_chord, header.flag_chord);
    notes::read(header.notes, &mut game);

    let (mut ended, mut last_is_event) = (false, false);
    for (line, text) in lines {
        let text = text.to_ascii_lowercase();
        let (before, pixels) = text.split_once('(').unwrap_or((&text, ""));
        let mut words = before.split_whitespace();
        let (time, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        ended |= ENDINGS.contains(&time) || ENDINGS.contains(&name);
        let stroke = match name {
            "sc" => Some(Stroke::Down(Button::ShiftLeft)),
            _ => Stroke::CODED.iter().find(|coded| coded.1 == name).map(|coded| coded.0),
        };
        last_is_event = stroke.is_some() && !pixels.is_empty();
        if stroke.is_none() && !["mt", "pf"].contains(&name) {
            continue;
        }
        let at = place(&game, grid, words, pixels).ok_or(FileError::Damaged);
        let added = milliseconds(time).ok_or(FileError::Damaged).and_then(|ms| match stroke {
            Some(press @ Stroke::Down(Button::Left)) if header.press_clicks => {
                let (at, click) = (at?, [press, Stroke::Up(Button::Left), press]);
                click.into_iter().try_for_each(|stroke| game.stroke(ms, stroke, at))
            }
            Some(stroke) => game.stroke(ms, stroke, at?),
            None if name == "pf" => game.flag(ms, at?.cell(grid).ok_or(FileError::Damaged)?),
            None => game.toggle_marks(ms),
        });
        added.map_err(|error| match error {
            FileError::Damaged => FileError::Line { line },
            other => other,
        })?;
    }

    let round = game.finish()?;
    // A game may be left unfinished, but not in mid-line, nor long before its stated time.
    let early = header.ms.is_some_and(|ms| ms > i64::from(round.duration()) + 1000);
    let mid_line = !last_is_event && !text.ends_with(['\n', '\r']);
    if !round.state().is_over() && !ended && (early || mid_line) {
        return Err(FileError::Truncated);
    }
    Ok(round)
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(str::trim)).filter(|line| !line.1.is_empty())
}

fn field((_, text): Line<'_>) -> Option<(String, &str)> {
    text.split_once(':').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()))
}

#[derive(Default)]
struct Header<'a> {
    width: Option<usize>,
    height: Option<usize>,
    mines: Option<usize>,
    cell_size: Option<u8>,
    marks: bool,
    ms: Option<i64>,
    player: &'a str,
    country: &'a str,
    /// Its name and its version.
    program: [&'a str; 2],
    /// The whole line of Flagstone's own notes.
    notes: &'a str,
    started: Option<i64>,
    luck: Luck,
    known_board: bool,
    cheat: bool,
    left_chord: bool,
    flag_chord: bool,
    /// A left press is a click, and its release another.
    press_clicks: bool,
}

impl<'a> Header<'a> {
    /// `Level` is left unread, because it can be wrong.
    fn read(lines: &mut impl Iterator<Item = Line<'a>>, given: &Given) -> Result<Self, FileError> {
        fn number<T: FromStr>(line: usize, value: &str) -> Result<Option<T>, FileError> {
            value.parse().map(Some).map_err(|_| FileError::Line { line })
        }
        let mut header = Self::default();
        for ((line, text), (key, value)) in lines.filter_map(|line| Some((line, field(line)?))) {
            let value_is =
                |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
            let on = value_is(&["on", "yes", "true", "1"]);
            if let Some(name) = UNPLAYABLE.iter().find(|name| on && key.eq_ignore_ascii_case(name))
            {
                return Err(FileError::Unplayable(name));
            }
            match &*key {
                "lives" if number::<u32>(line, value)? > Some(1) => {
                    return Err(FileError::Unplayable("Lives"));
                }
                "superclick" => header.left_chord = on,
                "superflag" => header.flag_chord = on,
                "elmartechnique" => header.press_clicks = on,
                "mode" if value_is(&["upk"]) => header.known_board = true,
                "mode" if value_is(&["cheat"]) => header.cheat = true,
                "mode" if value_is(&["ng"]) => header.luck = Luck::NoGuess,
                "mode" if value_is(&["lucky"]) => header.luck = Luck::Forgiving,
                "flagstone" => header.notes = text,
                "program" => header.program[0] = value,
                "version" => header.program[1] = value,
                "country" => header.country = value,
                "width" => header.width = number(line, value)?,
                "height" => header.height = number(line, value)?,
                "mines" => header.mines = number(line, value)?,
                "squaresize" => header.cell_size = number(line, value)?,
                "marks" | "questionmarks" => header.marks = on,
                "time" => header.ms = milliseconds(value),
                "player" => header.player = value,
                "timestamp" => header.started = date(value, given),
                "board" => return Ok(header),
                _ => {}
            }
        }
        Err(FileError::Key("Board"))
    }
}

fn read_board<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    header: &Header,
) -> Result<Board, FileError> {
    let width = header.width.ok_or(FileError::Key("Width"))?;
    let grid = square(width, header.height.ok_or(FileError::Key("Height"))?)?;
    let mut mines = Vec::new();
    for row in 0..grid.height() {
        let (line, text) = lines.next().ok_or(FileError::Truncated)?;
        let cells = || text.chars().filter(|symbol| !symbol.is_whitespace());
        if cells().count() != width || !cells().all(|cell| matches!(cell, '*' | '.' | '0'..='8')) {
            return Err(FileError::Line { line });
        }
        mines.extend((row * width..).zip(cells()).filter(|cell| cell.1 == '*').map(|cell| cell.0));
    }
    let stated = header.mines.unwrap_or(mines.len());
    counted(Board::from_mines(grid, mines), stated)
}

/// By the pixels after the bracket if there are any, or else by column and row.
fn place<'a>(
    game: &Recording,
    grid: Grid,
    mut cell: impl Iterator<Item = &'a str>,
    pixels: &str,
) -> Option<Point> {
    if pixels.is_empty() {
        let mut index = || cell.next()?.parse::<i32>().ok().map(|at| (at as usize).wrapping_sub(1));
        let cell = grid.cell(index()?, index()?, 0);
        return Some(cell.map_or(Point::OUTSIDE, |cell| Point::within(grid, cell, 0.5, 0.5)));
    }
    let (x, y) = pixels.split_once(')')?.0.trim().split_once([' ', '\t', ','])?;
    Some(game.point(x.parse().ok()?, y.trim().parse().ok()?))
}

fn milliseconds(seconds: &str) -> Option<i64> {
    let ms = seconds.replace(',', ".").parse::<f64>().ok()? * 1000.0;
    (ms.abs() <= u32::MAX.into()).then_some(ms.round() as i64)
}

/// Converters copy the date as the first program wrote it.
fn date(text: &str, given: &Given) -> Option<i64> {
    let unix = text.parse::<u32>().ok().map(|seconds| i64::from(seconds) * 1000);
    unix.or_else(|| text.parse().ok().map(Timestamp::as_millisecond))
        .or_else(|| local_time(text.parse().ok()?, given))
        .or_else(|| avf::date(text, given))
}

/// The board must be square.
pub(super) fn write(round: &Round, layout: &Board) -> Result<Vec<u8>, FileError> {
    let (record, grid, steps) = (round.record(), layout.grid(), plain::steps(round)?);
    let level = match (grid.width(), grid.height(), layout.mine_count()) {
        (8, 8, 10) => "Beginner",
        (16, 16, 40) => "Intermediate",
        (30, 16, 99) => "Expert",
        _ => "Custom",
    };
    let seconds = |ms: i64| format!("{:.3}", ms as f64 / 1000.0);
    let mode = match record.setup.luck() {
        _ if round.is_assisted() => "Cheat",
        _ if record.is_board_known() => "UPK",
        Luck::Random => "Classic",
        Luck::NoGuess => "NG",
        Luck::Forgiving | Luck::Strict => "Lucky",
    };
    let program = super::other_program(record)
        .unwrap_or_else(|| format!("{PROGRAM}\nVersion: {}", env!("CARGO_PKG_VERSION")));
    let mut lines = vec![
        "RawVF_Version: Rev6".to_owned(),
        format!("Program: {program}"),
        format!("Player: {}", tidy(&record.player).unwrap_or_default()),
        format!("Level: {level}"),
        format!("Width: {}", grid.width()),
        format!("Height: {}", grid.height()),
        format!("Mines: {}", layout.mine_count()),
        "Marks: Off".to_owned(),
        format!("Time: {}", seconds(round.duration().into())),
        format!("BBBV: {}", layout.bbbv()),
    ];
    let date = record.started.and_then(|ms| Timestamp::from_millisecond(ms).ok());
    lines.extend(date.map(|date| format!("Timestamp: {date}")));
    lines.extend(tidy(&record.country).map(|country| format!("Country: {country}")));
    lines.extend([format!("Mode: {mode}"), notes::write(round), "Board:".to_owned()]);
    lines.extend([layout.to_text().replace('.', "0"), "Events:".to_owned()]);

    let last = record.events.last().map_or(0, |event| event.0);
    let first_reveal = last - round.duration();
    for step in steps {
        // Many readers take no negative time, so whatever came before the start is put at 0.
        let time = seconds(step.ms.saturating_sub(first_reveal).into());
        let (name, x, y) = (Stroke::CODED[usize::from(step.code()) - 1].1, step.x, step.y);
        let [column, row] = [x, y].map(|at| at / i16::from(CELL) + 1);
        lines.push(format!("{time} {name} {column} {row} ({x} {y})"));
    }
    Ok((lines.join("\n") + "\n").into_bytes())
}
