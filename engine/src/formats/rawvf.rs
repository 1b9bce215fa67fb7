//! RAWVF, the replay as text that converters and several programs write.

use std::str::{FromStr, SplitWhitespace};

use jiff::Timestamp;

use super::bytes::{check_count, square};
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::content::check_writable;
use super::credits::{other_program, tidy};
use super::recording::{Recording, local_time};
use super::stroke::{CELL_PIXELS, PLAIN_OPTIONS, Stroke};
use super::{Content, FileError, Format, avf, notes, plain};
use crate::notation::{Given, NumberedLine};
use crate::play::{Button, Options, PROGRAM, Point, Round};
use crate::rules::{Board, Grid, Luck};

pub(super) const CODEC: Codec = Codec {
    extensions: &["rawvf"],
    grids: Grids::Square,
    reader: ReadFn::TextGame(read),
    writer: WriteFn::Text(write),
};

/// Words that say that the game was over.
const ENDINGS: [&str; 5] = ["won", "boom", "blast", "lost", "nonstandard"];

/// Switches that change how events play, by rules that their own programs do not agree on.
const UNPLAYABLE: [&str; 3] = ["NonoMouse", "Autoflag", "Lawnmower"];

/// Whether a text has the key that RAWVF files begin with.
pub(super) fn is_likely(text: &str) -> bool {
    let mut fields = lines(text).take(100).filter_map(|line| field(line.text));
    fields.any(|(key, _)| key.starts_with("rawvf"))
}

fn read(text: &str, given: &Given) -> Result<Round, FileError> {
    let mut lines = lines(text);
    let header = Header::read(&mut lines, given)?;
    let board = read_board(&mut lines, &header)?;
    let grid = board.grid();
    let mut game = header.begin(board)?;

    let mut has_ending = false;
    let mut last_is_whole_event = false;
    for line in lines {
        let lowercase = line.text.to_ascii_lowercase();
        let event = EventLine::split(&lowercase);
        has_ending |= ENDINGS.contains(&event.time) || ENDINGS.contains(&event.name);
        let kind = event.kind();
        last_is_whole_event = matches!(kind, Some(EventKind::Mouse(_))) && !event.pixels.is_empty();
        let Some(kind) = kind else { continue };
        match event.add_to(&mut game, kind, grid, &header) {
            Err(FileError::Damaged) => return Err(FileError::Line { line: line.number }),
            added => added?,
        }
    }

    let round = game.finish()?;
    // A game may be left unfinished, but not in mid-line, nor long before its stated time.
    let stops_early = header.ms.is_some_and(|ms| ms > i64::from(round.duration()) + 1000);
    let stops_in_line = !last_is_whole_event && !text.ends_with(['\n', '\r']);
    if !round.state().is_over() && !has_ending && (stops_early || stops_in_line) {
        return Err(FileError::Truncated);
    }
    Ok(round)
}

/// The lines that are not empty, trimmed.
fn lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    NumberedLine::number(all.map(str::trim)).filter(|line| !line.text.is_empty())
}

/// A header line's key, in lower case, and its value.
fn field(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.split_once(':')?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

/// What the lines before the board say.
#[derive(Default)]
struct Header<'a> {
    width: Option<usize>,
    height: Option<usize>,
    mines: Option<usize>,
    cell_pixels: Option<u8>,
    question_marks: bool,
    ms: Option<i64>,
    player: &'a str,
    country: &'a str,
    program: &'a str,
    program_version: &'a str,
    /// The whole line of Flagstone's own notes.
    notes: &'a str,
    started: Option<i64>,
    luck: Luck,
    known_board: bool,
    cheat: bool,
    left_chord: bool,
    flag_chord: bool,
    /// Whether a left press is a click, and its release another.
    press_clicks: bool,
}

impl<'a> Header<'a> {
    /// Takes the lines up to `Board:`. `Level` is left unread, because it can be wrong.
    fn read(
        lines: &mut impl Iterator<Item = NumberedLine<'a>>,
        given: &Given,
    ) -> Result<Self, FileError> {
        let mut header = Self::default();
        for line in lines {
            let Some((key, value)) = field(line.text) else { continue };
            let value_is = |word: &str| value.eq_ignore_ascii_case(word);
            let is_on = ["on", "yes", "true", "1"].into_iter().any(value_is);
            if is_on
                && let Some(name) = UNPLAYABLE.iter().find(|name| key.eq_ignore_ascii_case(name))
            {
                return Err(FileError::Unplayable(name));
            }
            match key.as_str() {
                "lives" if number::<u32>(line, value)? > 1 => {
                    return Err(FileError::Unplayable("Lives"));
                }
                "superclick" => header.left_chord = is_on,
                "superflag" => header.flag_chord = is_on,
                "elmartechnique" => header.press_clicks = is_on,
                "mode" if value_is("upk") => header.known_board = true,
                "mode" if value_is("cheat") => header.cheat = true,
                "mode" if value_is("ng") => header.luck = Luck::NoGuess,
                "mode" if value_is("lucky") => header.luck = Luck::Forgiving,
                "flagstone" => header.notes = line.text,
                "program" => header.program = value,
                "version" => header.program_version = value,
                "country" => header.country = value,
                "width" => header.width = Some(number(line, value)?),
                "height" => header.height = Some(number(line, value)?),
                "mines" => header.mines = Some(number(line, value)?),
                "squaresize" => header.cell_pixels = Some(number(line, value)?),
                "marks" | "questionmarks" => header.question_marks = is_on,
                "time" => header.ms = milliseconds(value),
                "player" => header.player = value,
                "timestamp" => header.started = date(value, given),
                "board" => return Ok(header),
                _ => {}
            }
        }
        Err(FileError::Key("Board"))
    }

