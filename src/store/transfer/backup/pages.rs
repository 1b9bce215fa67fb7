//! The cells of an SQLite file, read page by page with no regard to the trees that they hang in.
//!
//! SQLite stops at the first damaged page, and distributions build it without its recovery
//! extension. The layout is that of <https://www.sqlite.org/fileformat2.html>.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use rusqlite::types::Value;

const HEADER: usize = 100;
/// SQLite's default, for a file that has lost its header.
const USUAL_SIZE: usize = 4096;

const INDEX_BRANCH: u8 = 2;
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;

pub enum Cell {
    Row(Vec<Value>),
    /// An entry of an index.
    Key(Vec<Value>),
}

pub struct Pages {
    file: File,
    size: usize,
    /// How many the header says that there are.
    stated: usize,
    /// By number, from 1: whether it is free, or holds the rest of a cell that has been read.
    spent: Vec<bool>,
}

impl Pages {
    pub fn new(file: File) -> io::Result<Self> {
        let mut header = [0; HEADER];
        file.read_at(&mut header, 0)?;
        let field =
            |at, width| number(&header, at, width).filter(|_| header.starts_with(b"SQLite"));
        let size = field(16, 2).map(|size| if size == 1 { 1 << 16 } else { size });
        let size = size.filter(|size| size.is_power_of_two() && *size >= 512).unwrap_or(USUAL_SIZE);
        let spent = vec![false; file.metadata()?.len() as usize / size + 1];
        let mut pages = Self { file, size, stated: field(28, 4).unwrap_or(0), spent };
        pages.spend_free(field(32, 4).unwrap_or(0));
        Ok(pages)
    }

    pub fn count(&self) -> usize {
        self.spent.len() - 1
    }

    pub fn is_cut_short(&self) -> bool {
        self.count() < self.stated
    }

    /// Free pages may still hold games that were deleted.
    fn spend_free(&mut self, mut next: usize) -> Option<()> {
        loop {
            let trunk = self.take(next)?;
            for leaf in
                (0..number(&trunk, 4, 4)?).map_while(|index| number(&trunk, 8 + 4 * index, 4))
            {
                *self.spent.get_mut(leaf)? = true;
            }
            next = number(&trunk, 0, 4)?;
        }
    }

    fn read(&self, page: usize) -> Option<Vec<u8>> {
        let (mut bytes, start) = (vec![0; self.size], page.checked_sub(1)? * self.size);
        (!*self.spent.get(page)? && self.file.read_exact_at(&mut bytes, start as u64).is_ok())
            .then_some(bytes)
    }

    /// Reads a page for the only time, so that no loop or shared chain can cost more than the file.
    fn take(&mut self, page: usize) -> Option<Vec<u8>> {
        self.read(page).inspect(|_| self.spent[page] = true)
    }

    /// Those of a page's cells that are whole.
    pub fn cells(&mut self, page: usize) -> Vec<Cell> {
        let Some(bytes) = self.read(page) else { return Vec::new() };
        let start = if page == 1 { HEADER } else { 0 };
        let (kind, count) = (bytes[start], number(&bytes, start + 3, 2).unwrap_or(0));
        let (pointers, child) = match kind {
            INDEX_BRANCH => (start + 12, 4),
            INDEX_LEAF | TABLE_LEAF => (start + 8, 0),
            _ => return Vec::new(),
        };
        let mut places: Vec<_> =
            (0..count).map_while(|at| number(&bytes, pointers + 2 * at, 2)).collect();
        places.sort_unstable();
        // Each cell ends before the next begins, whatever it says of its length.
        let ends = places.iter().copied().skip(1).chain([self.size]);
        let cells = places.iter().zip(ends).filter_map(|(at, end)| bytes.get(at + child..end));
        let read = |cell| match kind {
            TABLE_LEAF => values(&self.payload(cell)?).map(Cell::Row),
            // Keys are short, so none of ours leaves its page.
            _ => values(varint(cell)?.1).map(Cell::Key),
        };
        cells.filter_map(read).collect()
    }

    /// A row's bytes, from its cell and from the chain of pages that a long one goes on in.
    fn payload(&mut self, cell: &[u8]) -> Option<Vec<u8>> {
        let (length, rest) = varint(cell)?;
        let (_rowid, rest) = varint(rest)?;
        let (most, least) = (self.size - 35, (self.size - 12) * 32 / 255 - 23);
        if length <= most {
            return Some(rest.get(..length)?.to_vec());
        }
        let local = Some(least + (length - least) % (self.size - 4))
            .filter(|&it| it <= most)
            .unwrap_or(least);
        let (mut payload, mut next) = (rest.get(..local)?.to_vec(), number(rest, local, 4)?);
        while payload.len() < length {
            let page = self.take(next)?;
            payload.extend(&page[4..self.size.min(4 + (length - payload.len()).min(self.size))]);
            next = number(&page, 0, 4)?;
        }
        Some(payload)
    }
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

/// A number of up to nine bytes, and what follows it.
fn varint(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let length = 1 + bytes.iter().take(8).position(|byte| byte & 0x80 == 0).unwrap_or(8);
    let (digits, rest) = bytes.split_at_checked(length)?;
    Some((digits.iter().fold(0, |value, &byte| value << 7 | usize::from(byte & 0x7f)), rest))
}

/// A record is the types of its columns, and then their values.
fn values(record: &[u8]) -> Option<Vec<Value>> {
    let (header, after) = varint(record)?;
    let (mut types, mut body) =
        after.split_at_checked(header.checked_sub(record.len() - after.len())?)?;
    let mut values = Vec::new();
    while !types.is_empty() && values.len() <= 32 {
        let kind;
        (kind, types) = varint(types)?;
        let width = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0]
            .get(kind)
            .copied()
            .unwrap_or_else(|| (kind - 12) / 2);
        let bytes = body.split_off(..width)?;
        values.push(match kind {
            1..=6 => {
                let sign = i64::from(bytes[0].cast_signed() >> 7);
                Value::Integer(bytes.iter().fold(sign, |value, &byte| value << 8 | i64::from(byte)))
            }
            8 | 9 => Value::Integer(kind as i64 - 8),
            12.. if kind % 2 == 0 => Value::Blob(bytes.to_vec()),
            13.. => Value::Text(String::from_utf8(bytes.to_vec()).ok()?),
            _ => Value::Null,
        });
    }
    Some(values)
}
