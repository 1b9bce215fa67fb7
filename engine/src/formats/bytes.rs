//! Reading the pieces that binary formats are made of. All integers are big-endian.

use super::FileError;
use crate::rules::{Board, Cell, Grid, Shape};

/// What is left of a file.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], FileError> {
        self.0.split_off(..count).ok_or(FileError::Truncated)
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
        self.array().map(|[a, b, c]| u32::from_be_bytes([0, a, b, c]))
    }

    pub fn u32(&mut self) -> Result<u32, FileError> {
        self.array().map(u32::from_be_bytes)
    }

    /// Bytes that follow their count, itself an integer of `width` bytes.
    pub fn counted(&mut self, width: usize) -> Result<&'a [u8], FileError> {
        let count = self.take(width)?.iter().fold(0, |count, &byte| count << 8 | usize::from(byte));
        self.take(count)
    }

    /// The bytes before the next `end`, which is taken too.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8], FileError> {
        let count = self.0.iter().position(|&byte| byte == end).ok_or(FileError::Truncated)?;
        Ok(&self.take(count + 1)?[..count])
    }

    /// Width, height, a count and that many mines as column and row, counted from `first`.
    pub fn board(&mut self, first: u8) -> Result<Board, FileError> {
        let grid = square(self.u8()?.into(), self.u8()?.into())?;
        let mines = self.u16()?;
        self.mines(grid, mines, |pair| pair.map(|at| at.wrapping_sub(first)))
    }

    /// Pairs of bytes, which `place` turns into a column and a row counted from 0.
    pub fn mines(
        &mut self,
        grid: Grid,
        count: u16,
        place: impl Fn([u8; 2]) -> [u8; 2],
    ) -> Result<Board, FileError> {
        let cells = (0..count).map(|_| cell(grid, place(self.array()?)));
        counted(Board::from_mines(grid, cells.collect::<Result<Vec<_>, _>>()?), count.into())
    }
}

pub(super) fn square(width: usize, height: usize) -> Result<Grid, FileError> {
    Ok(Grid::new(Shape::Square, width, height, 1)?)
}

pub(super) fn cell(grid: Grid, [column, row]: [u8; 2]) -> Result<Cell, FileError> {
    grid.cell(column.into(), row.into(), 0).ok_or(FileError::Damaged)
}

/// The layout, if it has as many mines as its file states.
pub(super) fn counted(layout: Board, stated: usize) -> Result<Board, FileError> {
    match layout.mine_count() {
        found if found == stated => Ok(layout),
        found => Err(FileError::MineCount { stated, found }),
    }
}
