//! Writing a replay, a board or a position in a format.

use super::codec::{ReadFn, WriteFn};
use super::{Content, FileError, Format};
use crate::play::MAX_RECORD_BYTES;

/// The bytes of a file, which [`read`](super::read()) reads back. A replay may be written as a
/// board, which keeps only its mines.
///
/// # Errors
/// If the format cannot be written, or cannot hold this content. The error says why.
pub fn write(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    if matches!(content, Content::Replays(records) if records.is_empty()) {
        return Err(FileError::NoMoves);
    }
    format.check(content.grid())?;
    let codec = format.codec();
    if let Content::Replays(records) = content
        && !matches!(codec.reader, ReadFn::Games(_))
    {
        return Err(FileError::Several(records.len()));
    }
    let bytes = match codec.writer {
        WriteFn::None => return Err(FileError::ReadOnly(format)),
        WriteFn::Bytes(write) => write(content)?,
        WriteFn::Text(write) => (write(content)? + "\n").into_bytes(),
    };
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(FileError::Oversize);
    }
    Ok(bytes)
}
