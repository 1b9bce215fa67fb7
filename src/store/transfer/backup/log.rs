//! The pages in an SQLite write-ahead log, read without SQLite.
//!
//! The layout is that of <https://www.sqlite.org/fileformat2.html#walformat>. SQLite stops at the
//! first frame whose checksum is wrong, and says nothing. This goes on, and tells of it.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

use flagstone_engine::work::checkpoint;

use crate::store::history::file::{has_log, log_path};

const HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
/// How a log begins. The lowest bit says whether checksums take their words as big-endian.
const MAGIC: u32 = 0x377f_0682;

type Checksum = (u32, u32);

pub struct Log {
    file: File,
    /// `None` if the log's header is damaged.
    pub page_size: Option<usize>,
    /// Where the latest committed copy of each page begins, by the page's number.
    offsets: HashMap<usize, u64>,
    /// How many pages the database had after the last commit.
    pub database_pages: usize,
    /// Whether some of what was committed cannot be read.
    pub is_damaged: bool,
}

impl Log {
    /// `None` if the database has no log, or an empty one.
    pub fn beside(database: &Path) -> io::Result<Option<Self>> {
        if !has_log(database) {
            return Ok(None);
        }
        let file = File::open(log_path(database))?;
        let mut header = [0; HEADER];
        file.read_at(&mut header, 0)?;
        let mut log = Self {
            file,
            page_size: None,
            offsets: HashMap::new(),
            database_pages: 0,
            is_damaged: true,
        };
        let magic = word(&header, 0);
        let page_size = word(&header, 8) as usize;
        if magic & !1 == MAGIC && is_page_size(page_size) {
            log.page_size = Some(page_size);
            log.read_frames(&header, page_size)?;
        }
        Ok(Some(log))
    }

    fn read_frames(&mut self, header: &[u8; HEADER], page_size: usize) -> io::Result<()> {
        let is_big_endian = word(header, 0) & 1 == 1;
        let mut previous = (word(header, 24), word(header, 28));
        self.is_damaged = checksum((0, 0), &header[..24], is_big_endian) != previous;

        let mut frame = vec![0; FRAME_HEADER + page_size];
        let frames = self.file.metadata()?.len().saturating_sub(HEADER as u64) / frame.len() as u64;
        let mut uncommitted = Vec::new();
        let mut has_gap = false;
        for index in 0..frames {
            checkpoint();
            let start = HEADER as u64 + index * frame.len() as u64;
            self.file.read_exact_at(&mut frame, start)?;
            let stated = (word(&frame, 16), word(&frame, 20));
            let of_header = checksum(previous, &frame[..8], is_big_endian);
            let actual = checksum(of_header, &frame[FRAME_HEADER..], is_big_endian);
            previous = stated;
            // A frame with other salts is left from before the log was last emptied.
            let is_current = frame[8..16] == header[16..24];
            // Only the last frame of a transaction states the database's size.
            let database_pages = word(&frame, 4) as usize;
            let is_commit = database_pages != 0;
            if is_current && actual == stated {
                uncommitted.push((word(&frame, 0) as usize, start + FRAME_HEADER as u64));
                if is_commit {
                    self.database_pages = database_pages;
                }
            } else {
                has_gap = true;
            }
            if is_current && is_commit {
                self.offsets.extend(uncommitted.drain(..));
                self.is_damaged |= has_gap;
            }
        }
        Ok(())
    }

    /// The numbers of the pages that it has.
    pub fn pages(&self) -> impl Iterator<Item = usize> {
        self.offsets.keys().copied()
    }

    /// The file that holds a page and the place in it, if the log has that page.
    pub fn locate(&self, page: usize) -> Option<(&File, u64)> {
        Some((&self.file, *self.offsets.get(&page)?))
    }
}

pub fn is_page_size(size: usize) -> bool {
    size.is_power_of_two() && (512..=1 << 16).contains(&size)
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn checksum((mut first, mut second): Checksum, bytes: &[u8], is_big_endian: bool) -> Checksum {
    for pair in bytes.chunks_exact(8) {
        let words = [word(pair, 0), word(pair, 4)];
        let [a, b] = if is_big_endian { words } else { words.map(u32::swap_bytes) };
        first = first.wrapping_add(a).wrapping_add(second);
        second = second.wrapping_add(b).wrapping_add(first);
    }
    (first, second)
}
