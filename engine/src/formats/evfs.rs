//! EVFS, Metasweeper's runs of games: named EVF files, one after another.

use super::FileError;
use super::bytes::Bytes;

/// Each game's EVF file.
pub(super) fn split(bytes: &[u8]) -> Result<Vec<&[u8]>, FileError> {
    let (mut file, mut games) = (Bytes(bytes), Vec::new());
    let (version, checksum) = (file.u8()?, file.u16()?);
    if version != 0 {
        return Err(FileError::Version(version.into()));
    }
    while !file.0.is_empty() {
        file.until(0)?;
        games.push(file.counted(4)?);
        file.take(checksum.into())?;
    }
    if games.is_empty() { Err(FileError::NoMoves) } else { Ok(games) }
}

/// With no checksums, which only Metasweeper can make.
pub(super) fn join(games: Vec<Vec<u8>>) -> Vec<u8> {
    let mut file = vec![0; 3];
    for (game, number) in games.into_iter().zip(1..) {
        file.extend(
            format!("game_{number}\0").bytes().chain((game.len() as u32).to_be_bytes()).chain(game),
        );
    }
    file
}
