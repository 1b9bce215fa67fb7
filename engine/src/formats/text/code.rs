//! Flagstone's share code, which [`crate::share`] spells.

use crate::formats::codec::{Codec, Grids, ReadFn, Recognised, WriteFn};
use crate::formats::{Content, FileError};
use crate::notation::Given;
use crate::share::{CodeError, LaidBoard, MAX_TEXT_BYTES};

pub(in crate::formats) const CODEC: Codec = Codec {
    extensions: &[],
    grids: Grids::Any,
    reader: ReadFn::Pasted { order: 20, read },
    writer: WriteFn::Text(write),
};

fn read(text: &str, _: &Given) -> Recognised {
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }
    match LaidBoard::find(text) {
        Ok(laid) => Some(Ok(Content::Board(laid))),
        Err(CodeError::Missing) => None,
        Err(error) => Some(Err(error.into())),
    }
}

fn write(content: &Content) -> Result<String, FileError> {
    Ok(content.laid_board()?.code())
}
