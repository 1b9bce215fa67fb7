//! Reading the pieces that binary formats are made of. All integers are big-endian.

use super::FileError;
use crate::rules::{Board, Cell, Grid, Shape};

/// What is left of a file. Each method takes a piece from its start.
pub(super) struct Bytes<'a> {
    pub rest: &'a [u8],
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], FileError> {
        self.rest.split_off(..count).ok_or(FileError::Truncated)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), FileError> {
        self.take(count)?;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn u8(&mut self) -> Result<u8, FileError> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, FileError> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, FileError> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32, FileError> {
        let [high, middle, low] = self.array()?;
        Ok(u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32, FileError> {
        self.array().map(u32::from_be_bytes)
    }

    /// Takes a count, which is an integer of `width` bytes, and returns that many bytes after it.
    pub fn counted(&mut self, width: usize) -> Result<&'a [u8], FileError> {
        let count = self.take(width)?.iter().fold(0, |count, &byte| count << 8 | usize::from(byte));
        self.take(count)
    }

    /// Returns the bytes before the next `end`, which is taken too.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8], FileError> {
        let count = self.rest.iter().position(|&byte| byte == end).ok_or(FileError::Truncated)?;
        Ok(&self.take(count + 1)?[..count])
    }

    /// Takes a width, a height, a count, and that many mines as a column and a row. Columns and
    /// rows are counted from `first`.
    pub fn board(&mut self, first: u8) -> Result<Board, FileError> {
        let [width, height] = self.array()?;
        let grid = square(width.into(), height.into())?;
        let count = self.u16()?;
        self.mines(grid, count, |pair| pair.map(|index| index.wrapping_sub(first)))
    }

    /// Takes a pair of bytes for each mine. `place` turns one into a column and a row from 0.
    pub fn mines(
        &mut self,
        grid: Grid,
        count: u16,
        place: impl Fn([u8; 2]) -> [u8; 2],
    ) -> Result<Board, FileError> {
        let mut mines = Vec::new();
        for _ in 0..count {
            mines.push(cell(grid, place(self.array()?))?);
        }
        check_count(Board::from_mines(grid, mines), count.into())
    }
}

/// A grid of square cells, of the size that a file states.
pub(super) fn square(width: usize, height: usize) -> Result<Grid, FileError> {
    Ok(Grid::new(Shape::Square, width, height, 1)?)
}

/// The cell that a file names. It must be on the grid.
pub(super) fn cell(grid: Grid, [column, row]: [u8; 2]) -> Result<Cell, FileError> {
    grid.cell(column.into(), row.into(), 0).ok_or(FileError::Damaged)
}

/// Returns the board, if it has as many mines as its file states.
pub(super) fn check_count(board: Board, stated: usize) -> Result<Board, FileError> {
    let found = board.mine_count();
    if found != stated {
        return Err(FileError::MineCount { stated, found });
    }
    Ok(board)
}
