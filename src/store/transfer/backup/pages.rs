//! The cells of an SQLite file, read page by page with no regard to the trees that they hang in.
//!
//! SQLite stops at the first damaged page, and distributions build it without its recovery
//! extension. The layout is that of <https://www.sqlite.org/fileformat2.html>.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rusqlite::types::Value;

use super::log::{Log, is_page_size};

const HEADER: usize = 100;
/// SQLite's default, for a file that has lost its header.
const USUAL_SIZE: usize = 4096;

/// SQLite's own limit on the columns of a table.
const MAX_COLUMNS: usize = 2000;

// The kinds of page, by their first byte.
const INDEX_BRANCH: u8 = 2;
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;

pub enum PageCell {
    Row(Vec<Value>),
    /// An entry of an index.
    Key(Vec<Value>),
}

/// A database's pages, each from its log if that has a later copy.
pub struct Pages {
    file: File,
    log: Option<Log>,
    /// The size of a page, in bytes.
    size: usize,
    /// How many pages the file itself holds.
    in_file: usize,
    /// How many pages the header or the log says that there are.
    stated: usize,
    /// The numbers of the pages that are free, or hold the rest of a cell that has been read.
    spent: HashSet<usize>,
}

impl Pages {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let log = Log::beside(path)?;
        let mut header = [0; HEADER];
        let (holder, start) = log.as_ref().and_then(|log| log.locate(1)).unwrap_or((&file, 0));
        holder.read_at(&mut header, start)?;
        if !header.starts_with(b"SQLite") {
            header.fill(0);
        }
        let field = |at, width| number(&header, at, width).unwrap_or(0);
        let size = match field(16, 2) {
            1 => 1 << 16,
            size if is_page_size(size) => size,
            _ => USUAL_SIZE,
        };
        let size = log.as_ref().and_then(|log| log.page_size).unwrap_or(size);
        let in_file = file.metadata()?.len() as usize / size;
        let stated = field(28, 4).max(log.as_ref().map_or(0, |log| log.database_pages));
        let mut pages = Self { file, log, size, in_file, stated, spent: HashSet::new() };
        pages.spend_free(field(32, 4));
        Ok(pages)
    }

    /// The number of every page that there is, counted from 1 and in order.
    pub fn numbers(&self) -> impl Iterator<Item = usize> + use<> {
        (1..=self.in_file).chain(self.only_in_log())
    }

    /// The first `count` pages, as many that are spread over the file, and those of the log.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let spread = (1..=self.in_file).step_by(self.in_file / count + 1);
        (1..=self.in_file).take(count).chain(spread).chain(self.only_in_log())
    }

    fn only_in_log(&self) -> Vec<usize> {
        let logged = self.log.iter().flat_map(Log::pages);
        let mut pages: Vec<usize> = logged.filter(|&page| page > self.in_file).collect();
        pages.sort_unstable();
        pages
    }

    pub fn is_cut_short(&self) -> bool {
        self.in_file + self.only_in_log().len() < self.stated
    }

    pub fn has_damaged_log(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.is_damaged)
    }

    /// Sets the free pages aside, since they may still hold games that were deleted.
    fn spend_free(&mut self, mut next: usize) {
        while let Some(trunk) = self.take(next) {
            let count = number(&trunk, 4, 4).unwrap_or(0);
            self.spent.extend((0..count).map_while(|index| number(&trunk, 8 + 4 * index, 4)));
            next = number(&trunk, 0, 4).unwrap_or(0);
        }
    }

    fn read(&self, page: usize) -> Option<Vec<u8>> {
        if page == 0 || self.spent.contains(&page) {
            return None;
        }
        let logged = self.log.as_ref().and_then(|log| log.locate(page));
        let (holder, start) = logged.unwrap_or((&self.file, (page as u64 - 1) * self.size as u64));
        let mut bytes = vec![0; self.size];
        holder.read_exact_at(&mut bytes, start).ok()?;
        Some(bytes)
    }

    /// Reads a page for the only time, so that no loop or shared chain can cost more than the file.
    fn take(&mut self, page: usize) -> Option<Vec<u8>> {
        let bytes = self.read(page)?;
        self.spent.insert(page);
        Some(bytes)
    }

    /// Those of a page's cells that are whole.
    pub fn cells(&mut self, page: usize) -> Vec<PageCell> {
        let Some(bytes) = self.read(page) else { return Vec::new() };
        let start = if page == 1 { HEADER } else { 0 };
        let kind = bytes[start];
        let count = number(&bytes, start + 3, 2).unwrap_or(0);
        // A branch's header is longer, and each of its cells begins with the number of a child page.
        let (pointers, child) = match kind {
            INDEX_BRANCH => (start + 12, 4),
            INDEX_LEAF | TABLE_LEAF => (start + 8, 0),
            _ => return Vec::new(),
        };
        let mut offsets: Vec<_> =
            (0..count).map_while(|at| number(&bytes, pointers + 2 * at, 2)).collect();
        offsets.sort_unstable();
        // Each cell ends before the next begins, whatever it says of its length.
        let ends = offsets.iter().copied().skip(1).chain([self.size]);
        let cells = offsets.iter().zip(ends).filter_map(|(at, end)| bytes.get(at + child..end));
        let read = |cell| match kind {
            TABLE_LEAF => values(&self.payload(cell)?).map(PageCell::Row),
            // Keys are short, so none of ours leaves its page.
            _ => values(varint(cell)?.1).map(PageCell::Key),
        };
        cells.filter_map(read).collect()
    }

    /// A row's bytes, from its cell and from the chain of pages that a long one goes on in.
    fn payload(&mut self, cell: &[u8]) -> Option<Vec<u8>> {
        let (length, rest) = varint(cell)?;
        let (_rowid, rest) = varint(rest)?;
        let max_local = self.size - 35;
        if length <= max_local {
            return Some(rest.get(..length)?.to_vec());
        }
        let min_local = (self.size - 12) * 32 / 255 - 23;
        let mut local = min_local + (length - min_local) % (self.size - 4);
        if local > max_local {
            local = min_local;
        }
        let mut payload = rest.get(..local)?.to_vec();
        let mut next = number(rest, local, 4)?;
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

/// Reads a record, which is the types of its columns, and then their values.
fn values(record: &[u8]) -> Option<Vec<Value>> {
    let (header, after) = varint(record)?;
    let (mut types, mut body) =
        after.split_at_checked(header.checked_sub(record.len() - after.len())?)?;
    let mut values = Vec::new();
    while !types.is_empty() && values.len() < MAX_COLUMNS {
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
