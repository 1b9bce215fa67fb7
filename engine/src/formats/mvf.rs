//! MVF, the replays of Minesweeper Clone. They hold samples of the mouse's state, not events.

use jiff::civil::DateTime;

use super::FileError;
use super::bytes::Bytes;
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::recording::{Recording, local_time};
use super::stroke::{CELL_PIXELS, PLAIN_OPTIONS, Stroke};
use crate::notation::Given;
use crate::play::{Button, Options, Round};

pub(super) const CODEC: Codec = Codec {
    extensions: &["mvf"],
    grids: Grids::Square,
    reader: ReadFn::Game(read),
    writer: WriteFn::None,
};

const PROGRAM: &str = "Minesweeper Clone";

/// The mode of a game on a board that was seen before, which players call “UPK”.
const KNOWN_BOARD_MODE: u8 = 3;
const CHEAT_MODE: u8 = 4;

/// The state of the mouse at one moment.
#[derive(Clone, Copy)]
struct Sample {
    ms: u32,
    x: i32,
    y: i32,
    left: bool,
    right: bool,
    middle: bool,
}

/// The releases that have a header, and that shuffle the bits of each sample.
#[derive(Clone, Copy, PartialEq)]
enum Release {
    Beta097,
    /// The releases of 2006 and 2007.
    Yearly,
}

fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let (release, header_size) = match (bytes, bytes.get(27)) {
        ([0x11, b'M', ..], Some(b'5' | b'8')) => (Release::Beta097, 74),
        ([0x11, b'M', ..], Some(b'6' | b'7')) => (Release::Yearly, 71),
        ([0x11, b'M', ..], Some(_)) => return Err(FileError::Damaged),
        // A patched 0.97 leaves out the program's name.
        ([0, 0, ..], _) => (Release::Beta097, 7),
        _ => return read_early(bytes, given),
    };
    let mut file = Bytes::new(bytes);
    file.skip(header_size)?;
    let mut game = read_about(&mut file, release, given)?;
    read_shuffled_samples(&mut file, &mut game, release)?;
    game.finish()
}

/// Reads all that comes before the samples.
fn read_about(file: &mut Bytes, release: Release, given: &Given) -> Result<Recording, FileError> {
    let [month, day] = file.array()?.map(u8::cast_signed);
    let year = file.i16()?;
    let [hour, minute, second] = file.array()?.map(u8::cast_signed);
    let [_level, mode] = file.array()?;
    let (stated_ms, is_all_solved) = match release {
        Release::Beta097 => {
            let ms = read_time(file)?;
            let bbbv = file.u16()?;
            let bbbv_solved = file.u16()?;
            let _clicks = file.take(6)?;
            (ms, bbbv > 0 && bbbv == bbbv_solved)
        }
        Release::Yearly => (file.u24()?, false),
    };
    let question_marks = file.u8()? != 0;
    let mut game = Recording::new(file.board(1)?, CELL_PIXELS)?;
    game.set_options(Options { question_marks, ..PLAIN_OPTIONS });
    game.stated_ms = Some(stated_ms);
    game.must_win = is_all_solved;
    game.player = given.region.decode(file.counted(1)?).into();
    game.program = PROGRAM.into();
    game.known_board = mode == KNOWN_BOARD_MODE;
    game.assisted = mode == CHEAT_MODE;
    // Release 2007 sometimes saves the day as 0.
    if let Ok(date) = DateTime::new(year, month, day.max(1), hour, minute, second, 0) {
        game.started = local_time(date, given);
    }
    Ok(game)
}

fn read_shuffled_samples(
    file: &mut Bytes,
    game: &mut Recording,
    release: Release,
) -> Result<(), FileError> {
    let size = if release == Release::Beta097 { 5 } else { 6 };
    let order = bit_order(file.u16()?, size);
    let count = file.u24()? as usize;
    for stored in file.take(count * size)?.chunks(size) {
        let bits = |first: usize, count: usize| gather_bits(stored, &order[first..first + count]);
        let (ms, x, y) = match release {
            Release::Beta097 => (bits(28, 10) * 1000 + bits(21, 7) * 10, bits(12, 9), bits(3, 9)),
            Release::Yearly => (bits(25, 22), bits(14, 11) - 32, bits(3, 11) - 32),
        };
        let [right, middle, left] = [0, 1, 2].map(|bit| bits(bit, 1) == 1);
        add_sample(game, Sample { ms: ms as u32, x, y, left, right, middle })?;
    }
    Ok(())
}

/// The number whose bits, from the lowest, are stored at these places.
fn gather_bits(stored: &[u8], places: &[usize]) -> i32 {
    let mut value = 0;
    for &place in places.iter().rev() {
        value = value << 1 | i32::from(stored[place / 8] >> (place % 8) & 1);
    }
    value
}

