//! Boards and positions in other programs' texts. A link is only parsed, never fetched.

pub(super) mod array;
pub(super) mod board;
pub(super) mod link;
pub(super) mod mine;
pub(super) mod tatham;

use data_encoding::HEXLOWER_PERMISSIVE;

use super::{Content, FileError, Format, mbf};
use crate::notation::{self, Given, NotationError, Typed};
use crate::rules::Board;
use crate::share::{CodeError, LaidBoard, MAX_TEXT_BYTES};

/// `None` from a reader says that the text is not of its kind.
type Found = Option<Result<Content, FileError>>;
type Reader = fn(&str, &Given) -> Found;

/// Each knows its texts by a mark. The last takes whatever people type.
const READERS: [(Format, Reader); 8] = [
    (Format::Board, board::read),
    (Format::Code, code),
    (Format::Link, |text, _| only(text, link::read)),
    (Format::Tatham, |text, _| only(text, tatham::read)),
    (Format::Array, array::read),
    (Format::Hex, hex),
    (Format::Mine, mine::read),
    (Format::Text, anything_else),
];

pub(super) fn read(text: &str, given: &Given) -> Result<(Format, Content), FileError> {
    let found = READERS.iter().find_map(|(format, read)| Some((*format, read(text, given)?)));
    let (format, content) = found.expect("the last reader takes any text");
    Ok((format, content?))
}

/// A text that is no grid because a link stands in it is refused as that link.
fn anything_else(text: &str, given: &Given) -> Found {
    let is_link = |line: usize| text.lines().nth(line - 1).is_some_and(|text| text.contains("://"));
    Some(match typed(text, given) {
        Err(FileError::Notation(NotationError::Cell { line, .. })) if is_link(line) => {
            Err(FileError::UnknownLink { line })
        }
        read => read,
    })
}

fn typed(text: &str, given: &Given) -> Result<Content, FileError> {
    Ok(match notation::read(text, given)? {
        Typed::Board(layout) => layout.into(),
        Typed::Position(position, assumed) => Content::Position(position, assumed),
    })
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// What one word of a text holds, as a link in a message does. Two that differ are an error.
fn only(text: &str, read: fn(&str) -> Found) -> Found {
    let is_gap = |it: char| it.is_whitespace() || "\"'`<>()[]".contains(it);
    let words =
        lines(text).flat_map(|(line, text)| text.split(is_gap).map(move |word| (line, word)));
    let mut found = words.filter_map(|(line, word)| {
        Some((line, read(word.trim_end_matches(['.', ',', '!', '?', ';']))?))
    });
    let first = found.next()?.1;
    match found.take(8).find(|other| other.1.as_ref().ok() != first.as_ref().ok()) {
        Some((line, _)) if first.is_ok() => Some(Err(NotationError::Several { line }.into())),
        _ => Some(first),
    }
}

fn code(text: &str, _: &Given) -> Found {
    match LaidBoard::find(Some(text).filter(|text| text.len() <= MAX_TEXT_BYTES)?) {
        Err(CodeError::Missing) => None,
        found => Some(found.map(Content::Board).map_err(FileError::Code)),
    }
}

/// Digits are a position too, so they must have a board's length, or stand in pairs on one line.
fn hex(text: &str, _: &Given) -> Found {
    let digits = String::from_iter(text.split_whitespace());
    let bytes = HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).ok()?;
    let &[1..=255, 1..=255, high, low, ref mines @ ..] = &bytes[..] else { return None };
    let is_paired =
        text.trim().lines().count() == 1 && text.split_whitespace().all(|word| word.len() == 2);
    let is_whole = mines.len() == 2 * usize::from(u16::from_be_bytes([high, low]));
    let read = mbf::read(&bytes).map(Content::from);
    (is_paired
        || (is_whole && read.is_ok() && (!mines.is_empty() || text.trim().lines().count() == 1)))
        .then_some(read)
}

pub(super) fn write_hex(layout: &Board) -> String {
    Vec::from_iter(mbf::write(layout).into_iter().map(|byte| format!("{byte:02x}"))).join(" ")
}