    /// The game that it describes, before its first event.
    fn begin(&self, board: Board) -> Result<Recording, FileError> {
        let mut game = Recording::new(board, self.cell_pixels.unwrap_or(CELL_PIXELS))?;
        game.set_options(Options {
            question_marks: self.question_marks,
            left_chord: self.left_chord,
            flag_chord: self.flag_chord,
            ..PLAIN_OPTIONS
        });
        game.player = self.player.to_owned();
        game.country = self.country.to_owned();
        game.program = format!("{} {}", self.program, self.program_version);
        game.started = self.started;
        game.luck = self.luck;
        game.known_board = self.known_board;
        game.assisted = self.cheat || self.flag_chord || self.press_clicks;
        notes::read(self.notes, &mut game);
        Ok(game)
    }
}

fn number<T: FromStr>(line: NumberedLine, value: &str) -> Result<T, FileError> {
    value.parse().map_err(|_| FileError::Line { line: line.number })
}

fn read_board<'a>(
    lines: &mut impl Iterator<Item = NumberedLine<'a>>,
    header: &Header,
) -> Result<Board, FileError> {
    let width = header.width.ok_or(FileError::Key("Width"))?;
    let height = header.height.ok_or(FileError::Key("Height"))?;
    let grid = square(width, height)?;
    let mut mines = Vec::new();
    for row in 0..height {
        let line = lines.next().ok_or(FileError::Truncated)?;
        let symbols = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
        let is_cell = |symbol| matches!(symbol, '*' | '.' | '0'..='8');
        if symbols().count() != width || !symbols().all(is_cell) {
            return Err(FileError::Line { line: line.number });
        }
        for (column, symbol) in symbols().enumerate() {
            if symbol == '*' {
                mines.push(row * width + column);
            }
        }
    }
    let stated = header.mines.unwrap_or(mines.len());
    check_count(Board::from_mines(grid, mines), stated)
}

/// What a line after the board can do to the game.
#[derive(Clone, Copy)]
enum EventKind {
    Mouse(Stroke),
    /// A flag from before the start.
    EarlyFlag,
    ToggleQuestionMarks,
}

/// The parts of a line such as `1.25 lc 1 2 (8 24)`.
struct EventLine<'a> {
    time: &'a str,
    name: &'a str,
    /// The words after the name, which are a column and a row from 1.
    cell: SplitWhitespace<'a>,
    /// What follows the opening bracket, if there is one.
    pixels: &'a str,
}

impl<'a> EventLine<'a> {
    fn split(text: &'a str) -> Self {
        let (before, pixels) = text.split_once('(').unwrap_or((text, ""));
        let mut words = before.split_whitespace();
        let time = words.next().unwrap_or_default();
        let name = words.next().unwrap_or_default();
        Self { time, name, cell: words, pixels }
    }

    /// `None` for a line that only reports, such as what a cell showed.
    fn kind(&self) -> Option<EventKind> {
        match self.name {
            "sc" => Some(EventKind::Mouse(Stroke::Down(Button::ShiftLeft))),
            "pf" => Some(EventKind::EarlyFlag),
            "mt" => Some(EventKind::ToggleQuestionMarks),
            name => Stroke::from_name(name).map(EventKind::Mouse),
        }
    }

    fn add_to(
        self,
        game: &mut Recording,
        kind: EventKind,
        grid: Grid,
        header: &Header,
    ) -> Result<(), FileError> {
        let ms = milliseconds(self.time).ok_or(FileError::Damaged)?;
        let place = self.place(game, grid).ok_or(FileError::Damaged);
        match kind {
            EventKind::Mouse(stroke) => {
                let at = place?;
                if stroke == Stroke::Down(Button::Left) && header.press_clicks {
                    game.stroke(ms, stroke, at)?;
                    game.stroke(ms, Stroke::Up(Button::Left), at)?;
                }
                game.stroke(ms, stroke, at)
            }
            EventKind::EarlyFlag => game.flag(ms, place?.cell(grid).ok_or(FileError::Damaged)?),
            EventKind::ToggleQuestionMarks => game.toggle_question_marks(ms),
        }
    }

