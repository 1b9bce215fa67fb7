//! MBF as hexadecimal text.

use data_encoding::HEXLOWER_PERMISSIVE;

use crate::formats::codec::{Codec, Grids, ReadFn, Recognised, WriteFn};
use crate::formats::{Content, FileError, mbf};
use crate::notation::Given;

pub(in crate::formats) const CODEC: Codec = Codec {
    extensions: &[],
    grids: Grids::SmallSquare,
    reader: ReadFn::Pasted { order: 60, read },
    writer: WriteFn::Text(write),
};

/// Digits are a position too, so they must stand in pairs on one line, or else be a whole board.
fn read(text: &str, _: &Given) -> Recognised {
    let digits: String = text.split_whitespace().collect();
    let bytes = HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).ok()?;
    let [1..=255, 1..=255, _, _, mines @ ..] = bytes.as_slice() else { return None };
    let is_one_line = text.trim().lines().count() == 1;
    let is_paired = is_one_line && text.split_whitespace().all(|word| word.len() == 2);
    let board = mbf::read(&bytes);
    let is_whole_board = board.is_ok() && (is_one_line || !mines.is_empty());
    if !is_paired && !is_whole_board {
        return None;
    }
    Some(board.map(Content::from))
}

fn write(content: &Content) -> Result<String, FileError> {
    let pairs: Vec<String> =
        mbf::write(content)?.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(pairs.join(" "))
}
