//! EVFS, Metasweeper's runs of games: named EVF files, one after another.

use super::bytes::Bytes;
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::{Content, FileError, Format, evf};
use crate::notation::Given;
use crate::play::Record;

pub(super) const CODEC: Codec = Codec {
    extensions: &["evfs"],
    grids: Grids::SmallSquare,
    reader: ReadFn::Games(read),
    writer: WriteFn::Bytes(write),
};

const VERSION: u8 = 0;

fn read(bytes: &[u8], given: &Given) -> Result<Vec<Record>, FileError> {
    split(bytes)?.into_iter().map(|game| Ok(evf::read(game, given)?.into_record())).collect()
}

/// Each game's EVF file.
fn split(bytes: &[u8]) -> Result<Vec<&[u8]>, FileError> {
    let mut file = Bytes::new(bytes);
    let version = file.u8()?;
    let checksum_size = file.u16()?;
    if version != VERSION {
        return Err(FileError::Version(version.into()));
    }
    let mut games = Vec::new();
    while !file.rest.is_empty() {
        let _name = file.until(0)?;
        games.push(file.counted(4)?);
        file.skip(checksum_size.into())?;
    }
    if games.is_empty() {
        return Err(FileError::NoMoves);
    }
    Ok(games)
}

fn write(content: &Content) -> Result<Vec<u8>, FileError> {
    let records = match content {
        Content::Replays(records) => records.as_slice(),
        single => std::slice::from_ref(single.record()?),
    };
    // The checksums have a size of 0, since only Metasweeper can make them.
    let mut file = vec![VERSION, 0, 0];
    for (number, record) in (1..).zip(records) {
        evf::CODEC.grids.check(Format::Evf, record.setup.grid())?;
        let game = evf::write_game(record)?;
        file.extend(format!("game_{number}\0").as_bytes());
        file.extend((game.len() as u32).to_be_bytes());
        file.extend(game);
    }
    Ok(file)
}