/// Where each bit of a sample is stored. The key yields a digit for each place, and the places are
/// used in the order of their digits.
fn bit_order(key: u16, size: usize) -> Vec<usize> {
    let shifted_root = |value: f64| (value + 1000.0).sqrt();
    let first = f64::from(key).sqrt();
    let second = shifted_root(key.into());
    let waves = [
        (shifted_root(first) + 1000.0).cos(),
        second.sqrt().sin(),
        shifted_root(first).cos(),
        (first.sqrt() + 1000.0).sin(),
        shifted_root(second).cos(),
        shifted_root(second).sin(),
    ];
    let mut digits = Vec::new();
    for wave in waves {
        let number = (wave.abs() * 1e8).round_ties_even() as u32;
        digits.extend(format!("{number:08}").bytes().take(8));
    }
    let mut order: Vec<usize> = (0..size * 8).collect();
    order.sort_by_key(|&place| digits[place]);
    order
}

/// Up to 0.96 there is no header and no count of samples. The time and the name are at the end.
fn read_early(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes::new(bytes);
    let mut game = Recording::new(file.board(0)?, CELL_PIXELS)?;
    let [marks, _] = file.array()?;
    game.set_options(Options { question_marks: marks != 0, ..PLAIN_OPTIONS });
    // Before 0.8 the checksum was ten digits, and before 0.76 there was no name.
    let ending = file.rest.last_chunk::<13>().ok_or(FileError::Truncated)?;
    let (name_size, checksum_size) = match ending {
        [.., last] if !last.is_ascii_digit() => (100, 22),
        [b' ', b' ', b' ', ..] => (100, 10),
        _ => (0, 10),
    };
    let samples = file.take(file.rest.len().saturating_sub(3 + name_size + checksum_size))?;
    let stated_ms = read_time(&mut file)?;
    let name = file.take(name_size)?;

    let mut last: Option<Sample> = None;
    for &stored in samples.as_chunks().0 {
        let sample = early_sample(stored);
        // Leftovers of an earlier game can follow the samples.
        if sample.ms > stated_ms || last.is_some_and(|last| sample.ms < last.ms) {
            break;
        }
        add_sample(&mut game, sample)?;
        last = Some(sample);
    }
    // In a file that is cut short, samples stand where the time and the name should be, and the
    // game does not end.
    let last = last.ok_or(FileError::Truncated)?;
    let is_name_text = !name.iter().any(|byte| (1..b'\t').contains(byte));
    if !is_name_text || stated_ms - last.ms >= 1000 {
        return Err(FileError::Truncated);
    }
    add_sample(&mut game, Sample { left: false, right: false, middle: false, ..last })?;
    game.player = given.region.decode(name).into();
    game.program = PROGRAM.into();
    game.stated_ms = Some(stated_ms);
    let round = game.finish()?;
    if !round.state().is_over() {
        return Err(FileError::Truncated);
    }
    Ok(round)
}

fn early_sample(stored: [u8; 8]) -> Sample {
    let [second, hundredths, buttons, x_high, x_low, y_high, y_low, _] = stored;
    Sample {
        ms: u32::from(second) * 1000 + u32::from(hundredths) * 10,
        x: i16::from_be_bytes([x_high, x_low]).into(),
        y: i16::from_be_bytes([y_high, y_low]).into(),
        left: buttons & 1 != 0,
        right: buttons & 4 != 0,
        middle: buttons & 2 != 0,
    }
}

/// Reads seconds and hundredths, as milliseconds.
fn read_time(file: &mut Bytes) -> Result<u32, FileError> {
    let seconds = file.u16()?;
    let hundredths = file.u8()?;
    Ok(u32::from(seconds) * 1000 + u32::from(hundredths) * 10)
}

/// Adds what has changed: the place, then presses, then releases.
fn add_sample(game: &mut Recording, sample: Sample) -> Result<(), FileError> {
    let ms = sample.ms.into();
    let at = game.point(sample.x, sample.y);
    game.stroke(ms, Stroke::Move, at)?;
    let buttons = [
        (Button::Left, sample.left),
        (Button::Right, sample.right),
        (Button::Middle, sample.middle),
    ];
    for (button, is_down) in buttons {
        if is_down && !game.buttons.is_down(button) {
            game.stroke(ms, Stroke::Down(button), at)?;
        }
    }
    for (button, is_down) in buttons {
        if !is_down && game.buttons.is_down(button) {
            game.stroke(ms, Stroke::Up(button), at)?;
        }
    }
    Ok(())
}
