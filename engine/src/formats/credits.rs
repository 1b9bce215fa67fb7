//! The names that a file gives of a game's player, country and program.

use crate::play::{MAX_NAME_CHARS, Record, tidy_name};

/// What is kept of a name in a file.
pub(super) fn tidy(name: Option<&str>) -> Option<String> {
    tidy_name(name?, MAX_NAME_CHARS)
}

/// The program that a game was played in, unless that was this one.
pub(super) fn other_program(record: &Record) -> Option<String> {
    if !record.is_from_another_program() {
        return None;
    }
    Some(tidy(record.program.as_deref()).unwrap_or_else(|| "Unknown".to_owned()))
}
