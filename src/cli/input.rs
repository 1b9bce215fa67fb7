//! Reading the files and lines that commands are given, within limits.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use flagstone_engine::replay::{self, Content, Format};
use flagstone_engine::rules::Shape;

use crate::text::{files, gettext_f};

/// Four times the largest board with quotes and separators around every cell.
const MAX_MIB: u64 = 16;
const MAX_BYTES: u64 = MAX_MIB << 20;

/// A text file, or stdin for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// A replay or a board in any format, or stdin for `-`. `shape` is the grid of a text board.
pub fn read_game(path: &Path, shape: Option<Shape>) -> Result<(Format, Content)> {
    replay::read(&read_bytes(path)?, &path.to_string_lossy(), shape)
        .map_err(|error| anyhow!(files::error(&error)).context(path.display().to_string()))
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

/// The next line, or `None` at the end. A line over the limit is skipped, and is the inner error.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String>>> {
    let mut bytes = Vec::new();
    if input.take(MAX_BYTES + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 > MAX_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(check_size(&bytes).map(|()| decode(&bytes))))
}

fn check_size(bytes: &[u8]) -> Result<()> {
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        gettext_f("larger than the limit of {limit} MiB", &[("limit", &MAX_MIB)])
    );
    Ok(())
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
