//! EVF, the replays of Metasweeper. Versions 0 to 4 are read, and 4 is written.

use super::bytes::{Bytes, check_count, square};
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::content::check_writable;
use super::credits::{other_program, tidy};
use super::plain::{self, MouseEvent};
use super::recording::Recording;
use super::stroke::{CELL_PIXELS, Stroke};
use super::{FileError, Format, avf, notes};
use crate::generate::Rule;
use crate::notation::Given;
use crate::play::{Button, PROGRAM, Point, Record, Round};
use crate::rules::{Board, Grid, Luck, State};

pub(super) const CODEC: Codec = Codec {
    extensions: &["evf"],
    grids: Grids::SmallSquare,
    reader: ReadFn::Game(read),
    writer: WriteFn::Bytes(|content| write_game(content.record()?)),
};

const VERSION: u8 = 4;

/// The bit of the summary byte that says that the game was won.
const WON: u8 = 0x80;
/// The bit of the summary byte that says that no flag was placed.
const NO_FLAGS: u8 = 0x10;
/// The bit of the summary byte that says that the game comes from another program's file.
const CONVERTED: u8 = 0x08;

/// The code of an event that only lets time pass.
const WAIT: u8 = 255;

/// What stands for a country that is not known.
pub(super) const NO_COUNTRY: &str = "XX";

/// What a file's header says of its game.
struct About {
    ms: u32,
    program: String,
    player: String,
    country: String,
    /// The game's date, in Unix milliseconds.
    started: Option<i64>,
}

pub(super) fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes::new(bytes);
    let [version, summary] = file.array()?;
    if version > VERSION {
        return Err(FileError::Version(version.into()));
    }
    if version >= 3 {
        // Writers disagree on the settings' bit for question marks, and none of them has any.
        let _settings = file.u8()?;
    }
    let [rows, columns] = file.array()?;
    let grid = square(columns.into(), rows.into())?;
    let mines = file.u16()?;
    let cell_pixels = file.u8()?;
    let mode = file.u16()?;
    let _bbbv = file.u16()?;
    let about = if version == VERSION {
        read_about(&mut file, summary, given)?
    } else {
        read_early_about(&mut file, version, given)?
    };
    let bitmap = file.take(grid.cells().div_ceil(8))?;
    let board = Board::from_bitmap(grid, bitmap).ok_or(FileError::Damaged)?;

    let mut game = Recording::new(check_count(board, mines.into())?, cell_pixels)?;
    game.stated_ms = Some(about.ms);
    game.must_win = summary & WON != 0;
    game.player = about.player;
    game.country = about.country;
    game.program = about.program;
    game.started = about.started;
    game.set_mode(mode);
    if version == VERSION {
        read_events(&mut file, &mut game, grid)?;
    } else {
        read_early_events(&mut file, &mut game, grid)?;
    }
    game.finish()
}

fn read_about(file: &mut Bytes, summary: u8, given: &Given) -> Result<About, FileError> {
    let ms = file.u32()?;
    let country = file.take(2)?;
    let started_microseconds = i64::from_be_bytes(file.array()?);
    let _ended = file.take(8)?;
    let program = file.until(0)?;
    let mut encoding = None;
    if summary & CONVERTED != 0 {
        let _converter = file.until(0)?;
        encoding = Some(file.until(0)?);
    }
    let player = file.until(0)?;
    let _contest = file.until(0)?;
    let _unique_id = file.until(0)?;
    let _device = file.counted(2)?;
    let decode = |text| given.region.decode_labelled(text, encoding).into_owned();
    Ok(About {
        ms,
        program: decode(program),
        player: decode(player),
        country: decode(country),
        started: Some(started_microseconds / 1000),
    })
}

/// Reads the header of versions 0 to 3. A converter may have copied its texts from another
/// program's file, in that file's encoding and spelling.
fn read_early_about(file: &mut Bytes, version: u8, given: &Given) -> Result<About, FileError> {
    let decode = |text| given.region.decode(text).into_owned();
    let ms = file.u24()?;
    let program = decode(file.until(0)?);
    let player = decode(file.until(0)?);
    let _contest = file.until(0)?;
    let _unique_id = file.until(0)?;
    let date = decode(file.until(0)?);
    let _ended = file.until(0)?;
    let country = decode(file.until(0)?);
    if version >= 2 {
        let _device = file.until(0)?;
    }
    let started = match date.parse::<i64>() {
        Ok(seconds @ ..=0xffff_ffff) => seconds.checked_mul(1000),
        Ok(microseconds) => Some(microseconds / 1000),
        Err(_) => avf::date(&date, given),
    };
    Ok(About { ms, program, player, country, started })
}

/// Reads the events of version 4, where each time and place is a step from the one before.
fn read_events(file: &mut Bytes, game: &mut Recording, grid: Grid) -> Result<(), FileError> {
    for _metric in 0..file.u16()? {
        notes::read(&String::from_utf8_lossy(file.until(0)?), game);
    }
    let mut ms = 0;
    let (mut x, mut y) = (0_i16, 0_i16);
    loop {
        let code = file.u8()?;
        if code == 0 {
            let _checksum = file.counted(2)?;
            return Ok(());
        }
        if code == WAIT {
            ms += i64::from(file.u16()?);
            continue;
        }
        ms += i64::from(file.u8()?);
        match code {
            // These say how the game ended.
            81..=99 => {}
            // These say what a cell showed.
            100..=121 => file.skip(2)?,
            // This gives a metric a number.
            200 => file.skip(10)?,
            // This gives a metric a text.
            201 => {
                file.skip(2)?;
                file.until(0)?;
            }
            _ => {
                x = x.wrapping_add(file.i16()?);
                y = y.wrapping_add(file.i16()?);
                add_event(game, grid, ms, code, game.point(x.into(), y.into()))?;
            }
        }
    }
}

