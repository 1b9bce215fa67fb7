//! AVF, the replays of Minesweeper Arbiter.

use jiff::fmt::strtime::BrokenDownTime;

use super::FileError;
use super::bytes::{Bytes, square};
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::recording::{Recording, local_time};
use super::stroke::{CELL_PIXELS, PLAIN_OPTIONS, Stroke};
use crate::notation::Given;
use crate::play::{Button, Options, Round};
use crate::rules::Board;

pub(super) const CODEC: Codec = Codec {
    extensions: &["avf"],
    grids: Grids::Square,
    reader: ReadFn::Game(read),
    writer: WriteFn::None,
};

/// The byte that says that question marks are on.
const MARKS_ON: u8 = 17;

fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes::new(bytes);
    let board = read_board(&mut file)?;
    let width = board.grid().width();
    let mut game = Recording::new(board, CELL_PIXELS)?;

    skip_to(&mut file, 5, |next| matches!(next, [_, _, b'[', b'0'..=b'3', b'|']))?;
    let [marks, _] = file.array()?;
    game.set_options(Options { question_marks: marks == MARKS_ON, ..PLAIN_OPTIONS });
    // The game's time in this stamp can be wrong, so only its date is used.
    let stamp = given.region.decode(file.until(b']')?);
    game.started = stamp.split('|').find_map(|field| date(field, given));

    // Padding comes next. The first event is in second 1, and not far off the board.
    let max_x_high = (width * usize::from(CELL_PIXELS) / 256).max(1);
    skip_to(&mut file, 3, |next| {
        stroke(next[0]).is_some() && usize::from(next[1]) <= max_x_high && next[2] == 1
    })?;
    read_events(&mut file, &mut game)?;

    // A whole file ends with the player and the program, a line each.
    let mut lines = file.rest.trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let program = lines.find(|line| line.windows(6).any(|word| word == b"weeper"));
    let program = given.region.decode(program.ok_or(FileError::Truncated)?);
    // A copyright notice follows the program's version.
    game.program = program.split(". Copyright").next().unwrap_or_default().into();
    game.player = given.region.decode(lines.next().unwrap_or_default()).into();
    game.finish()
}

fn read_board(file: &mut Bytes) -> Result<Board, FileError> {
    let [.., level] = file.array::<6>()?;
    let (width, height, mines) = match level {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (usize::from(file.u8()?) + 1, usize::from(file.u8()?) + 1, file.u16()?),
        _ => return Err(FileError::Damaged),
    };
    let place = |[row, column]: [u8; 2]| [column.wrapping_sub(1), row.wrapping_sub(1)];
    file.mines(square(width, height)?, mines, place)
}

/// Seconds are counted from 1, and an event in second 0 ends the list.
fn read_events(file: &mut Bytes, game: &mut Recording) -> Result<(), FileError> {
    loop {
        let [code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low] =
            file.array()?;
        let Some(second) = u16::from_be_bytes([second_high, second_low]).checked_sub(1) else {
            return Ok(());
        };
        let x = i16::from_be_bytes([x_high, x_low]);
        let y = i16::from_be_bytes([y_high, y_low]);
        let ms = i64::from(second) * 1000 + i64::from(hundredths) * 10;
        game.stroke(ms, stroke(code).unwrap_or(Stroke::Move), game.point(x.into(), y.into()))?;
    }
}

/// Reads a date such as “17.4.2018.19:45:57:5503” to the second, as Unix milliseconds.
pub(super) fn date(text: &str, given: &Given) -> Option<i64> {
    let (date, _) = BrokenDownTime::parse_prefix("%d.%m.%Y.%H:%M:%S", text).ok()?;
    local_time(date.to_datetime().ok()?, given)
}

/// Skips to the first place where the next `length` bytes pass a test.
fn skip_to(file: &mut Bytes, length: usize, test: impl Fn(&[u8]) -> bool) -> Result<(), FileError> {
    let distance = file.rest.windows(length).position(test).ok_or(FileError::Truncated)?;
    file.skip(distance)
}

fn stroke(code: u8) -> Option<Stroke> {
    match code {
        1 => Some(Stroke::Move),
        3 => Some(Stroke::Down(Button::Left)),
        11 => Some(Stroke::Down(Button::ShiftLeft)),
        5 | 21 => Some(Stroke::Up(Button::Left)),
        9 => Some(Stroke::Down(Button::Right)),
        17 | 145 => Some(Stroke::Up(Button::Right)),
        33 => Some(Stroke::Down(Button::Middle)),
        65 | 193 => Some(Stroke::Up(Button::Middle)),
        _ => None,
    }
}
