//! EVF, the replays of Metasweeper. Versions 0 to 4 are read, and 4 is written.

use super::bytes::{Bytes, counted, square};
use super::recording::{CELL, Recording, Stroke};
use super::{FileError, PROGRAM, avf, notes, plain, tidy};
use crate::generate::Rule;
use crate::notation::Given;
use crate::play::{Button, Point, Round};
use crate::rules::{Board, Grid, Luck, State};

const VERSION: u8 = 4;
const WON: u8 = 0x80;
const NO_FLAGS: u8 = 0x10;
const CONVERTED: u8 = 0x08;
const WAIT: u8 = 255;
pub(super) const NO_COUNTRY: &str = "XX";

pub(super) fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes(bytes);
    let [version, summary] = file.array()?;
    if version > VERSION {
        return Err(FileError::Version(version.into()));
    }
    // Writers disagree on the settings' bit for question marks, and none of them has any.
    let _settings = file.take(usize::from(version >= 3))?;
    let [rows, columns] = file.array()?;
    let grid = square(columns.into(), rows.into())?;
    let (mines, cell_size, mode, _bbbv) = (file.u16()?, file.u8()?, file.u16()?, file.u16()?);
    let about = match version {
        VERSION => read_about(&mut file, summary, given)?,
        _ => read_early_about(&mut file, version, given)?,
    };
    let bitmap = file.take(grid.cells().div_ceil(8))?;
    let layout = Board::from_bitmap(grid, bitmap).ok_or(FileError::Damaged)?;

    let mut game = Recording::new(counted(layout, mines.into())?, cell_size, false)?;
    (game.stated_ms, game.must_win) = (Some(about.ms), summary & WON != 0);
    (game.player, game.country) = (about.player, about.country);
    (game.program, game.started) = (about.program, about.started);
    game.set_mode(mode);
    match version {
        VERSION => read_events(&mut file, &mut game, grid)?,
        _ => read_early_events(&mut file, &mut game, grid)?,
    }
    game.finish()
}

struct About {
    ms: u32,
    program: String,
    player: String,
    country: String,
    /// Unix milliseconds.
    started: Option<i64>,
}

fn read_about(file: &mut Bytes, summary: u8, given: &Given) -> Result<About, FileError> {
    let (ms, country) = (file.u32()?, file.take(2)?);
    let (started, _ended) = (i64::from_be_bytes(file.array()?), file.take(8)?);
    let program = file.until(0)?;
    let mut encoding = None;
    if summary & CONVERTED != 0 {
        let _converter = file.until(0)?;
        encoding = Some(file.until(0)?);
    }
    let player = file.until(0)?;
    let (_contest, _unique, _device) = (file.until(0)?, file.until(0)?, file.counted(2)?);
    let [program, player, country] =
        [program, player, country].map(|text| given.region.decode_labelled(text, encoding).into());
    Ok(About { ms, program, player, country, started: Some(started / 1000) })
}

/// A converter copied these texts from the first program's file, in its encoding and its spelling.
fn read_early_about(file: &mut Bytes, version: u8, given: &Given) -> Result<About, FileError> {
    let ms = file.u24()?;
    let texts = (0..if version >= 2 { 8 } else { 7 }).map(|_| file.until(0));
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let [program, player, date, country] =
        [0, 1, 4, 6].map(|at| given.region.decode(texts[at]).into_owned());
    let started = match date.parse::<i64>() {
        Ok(seconds @ ..=0xffff_ffff) => seconds.checked_mul(1000),
        Ok(microseconds) => Some(microseconds / 1000),
        Err(_) => avf::date(&date, given),
    };
    Ok(About { ms, program, player, country, started })
}

fn read_events(file: &mut Bytes, game: &mut Recording, grid: Grid) -> Result<(), FileError> {
    for _metric in 0..file.u16()? {
        notes::read(&String::from_utf8_lossy(file.until(0)?), game);
    }
    let (mut ms, mut x, mut y) = (0, 0i16, 0i16);
    loop {
        let code = file.u8()?;
        ms += match code {
            0 => return file.counted(2).map(drop),
            WAIT => i64::from(file.u16()?),
            _ => i64::from(file.u8()?),
        };
        match code {
            // The game's end, what a cell showed, and a metric as a number or as text.
            81..=99 | WAIT => {}
            100..=121 => drop(file.take(2)?),
            200 => drop(file.take(10)?),
            201 => drop((file.take(2)?, file.until(0)?)),
            _ => {
                (x, y) = (x.wrapping_add(file.i16()?), y.wrapping_add(file.i16()?));
                add(game, grid, ms, code, game.point(x.into(), y.into()))?;
            }
        }
    }
}

