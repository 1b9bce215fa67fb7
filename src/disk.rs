//! Reading files and lines within a limit, and replacing a file whole.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
pub use flagstone_engine::decode;

use crate::i18n::{gettext, gettext_f};

/// The limit for text: four times the largest board with quotes and separators around every cell,
/// or some half a million scores.
pub const MAX_TEXT: usize = 16 << 20;

/// How every SQLite file begins.
pub const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// Linux follows no more links than this in one path.
const MAX_LINKS: usize = 40;

/// A text file, or stdin for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path, MAX_TEXT).map(|bytes| decode(&bytes).into())
}

/// A whole file, or stdin for `-`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        check_size(&bytes, limit).map(|()| bytes)
    };
    read().with_context(|| path.display().to_string())
}

/// A file's first bytes, or all of a file that has fewer.
pub fn read_start(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Lines that end in LF, CRLF or CR alone.
pub struct Lines<R> {
    source: R,
    /// What was last read, up to an LF, and how much of it has been handed out.
    text: String,
    done: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { source, text: String::new(), done: 0 }
    }

    /// `None` at the end. The inner error is a line that is over the limit.
    pub fn read(&mut self) -> io::Result<Option<Result<String>>> {
        if matches!(&self.text[self.done..], "" | "\n") {
            match read_line(&mut self.source)? {
                Some(Ok(text)) => (self.text, self.done) = (text, 0),
                other => return Ok(other),
            }
        }
        let line = self.text[self.done..].split_inclusive('\r').next().unwrap_or_default();
        self.done += line.len();
        Ok(Some(Ok(line.to_owned())))
    }
}

/// The next line, or `None` at the end. A line over the limit is skipped, and is the inner error.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut bytes = Vec::new();
    if input.take(MAX_TEXT as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_TEXT && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(check_size(&bytes, MAX_TEXT).map(|()| decode(&bytes).into())))
}

pub fn check_size(bytes: &[u8], limit: usize) -> Result<()> {
    ensure!(
        bytes.len() <= limit,
        gettext_f("larger than the limit of {limit} MiB", &[("limit", &(limit >> 20))])
    );
    Ok(())
}

/// Fills a new file that has no name yet, and moves it into place. So after an error or a kill,
/// whatever was there is untouched, and nothing else is left. A link is followed, and an old file's
/// permissions are kept.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let path = follow_links(path)?;
    if let Ok(old) = fs::metadata(&path) {
        ensure!(old.is_file(), gettext("it is not an ordinary file"));
        // Renaming would replace even a file that may not be written.
        File::options().append(true).open(&path)?;
    }
    let mut new = AtomicWriteFile::open(path)?;
    fill(new.as_file_mut())?;
    Ok(new.commit()?)
}

/// As [`replace`], for a file that is no backup, and so must not take the place of one.
pub fn replace_unless_database(
    path: &Path,
    fill: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let is_database = path.is_file() && read_start(path, SQLITE_MAGIC.len())? == SQLITE_MAGIC;
    ensure!(!is_database, gettext("it is a database, such as a backup; choose another name"));
    replace(path, fill)
}

/// Where a path leads, even if the file at the end of its links is still to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::from_raw_os_error(libc::ELOOP))
}
