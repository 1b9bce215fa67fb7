//! RMV versions 1 and 2, the replays of Viennasweeper.

use super::FileError;
use super::bytes::{Bytes, cell};
use super::recording::{CELL, Recording, Stroke};
use crate::notation::Given;
use crate::play::Round;

/// Version 1 measures from the corner of the window, not of the board.
const MARGIN: (i32, i32) = (12, 56);
const WON: u8 = 16;

pub(super) fn read(bytes: &[u8], given: &Given) -> Result<Round, FileError> {
    let mut file = Bytes(bytes);
    if file.take(4)? != b"*rmv" {
        return Err(FileError::Damaged);
    }
    let old = match file.u16()? {
        1 => true,
        2 => false,
        version => return Err(FileError::Version(version)),
    };
    // The program's id, and the file's size, which version 2 gets wrong.
    file.take(if old { 4 } else { 6 })?;
    let mut size = |present: bool| if present { file.u16().map(usize::from) } else { Ok(0) };
    let texts = size(old)? + size(true)?;
    let sizes = [size(true)?, size(true)?, size(true)?, size(true)?];
    let extensions = size(!old)?;
    let (_events, checksum) = (file.u32()?, file.u16()?);
    file.take(texts)?;
    let [player, board, flags, properties] = sizes.map(|size| file.take(size).map(Bytes));
    let (mut player, mut board, mut flags, properties) = (player?, board?, flags?, properties?.0);
    file.take(extensions)?;

    let property = |index: usize| properties.get(index).copied().unwrap_or(0);
    let (seconds, layout) = (board.u32()?, board.board(0)?);
    let grid = layout.grid();
    let mut game = Recording::new(layout, if old { CELL } else { property(6) }, property(0) != 0)?;
    game.set_mode(property(2).into());
    game.started = Some(i64::from(seconds) * 1000);
    game.program = "Viennasweeper".into();
    // The second field and the fourth can hold a tournament key, and are left out.
    let fields = player.u16()?;
    if fields > 0 {
        game.player = given.region.decode(player.counted(1)?).into();
    }
    if fields > 2
        && let (Ok(_), Ok(country)) = (player.counted(1), player.counted(1))
    {
        game.country = given.region.decode(country).into();
    }
    for _ in 0..flags.u16().unwrap_or(0) {
        game.flag(0, cell(grid, flags.array()?)?)?;
    }

    read_events(&mut file, &mut game, old)?;
    file.take(checksum.into())?;
    game.finish()
}

fn read_events(file: &mut Bytes, game: &mut Recording, old: bool) -> Result<(), FileError> {
    let margin = if old { MARGIN } else { (0, 0) };
    let (mut ms, mut x, mut y) = (0, 0, 0);
    loop {
        match file.u8()? {
            0 if old => drop(file.u32()?),
            code @ 1..=7 => {
                ms = i64::from(file.u24()?);
                let _held = file.u8()?;
                (x, y) = (i32::from(file.i16()?) - margin.0, i32::from(file.i16()?) - margin.1);
                game.stroke(ms, Stroke::from_code(code)?, game.point(x, y))?;
            }
            28 if !old => {
                ms += i64::from(file.u8()?);
                // Two signed half-bytes.
                let step = file.u8()? as i8;
                (x, y) = (x + i32::from(step >> 4), y + i32::from(step << 4 >> 4));
                game.stroke(ms, Stroke::Move, game.point(x, y))?;
            }
            // What a cell showed, which playing the game finds again.
            9..=14 | 18..=27 => drop(file.u16()?),
            code @ 15..=17 => {
                game.must_win |= code == WON;
                game.stated_ms = Some(file.u24()?);
                return Ok(());
            }
            _ => return Err(FileError::Damaged),
        }
    }
}