fn read_early_events(file: &mut Bytes, game: &mut Recording, grid: Grid) -> Result<(), FileError> {
    loop {
        match file.u8()? {
            0 => return file.take(32).map(drop),
            255 => return Ok(()),
            code => {
                let (ms, x, y) = (file.u24()?, file.u16()?, file.u16()?);
                add(game, grid, ms.into(), code, game.point(x.into(), y.into()))?;
            }
        }
    }
}

fn add(game: &mut Recording, grid: Grid, ms: i64, code: u8, at: Point) -> Result<(), FileError> {
    let held = game.buttons;
    let toggle =
        |button| if held.is_down(button) { Stroke::Up(button) } else { Stroke::Down(button) };
    match code {
        8 => game.flag(ms, at.cell(grid).ok_or(FileError::Damaged)?),
        // Both are now down. Left goes first, so that right places no flag.
        9 => [Button::Left, Button::Right]
            .into_iter()
            .filter(|&button| !held.is_down(button))
            .try_for_each(|button| game.stroke(ms, Stroke::Down(button), at)),
        10 => game.stroke(ms, toggle(Button::Left), at),
        11 => game.stroke(ms, toggle(Button::Right), at),
        12 => game.stroke(ms, toggle(Button::Middle), at),
        _ => game.stroke(ms, Stroke::from_code(code)?, at),
    }
}

/// The board must be square, with sides that fit a byte.
pub(super) fn write(round: &Round, layout: &Board) -> Result<Vec<u8>, FileError> {
    let (record, grid, steps) = (round.record(), layout.grid(), plain::steps(round)?);
    // There is room for one mode, so it gets the one that most sets the game apart. Our notes have the rest.
    let mode: u16 = match record.setup.luck() {
        _ if round.is_assisted() => 2,
        _ if record.is_board_known() => 1,
        Luck::Random if record.first_click_rule() == Rule::Classic => 0,
        // The standard names this one after Windows 7, which promises an opening.
        Luck::Random => 4,
        Luck::NoGuess => 5,
        Luck::Strict => 7,
        Luck::Forgiving => 8,
    };
    let won = if round.state() == State::Won { WON } else { 0 };
    let flagless = round.marks().no_flags && !round.marks().aided;
    let ours = format!("{PROGRAM} {}", env!("CARGO_PKG_VERSION"));
    let (converted, programs) = match super::other_program(record) {
        Some(source) => (CONVERTED, format!("{source}\0{ours}\0utf-8")),
        None => (0, ours),
    };
    let summary = won | converted | if flagless { NO_FLAGS } else { 0 };
    let is_code = |text: &&str| text.len() == 2 && text.bytes().all(|c| c.is_ascii_alphabetic());
    let country = record.country.as_deref().filter(is_code).unwrap_or(NO_COUNTRY).to_uppercase();
    let date = |after: u32| {
        record.started.map_or(0, |ms| ms.saturating_add(after.into()).saturating_mul(1000).max(0))
    };
    let player = tidy(&record.player).unwrap_or_default();
    let mut file = [
        &[VERSION, summary, 0, grid.height() as u8, grid.width() as u8][..],
        &(layout.mine_count() as u16).to_be_bytes(),
        &[CELL],
        &mode.to_be_bytes(),
        &(layout.bbbv() as u16).to_be_bytes(),
        &round.duration().to_be_bytes(),
        country.as_bytes(),
        &date(0).to_be_bytes(),
        &date(round.duration()).to_be_bytes(),
        format!("{programs}\0{player}\0").as_bytes(),
        // No contest, unique id or device.
        &[0; 4],
        &layout.bitmap(),
        // One metric, whose name holds our notes and which is never given a value.
        &1u16.to_be_bytes(),
        format!("{}\0", notes::write(round)).as_bytes(),
    ]
    .concat();

    let (mut ms, mut x, mut y) = (steps[0].ms, 0, 0);
    for step in steps {
        while step.ms - ms > u8::MAX.into() {
            let wait = u16::try_from(step.ms - ms).unwrap_or(u16::MAX);
            file.push(WAIT);
            file.extend(wait.to_be_bytes());
            ms += u32::from(wait);
        }
        file.extend([step.code(), (step.ms - ms) as u8]);
        file.extend([step.x - x, step.y - y].into_iter().flat_map(i16::to_be_bytes));
        (ms, x, y) = (step.ms, step.x, step.y);
    }
    // The end of the events, and no checksum.
    file.extend([0; 3]);
    Ok(file)
}
