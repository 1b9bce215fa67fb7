//! RMV versions 1 and 2, the replays of Viennasweeper.

use super::FileError;
use super::bytes::{Bytes, cell};
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::recording::Recording;
use super::stroke::{CELL_PIXELS, PLAIN_OPTIONS, Stroke};
use crate::notation::Given;
use crate::play::{Options, Round};

pub(super) const CODEC: Codec = Codec {
    extensions: &["rmv"],
    grids: Grids::Square,
    reader: ReadFn::Game(read),
    writer: WriteFn::None,
};

/// Version 1 measures from the corner of the window, which is so many pixels from the board's.
const MARGIN: (i32, i32) = (12, 56);

/// The code of the last event of a game that was won.
const WON: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

/// The sizes in bytes of a file's sections, in their order.
struct Sizes {
    texts: usize,
    player: usize,
    board: usize,
    flags: usize,
    properties: usize,
    extensions: usize,
    checksum: usize,
}

fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes::new(bytes);
    if file.take(4)? != b"*rmv" {
        return Err(FileError::Damaged);
    }
    let version = match file.u16()? {
        1 => Version::One,
        2 => Version::Two,
        other => return Err(FileError::Version(other)),
    };
    let sizes = read_sizes(&mut file, version)?;
    file.skip(sizes.texts)?;
    let player_section = Bytes::new(file.take(sizes.player)?);
    let mut board_section = Bytes::new(file.take(sizes.board)?);
    let mut flag_section = Bytes::new(file.take(sizes.flags)?);
    let properties = file.take(sizes.properties)?;
    file.skip(sizes.extensions)?;

    let property = |index: usize| properties.get(index).copied().unwrap_or(0);
    let unix_seconds = board_section.u32()?;
    let board = board_section.board(0)?;
    let grid = board.grid();
    let cell_pixels = if version == Version::One { CELL_PIXELS } else { property(6) };
    let mut game = Recording::new(board, cell_pixels)?;
    game.set_options(Options { question_marks: property(0) != 0, ..PLAIN_OPTIONS });
    game.set_mode(property(2).into());
    game.started = Some(i64::from(unix_seconds) * 1000);
    game.program = "Viennasweeper".into();
    read_player(player_section, &mut game, given)?;
    for _ in 0..flag_section.u16().unwrap_or(0) {
        game.flag(0, cell(grid, flag_section.array()?)?)?;
    }

    read_events(&mut file, &mut game, version)?;
    file.skip(sizes.checksum)?;
    game.finish()
}

fn read_sizes(file: &mut Bytes, version: Version) -> Result<Sizes, FileError> {
    // This skips the program's id, and the file's size, which version 2 gets wrong.
    file.skip(if version == Version::One { 4 } else { 6 })?;
    let mut texts = usize::from(file.u16()?);
    if version == Version::One {
        texts += usize::from(file.u16()?);
    }
    let player = file.u16()?.into();
    let board = file.u16()?.into();
    let flags = file.u16()?.into();
    let properties = file.u16()?.into();
    let extensions = if version == Version::Two { file.u16()?.into() } else { 0 };
    let _events = file.u32()?;
    let checksum = file.u16()?.into();
    Ok(Sizes { texts, player, board, flags, properties, extensions, checksum })
}

/// The second field and the fourth can hold a tournament key, and are left out.
fn read_player(mut section: Bytes, game: &mut Recording, given: &Given) -> Result<(), FileError> {
    let fields = section.u16()?;
    if fields > 0 {
        game.player = given.region.decode(section.counted(1)?).into();
    }
    if fields > 2
        && let Ok(_nickname) = section.counted(1)
        && let Ok(country) = section.counted(1)
    {
        game.country = given.region.decode(country).into();
    }
    Ok(())
}

fn read_events(file: &mut Bytes, game: &mut Recording, version: Version) -> Result<(), FileError> {
    let (left, top) = if version == Version::One { MARGIN } else { (0, 0) };
    let mut ms = 0;
    let (mut x, mut y) = (0, 0);
    loop {
        match file.u8()? {
            // This is a timestamp, which the board's section has too.
            0 if version == Version::One => file.skip(4)?,
            code @ 1..=7 => {
                ms = i64::from(file.u24()?);
                let _held_buttons = file.u8()?;
                x = i32::from(file.i16()?) - left;
                y = i32::from(file.i16()?) - top;
                game.stroke(ms, Stroke::from_code(code)?, game.point(x, y))?;
            }
            // This is a short move, whose two steps are signed half-bytes.
            28 if version == Version::Two => {
                ms += i64::from(file.u8()?);
                let steps = file.u8()?.cast_signed();
                x += i32::from(steps >> 4);
                y += i32::from(steps << 4 >> 4);
                game.stroke(ms, Stroke::Move, game.point(x, y))?;
            }
            // These say what a cell showed, which playing the game finds again.
            9..=14 | 18..=27 => file.skip(2)?,
            // These end the game.
            code @ 15..=17 => {
                game.must_win |= code == WON;
                game.stated_ms = Some(file.u24()?);
                return Ok(());
            }
            _ => return Err(FileError::Damaged),
        }
    }
}
