//! Reading files and lines within a limit, and replacing a file whole.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::i18n::{gettext, gettext_f};

/// Four times the largest board with quotes and separators around every cell, or some half a
/// million scores.
const MAX_MIB: u64 = 16;
pub const MAX_BYTES: u64 = MAX_MIB << 20;

/// A text file, or stdin for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// A whole file, or stdin for `-`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        check_size(&bytes).map(|()| bytes)
    };
    read().with_context(|| path.display().to_string())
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
    if input.take(MAX_BYTES + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 > MAX_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(check_size(&bytes).map(|()| decode(&bytes))))
}

/// Refuses what was read to more than [`MAX_BYTES`].
pub fn check_size(bytes: &[u8]) -> Result<()> {
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        gettext_f("larger than the limit of {limit} MiB", &[("limit", &MAX_MIB)])
    );
    Ok(())
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Fills a new file and moves it into place, so that on an error whatever was there is untouched.
/// A link is followed, and an old file's permissions are kept.
pub fn replace(path: &Path, fill: impl FnOnce(&mut NamedTempFile) -> Result<()>) -> Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    ensure!(old.as_ref().is_none_or(|old| old.is_file()), gettext("it is not an ordinary file"));
    let mut new = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(fs::canonicalize(path.parent().unwrap_or(&path))?)
        // The library's message would name the temporary file.
        .map_err(|error| io::Error::from(error.kind()))?;
    if let Some(old) = old {
        // Renaming would replace even a file that may not be written.
        File::options().append(true).open(&path)?;
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(&mut new)?;
    new.as_file().sync_all()?;
    new.persist(path).map_err(io::Error::from)?;
    Ok(())
}