    /// Where it happened: by its pixels if it has any, or else by its column and row.
    fn place(mut self, game: &Recording, grid: Grid) -> Option<Point> {
        if !self.pixels.is_empty() {
            let (inside, _) = self.pixels.split_once(')')?;
            let (x, y) = inside.trim().split_once([' ', '\t', ','])?;
            return Some(game.point(x.parse().ok()?, y.trim().parse().ok()?));
        }
        let column: i32 = self.cell.next()?.parse().ok()?;
        let row: i32 = self.cell.next()?.parse().ok()?;
        // Anything below 1 wraps around, and so is off the board.
        let from_zero = |number: i32| (number as usize).wrapping_sub(1);
        match grid.cell(from_zero(column), from_zero(row), 0) {
            Some(cell) => Some(Point::within(grid, cell, 0.5, 0.5)),
            None => Some(Point::OUTSIDE),
        }
    }
}

/// Reads seconds, with a decimal point or a decimal comma.
fn milliseconds(seconds: &str) -> Option<i64> {
    let ms = seconds.replace(',', ".").parse::<f64>().ok()? * 1000.0;
    if ms.abs() <= u32::MAX.into() { Some(ms.round() as i64) } else { None }
}

/// Reads a date as Unix milliseconds. Converters copy it as the first program wrote it.
fn date(text: &str, given: &Given) -> Option<i64> {
    if let Ok(unix_seconds) = text.parse::<u32>() {
        return Some(i64::from(unix_seconds) * 1000);
    }
    if let Ok(timestamp) = text.parse::<Timestamp>() {
        return Some(timestamp.as_millisecond());
    }
    match text.parse() {
        Ok(civil) => local_time(civil, given),
        Err(_) => avf::date(text, given),
    }
}

fn write(content: &Content) -> Result<String, FileError> {
    let record = content.record()?;
    let board = check_writable(record)?;
    let round = plain::play(record, Format::Rawvf)?;
    let events = plain::mouse_events(&round)?;

    let mut lines = header_lines(&round, board);
    lines.push("Board:".to_owned());
    lines.push(board.to_text().replace('.', "0"));
    lines.push("Events:".to_owned());
    let last = round.record().events.last().map_or(0, |event| event.0);
    let first_reveal = last - round.duration();
    for event in events {
        // Many readers take no negative time, so whatever came before the start is put at 0.
        let time = seconds(event.ms.saturating_sub(first_reveal));
        let [column, row] = [event.x, event.y].map(|pixel| pixel / i16::from(CELL_PIXELS) + 1);
        let name = event.stroke.name();
        lines.push(format!("{time} {name} {column} {row} ({} {})", event.x, event.y));
    }
    Ok(lines.join("\n"))
}

fn header_lines(round: &Round, board: &Board) -> Vec<String> {
    let record = round.record();
    let grid = board.grid();
    let level = match (grid.width(), grid.height(), board.mine_count()) {
        (8, 8, 10) => "Beginner",
        (16, 16, 40) => "Intermediate",
        (30, 16, 99) => "Expert",
        _ => "Custom",
    };
    let mut lines = vec!["RawVF_Version: Rev6".to_owned()];
    match other_program(record) {
        Some(program) => lines.push(format!("Program: {program}")),
        None => {
            lines.push(format!("Program: {PROGRAM}"));
            lines.push(format!("Version: {}", env!("CARGO_PKG_VERSION")));
        }
    }
    lines.extend([
        format!("Player: {}", tidy(record.player.as_deref()).unwrap_or_default()),
        format!("Level: {level}"),
        format!("Width: {}", grid.width()),
        format!("Height: {}", grid.height()),
        format!("Mines: {}", board.mine_count()),
        "Marks: Off".to_owned(),
        format!("Time: {}", seconds(round.duration())),
        format!("BBBV: {}", board.bbbv()),
    ]);
    if let Some(ms) = record.started
        && let Ok(date) = Timestamp::from_millisecond(ms)
    {
        lines.push(format!("Timestamp: {date}"));
    }
    if let Some(country) = tidy(record.country.as_deref()) {
        lines.push(format!("Country: {country}"));
    }
    lines.push(format!("Mode: {}", mode(round)));
    lines.push(notes::write(round));
    lines
}

/// There is room for one mode, so a game gets the one that most sets it apart. Our notes have the
/// rest.
fn mode(round: &Round) -> &'static str {
    if round.is_assisted() {
        return "Cheat";
    }
    if round.record().is_board_known() {
        return "UPK";
    }
    match round.setup().luck() {
        Luck::Random => "Classic",
        Luck::NoGuess => "NG",
        Luck::Forgiving | Luck::Strict => "Lucky",
    }
}

fn seconds(ms: u32) -> String {
    format!("{:.3}", f64::from(ms) / 1000.0)
}