/// Reads the events of versions 0 to 3, which end with a checksum or without one.
fn read_early_events(file: &mut Bytes, game: &mut Recording, grid: Grid) -> Result<(), FileError> {
    loop {
        match file.u8()? {
            0 => return file.skip(32),
            255 => return Ok(()),
            code => {
                let ms = file.u24()?;
                let (x, y) = (file.u16()?, file.u16()?);
                add_event(game, grid, ms.into(), code, game.point(x.into(), y.into()))?;
            }
        }
    }
}

fn add_event(
    game: &mut Recording,
    grid: Grid,
    ms: i64,
    code: u8,
    at: Point,
) -> Result<(), FileError> {
    let held = game.buttons;
    let toggle =
        |button| if held.is_down(button) { Stroke::Up(button) } else { Stroke::Down(button) };
    match code {
        8 => game.flag(ms, at.cell(grid).ok_or(FileError::Damaged)?),
        // Both buttons are down after this. Left goes first, so that right places no flag.
        9 => {
            for button in [Button::Left, Button::Right] {
                if !held.is_down(button) {
                    game.stroke(ms, Stroke::Down(button), at)?;
                }
            }
            Ok(())
        }
        10 => game.stroke(ms, toggle(Button::Left), at),
        11 => game.stroke(ms, toggle(Button::Right), at),
        12 => game.stroke(ms, toggle(Button::Middle), at),
        _ => game.stroke(ms, Stroke::from_code(code)?, at),
    }
}

/// Writes one game, whose grid must be one that [`CODEC`] allows.
pub(super) fn write_game(record: &Record) -> Result<Vec<u8>, FileError> {
    let board = check_writable(record)?;
    let round = plain::play(record, Format::Evf)?;
    let events = plain::mouse_events(&round)?;
    let grid = board.grid();

    let settings = 0;
    let mut file = vec![VERSION, summary(&round), settings];
    file.extend([grid.height() as u8, grid.width() as u8]);
    file.extend((board.mine_count() as u16).to_be_bytes());
    file.push(CELL_PIXELS);
    file.extend(mode(&round).to_be_bytes());
    file.extend((board.bbbv() as u16).to_be_bytes());
    write_about(&mut file, &round);
    file.extend(board.bitmap());
    // There is one metric, whose name holds our notes and which is never given a value.
    file.extend(1_u16.to_be_bytes());
    write_text(&mut file, &notes::write(&round));
    write_events(&mut file, &events);
    Ok(file)
}

fn summary(round: &Round) -> u8 {
    let mut summary = 0;
    if round.state() == State::Won {
        summary |= WON;
    }
    if round.marks().no_flags && !round.marks().aided {
        summary |= NO_FLAGS;
    }
    if round.record().is_from_another_program() {
        summary |= CONVERTED;
    }
    summary
}

/// There is room for one mode, so a game gets the one that most sets it apart. Our notes have the
/// rest.
fn mode(round: &Round) -> u16 {
    let record = round.record();
    if round.is_assisted() {
        return 2;
    }
    if record.is_board_known() {
        return 1;
    }
    match record.setup.luck() {
        Luck::Random if record.first_click_rule() == Rule::Classic => 0,
        // The standard names this one after Windows 7, which promises an opening.
        Luck::Random => 4,
        Luck::NoGuess => 5,
        Luck::Strict => 7,
        Luck::Forgiving => 8,
    }
}

fn write_about(file: &mut Vec<u8>, round: &Round) {
    let record = round.record();
    file.extend(round.duration().to_be_bytes());

    let is_code =
        |text: &&str| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let country = record.country.as_deref().filter(is_code).unwrap_or(NO_COUNTRY);
    file.extend(country.to_uppercase().as_bytes());

    // These are the dates of the game's start and of its end.
    for elapsed in [0, round.duration()] {
        let microseconds = match record.started {
            Some(ms) => ms.saturating_add(elapsed.into()).saturating_mul(1000).max(0),
            None => 0,
        };
        file.extend(microseconds.to_be_bytes());
    }

    let ours = format!("{PROGRAM} {}", env!("CARGO_PKG_VERSION"));
    match other_program(record) {
        Some(source) => {
            write_text(file, &source);
            write_text(file, &ours);
            write_text(file, "utf-8");
        }
        None => write_text(file, &ours),
    }
    write_text(file, &tidy(record.player.as_deref()).unwrap_or_default());
    // There is no contest, unique id or device.
    file.extend([0; 4]);
}

fn write_text(file: &mut Vec<u8>, text: &str) {
    file.extend(text.as_bytes());
    file.push(0);
}

fn write_events(file: &mut Vec<u8>, events: &[MouseEvent]) {
    let mut last = MouseEvent { x: 0, y: 0, ..events[0] };
    for &event in events {
        let mut delay = event.ms - last.ms;
        while delay > u8::MAX.into() {
            let wait = u16::try_from(delay).unwrap_or(u16::MAX);
            file.push(WAIT);
            file.extend(wait.to_be_bytes());
            delay -= u32::from(wait);
        }
        file.extend([event.stroke.code(), delay as u8]);
        file.extend((event.x - last.x).to_be_bytes());
        file.extend((event.y - last.y).to_be_bytes());
        last = event;
    }
    // The events end, and there is no checksum.
    file.extend([0; 3]);
}
