//! MVF, the replays of Minesweeper Clone. They hold samples of the mouse's state, not events.

use jiff::civil::DateTime;

use super::FileError;
use super::bytes::Bytes;
use super::recording::{CELL, Recording, Stroke, local_time};
use crate::notation::Given;
use crate::play::{Button, Round};

const PROGRAM: &str = "Minesweeper Clone";

#[derive(Clone, Copy)]
struct Sample {
    ms: u32,
    x: i32,
    y: i32,
    /// Left, right and middle.
    down: [bool; 3],
}

#[derive(Clone, Copy, PartialEq)]
enum Release {
    Beta097,
    /// 2006 and 2007.
    Yearly,
}

pub(super) fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let (release, header) = match (bytes, bytes.get(27)) {
        ([0x11, b'M', ..], Some(b'5' | b'8')) => (Release::Beta097, 74),
        ([0x11, b'M', ..], Some(b'6' | b'7')) => (Release::Yearly, 71),
        ([0x11, b'M', ..], Some(_)) => return Err(FileError::Damaged),
        // A patched 0.97 that leaves out the program's name.
        ([0, 0, ..], _) => (Release::Beta097, 7),
        _ => return read_early(bytes, given),
    };
    let mut file = Bytes(bytes);
    file.take(header)?;
    read_shuffled(file, release, given)?.finish()
}

fn read_shuffled(mut file: Bytes, release: Release, given: &Given) -> Result<Recording, FileError> {
    let ([month, day], year) = (file.array()?.map(u8::cast_signed), file.i16()?);
    let [hour, minute, second, _level, mode] = file.array()?.map(u8::cast_signed);
    let (stated_ms, all_solved) = match release {
        Release::Beta097 => {
            let (ms, bbbv, solved) = (time(&mut file)?, file.u16()?, file.u16()?);
            let _clicks = file.take(6)?;
            (ms, bbbv > 0 && bbbv == solved)
        }
        Release::Yearly => (file.u24()?, false),
    };
    let marks = file.u8()? != 0;
    let mut game = Recording::new(file.board(1)?, CELL, marks)?;
    (game.stated_ms, game.must_win) = (Some(stated_ms), all_solved);
    (game.player, game.program) = (given.region.decode(file.counted(1)?).into(), PROGRAM.into());
    // The modes are classic, density, a board that was seen before (“UPK”), and cheat.
    (game.known_board, game.assisted) = (mode == 3, mode == 4);
    // Release 2007 sometimes saves the day as 0.
    let date = DateTime::new(year, month, day.max(1), hour, minute, second, 0);
    game.started = date.ok().and_then(|date| local_time(date, given));

    let size = if release == Release::Beta097 { 5 } else { 6 };
    let (order, count) = (bit_order(file.u16()?, size), file.u24()? as usize);
    for stored in file.take(count * size)?.chunks(size) {
        let bits = |first: usize, count: usize| {
            let bit = |&at: &usize| i32::from(stored[at / 8] >> (at % 8) & 1);
            order[first..first + count].iter().rev().fold(0, |value, at| value << 1 | bit(at))
        };
        let (ms, x, y) = match release {
            Release::Beta097 => (bits(28, 10) * 1000 + bits(21, 7) * 10, bits(12, 9), bits(3, 9)),
            Release::Yearly => (bits(25, 22), bits(14, 11) - 32, bits(3, 11) - 32),
        };
        let down = [2, 0, 1].map(|bit| bits(bit, 1) == 1);
        add(&mut game, Sample { ms: ms as u32, x, y, down })?;
    }
    Ok(game)
}

/// Where each bit of a sample is stored. The key yields a digit for each place, and the places
/// are used in the order of their digits.
fn bit_order(key: u16, size: usize) -> Vec<usize> {
    let further = |value: f64| (value + 1000.0).sqrt();
    let (a, b) = (f64::from(key).sqrt(), further(key.into()));
    let waves = [
        (further(a) + 1000.0).cos(),
        b.sqrt().sin(),
        further(a).cos(),
        (a.sqrt() + 1000.0).sin(),
        further(b).cos(),
        further(b).sin(),
    ];
    let eight_digits = |wave: f64| {
        let number = (wave.abs() * 1e8).round_ties_even() as u32;
        format!("{number:08}").into_bytes().into_iter().take(8)
    };
    let digits: Vec<u8> = waves.into_iter().flat_map(eight_digits).collect();
    let mut order: Vec<usize> = (0..size * 8).collect();
    order.sort_by_key(|&place| digits[place]);
    order
}

/// Up to 0.96 there is no header and no count of samples. The time and the name are at the end.
fn read_early(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes(bytes);
    let (layout, [marks, _]) = (file.board(0)?, file.array()?);
    let mut game = Recording::new(layout, CELL, marks != 0)?;
    // Before 0.8 the checksum was ten digits, and before 0.76 there was no name.
    let (name, checksum) = match file.0.last_chunk::<13>().ok_or(FileError::Truncated)? {
        [.., last] if !last.is_ascii_digit() => (100, 22),
        [b' ', b' ', b' ', ..] => (100, 10),
        _ => (0, 10),
    };
    let samples = file.take(file.0.len().saturating_sub(3 + name + checksum))?;
    let (stated_ms, name) = (time(&mut file)?, file.take(name)?);

    let mut last: Option<Sample> = None;
    for &[second, hundredths, buttons, x_high, x_low, y_high, y_low, _] in samples.as_chunks().0 {
        let ms = u32::from(second) * 1000 + u32::from(hundredths) * 10;
        // Leftovers of an earlier game can follow the samples.
        if ms > stated_ms || last.is_some_and(|last| ms < last.ms) {
            break;
        }
        let [x, y] = [[x_high, x_low], [y_high, y_low]].map(|at| i16::from_be_bytes(at).into());
        let sample = Sample { ms, x, y, down: [1, 4, 2].map(|mask| buttons & mask != 0) };
        add(&mut game, *last.insert(sample))?;
    }
    // In a file that is cut short, samples stand where the time and the name should be, and the
    // game does not end.
    let is_text = !name.iter().any(|byte| (1..b'\t').contains(byte));
    let whole = |last: &Sample| is_text && stated_ms - last.ms < 1000;
    let last = last.filter(whole).ok_or(FileError::Truncated)?;
    add(&mut game, Sample { down: [false; 3], ..last })?;
    (game.player, game.program) = (given.region.decode(name).into(), PROGRAM.into());
    game.stated_ms = Some(stated_ms);
    Some(game.finish()?).filter(|round| round.state().is_over()).ok_or(FileError::Truncated)
}

fn time(file: &mut Bytes) -> Result<u32, FileError> {
    Ok(u32::from(file.u16()?) * 1000 + u32::from(file.u8()?) * 10)
}

/// Adds what has changed: the place, then presses, then releases.
fn add(game: &mut Recording, sample: Sample) -> Result<(), FileError> {
    let (ms, at) = (sample.ms.into(), game.point(sample.x, sample.y));
    game.stroke(ms, Stroke::Move, at)?;
    for (stroke, down) in [(Stroke::Down as fn(_) -> _, true), (Stroke::Up, false)] {
        for (button, now) in
            [Button::Left, Button::Right, Button::Middle].into_iter().zip(sample.down)
        {
            if now == down && game.buttons.is_down(button) != down {
                game.stroke(ms, stroke(button), at)?;
            }
        }
    }
    Ok(())
}
