//! Flagstone's own replay: a [`Record`] as JSON.

use super::codec::{Codec, Grids, ReadFn, WriteFn};
use super::content::check_writable;
use super::{Content, FileError};
use crate::notation::Given;
use crate::play::{MAX_EVENTS, Origin, PROGRAM, Record, Round};
use crate::rules::State;

pub(super) const CODEC: Codec = Codec {
    extensions: &["flagstone", "json"],
    grids: Grids::Any,
    reader: ReadFn::TextGame(read),
    writer: WriteFn::Bytes(write),
};

fn read(text: &str, _: &Given) -> Result<Round, FileError> {
    // A save is a record on one line, and then perhaps lines of what has happened since.
    let after_first_line = text.trim_start().split_once('\n').map(|(_, rest)| rest.trim());
    if after_first_line.is_some_and(|rest| rest.starts_with(r#"{"clock":"#)) {
        return Err(FileError::Save);
    }
    let mut record = Record::from_json(text.as_bytes())?;
    if record.events.len() > MAX_EVENTS {
        return Err(FileError::TooLong);
    }
    // The export of a game that was given up is unfinished too. Unlike a save it names its program
    // or its player, or at least was written with no line break at its end.
    let is_export = record.program.is_some() || record.player.is_some();
    let is_save = !is_export && after_first_line == Some("");
    name_our_program(&mut record);
    let round = Round::new(record)?;
    if is_save && round.state() == State::Playing && !round.has_no_secrets() {
        return Err(FileError::Save);
    }
    Ok(round)
}

fn write(content: &Content) -> Result<Vec<u8>, FileError> {
    let record = content.record()?;
    check_writable(record)?;
    let mut record = record.clone();
    name_our_program(&mut record);
    Ok(record.to_json())
}

/// Names this program in a game that was played here.
fn name_our_program(record: &mut Record) {
    if record.origin != Origin::IMPORTED {
        record.program = Some(PROGRAM.to_owned());
    }
}
