//! AVF, the replays of Minesweeper Arbiter.

use jiff::fmt::strtime::BrokenDownTime;

use super::FileError;
use super::bytes::{Bytes, square};
use super::recording::{CELL, Recording, Stroke, local_time};
use crate::notation::Given;
use crate::play::{Button, Round};

const MARKS_ON: u8 = 17;

pub(super) fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes(bytes);
    let [.., level] = file.array::<6>()?;
    let (width, height, mines) = match level {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (usize::from(file.u8()?) + 1, usize::from(file.u8()?) + 1, file.u16()?),
        _ => return Err(FileError::Damaged),
    };
    let place = |[row, column]: [u8; 2]| [column.wrapping_sub(1), row.wrapping_sub(1)];
    let layout = file.mines(square(width, height)?, mines, place)?;

    skip_to(&mut file, 5, |next| matches!(next, [_, _, b'[', b'0'..=b'3', b'|']))?;
    let [marks, _] = file.array()?;
    let mut game = Recording::new(layout, CELL, marks == MARKS_ON)?;
    // The time in this stamp can be wrong, so only its date is used.
    game.started =
        given.region.decode(file.until(b']')?).split('|').find_map(|text| date(text, given));

    // Padding comes next. The first event is in second 1, and not far off the board.
    let widest = (width * usize::from(CELL) / 256).max(1);
    skip_to(&mut file, 3, |next| {
        stroke(next[0]).is_some() && usize::from(next[1]) <= widest && next[2] == 1
    })?;
    loop {
        let [code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low] =
            file.array()?;
        let Some(second) = u16::from_be_bytes([second_high, second_low]).checked_sub(1) else {
            break;
        };
        let (x, y) = (i16::from_be_bytes([x_high, x_low]), i16::from_be_bytes([y_high, y_low]));
        let ms = i64::from(second) * 1000 + i64::from(hundredths) * 10;
        game.stroke(ms, stroke(code).unwrap_or(Stroke::Move), game.point(x.into(), y.into()))?;
    }

    // A whole file ends with the player and the program, a line each.
    let mut lines = file.0.trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let program = lines.find(|line| line.windows(6).any(|word| word == b"weeper"));
    // A copyright notice follows the version.
    let program = given.region.decode(program.ok_or(FileError::Truncated)?);
    game.program = program.split(". Copyright").next().unwrap_or_default().into();
    game.player = given.region.decode(lines.next().unwrap_or_default()).into();
    game.finish()
}

/// Reads the start of “17.4.2018.19:45:57:5503”.
pub(super) fn date(text: &str, given: &Given) -> Option<i64> {
    let (date, _) = BrokenDownTime::parse_prefix("%d.%m.%Y.%H:%M:%S", text).ok()?;
    local_time(date.to_datetime().ok()?, given)
}

fn skip_to(file: &mut Bytes, length: usize, test: impl Fn(&[u8]) -> bool) -> Result<(), FileError> {
    file.take(file.0.windows(length).position(test).ok_or(FileError::Truncated)?).map(drop)
}

fn stroke(code: u8) -> Option<Stroke> {
    Some(match code {
        1 => Stroke::Move,
        3 => Stroke::Down(Button::Left),
        11 => Stroke::Down(Button::ShiftLeft),
        5 | 21 => Stroke::Up(Button::Left),
        9 => Stroke::Down(Button::Right),
        17 | 145 => Stroke::Up(Button::Right),
        33 => Stroke::Down(Button::Middle),
        65 | 193 => Stroke::Up(Button::Middle),
        _ => return None,
    })
}
