//! MBF, also named ABF: a board with no moves.

use super::bytes::Bytes;
use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::{Content, FileError};
use crate::rules::Board;

pub(super) const CODEC: Codec = Codec {
    extensions: &["mbf", "abf"],
    grids: Grids::SmallSquare,
    reader: ReadFn::Board(read),
    writer: WriteFn::Bytes(write),
};

pub(super) fn read(bytes: &[u8]) -> Result<Board, FileError> {
    let mut file = Bytes::new(bytes);
    let board = file.board(0)?;
    // There is no magic number, so the length is all that tells it from any other file.
    if !file.rest.is_empty() {
        return Err(FileError::Damaged);
    }
    Ok(board)
}

pub(super) fn write(content: &Content) -> Result<Vec<u8>, FileError> {
    let board = content.laid_board()?.board;
    let grid = board.grid();
    let mut file = vec![grid.width() as u8, grid.height() as u8];
    file.extend((board.mine_count() as u16).to_be_bytes());
    for mine in board.mines() {
        file.extend([(mine % grid.width()) as u8, (mine / grid.width()) as u8]);
    }
    Ok(file)
}
