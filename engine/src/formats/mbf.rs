//! MBF, also named ABF: a board with no moves.

use super::FileError;
use super::bytes::Bytes;
use crate::rules::Board;

pub(super) fn read(bytes: &[u8]) -> Result<Board, FileError> {
    let mut file = Bytes(bytes);
    let layout = file.board(0)?;
    // There is no magic number, so the length is all that tells it from any other file.
    file.0.is_empty().then_some(layout).ok_or(FileError::Damaged)
}

/// The board must be square, with sides that fit a byte.
pub(super) fn write(layout: &Board) -> Vec<u8> {
    let grid = layout.grid();
    let mut file = vec![grid.width() as u8, grid.height() as u8];
    file.extend((layout.mine_count() as u16).to_be_bytes());
    for (column, row, _) in layout.mines().map(|cell| grid.coordinates(cell)) {
        file.extend([column as u8, row as u8]);
    }
    file
}
