//! Replays, boards and positions in files and texts, ours and other programs', and the figures of a game.

mod avf;
mod bytes;
mod content;
mod error;
mod evf;
mod evfs;
mod format;
mod identity;
mod mbf;
mod mvf;
mod notes;
mod parse;
mod plain;
mod rawvf;
mod recording;
mod replay;
mod rmv;
mod text;

pub use content::Content;
pub use error::FileError;
pub use format::Format;

pub use identity::is_same_game;
pub use replay::{Move, PathPoint, Replay};

pub use crate::counters::{Figures, Progress};
pub use crate::decode::Region;

use encoding_rs::Encoding;
use jiff::Timestamp;
use strum::VariantArray;

use crate::notation::{Given, NotationError};
use crate::play::{
    MAX_EVENTS, MAX_NAME, MAX_RECORD_BYTES, Origin, PROGRAM, Record, Round, tidy_name,
};
use crate::rules::{Board, Luck, Position, Setup, Shape, State};
use crate::share::LaidBoard;

/// Reads a file or a text of any format. `name` lends its extension.
pub fn read(
    bytes: &[u8],
    name: &str,
    given: impl Into<Given>,
) -> Result<(Format, Content), FileError> {
    if bytes.is_empty() {
        return Err(FileError::Empty);
    }
    let is_text = !bytes.contains(&0) || Encoding::for_bom(bytes).is_some();
    let given: Given = given.into();
    let text = is_text.then(|| given.region.decode(bytes));
    let attempt = |format| read_as(format, bytes, text.as_deref(), &given);
    let marked = text.as_deref().and_then(|text| match text.trim_start() {
        text if text.starts_with('{') => Some(Format::Json),
        text if text.starts_with('[') => Some(Format::Text),
        text => rawvf::is_likely(text).then_some(Format::Rawvf),
    });
    // Any kind of text gets saved under any text's name.
    let named = Format::from_name(name)
        .filter(|&format| format.is_replay() || (format == Format::Mbf && !is_text));
    let likely = named
        .filter(|&format| format != Format::Json || marked.is_none())
        .or(marked)
        .or(is_text.then_some(Format::Text));
    let (format, content) = likely.map_or(Err(FileError::Unknown), attempt).or_else(|error| {
        // The name may be wrong. A piece of a damaged replay must not pass for a board, though.
        let plausible = |&format: &Format| match format {
            Format::Mbf => likely.is_none_or(|tried| tried == Format::Text),
            _ => format.is_replay() && Some(format) != likely,
        };
        let mut others = Format::VARIANTS.iter().copied().filter(plausible);
        others.find_map(|format| attempt(format).ok()).ok_or(error)
    })?;
    Ok((format, checked(content, &given)?))
}

/// What a file states must agree with what was given.
fn checked(content: Content, given: &Given) -> Result<Content, FileError> {
    if let Content::Board(LaidBoard { board: layout, .. }) = &content {
        Setup::new(layout.grid(), layout.mine_count(), Luck::Random)?;
    }
    let Content::Position(position, assumed) = content else { return Ok(content) };
    if let Some((stated, mines)) =
        position.mines().zip(given.mines).filter(|counts| counts.0 != counts.1)
    {
        return Err(NotationError::StatedMines { line: 1, stated, mines }.into());
    } else if given.shape.is_some_and(|shape| shape != position.grid().shape()) {
        return Err(NotationError::StatedGrid { line: 1, shape: Shape::Square }.into());
    }
    let (count, tiles) = (position.mines().or(given.mines), position.tiles().to_vec());
    Ok(Content::Position(Position::from_tiles(position.grid(), count, tiles), assumed))
}

fn read_as(
    format: Format,
    bytes: &[u8],
    text: Option<&str>,
    given: &Given,
) -> Result<(Format, Content), FileError> {
    let text = text.ok_or(FileError::Damaged);
    let round = match format {
        Format::Json => read_json(text?)?,
        Format::Avf => avf::read(bytes, given)?,
        Format::Evf => evf::read(bytes, given)?,
        Format::Mvf => mvf::read(bytes, given)?,
        Format::Rawvf => rawvf::read(text?, given)?,
        Format::Rmv => rmv::read(bytes, given)?,
        Format::Evfs => {
            let games =
                evfs::split(bytes)?.into_iter().map(|game| imported(evf::read(game, given)?));
            let mut games: Vec<Record> = games.collect::<Result<_, _>>()?;
            return Ok((
                format,
                if games.len() > 1 {
                    Content::Replays(games)
                } else {
                    Content::Replay(games.remove(0))
                },
            ));
        }
        Format::Mbf => return Ok((format, mbf::read(bytes)?.into())),
        _ => return text::read(text?, given),
    };
    Ok((format, Content::Replay(imported(round)?)))
}

fn imported(round: Round) -> Result<Record, FileError> {
    let mut record = round.into_record();
    record.board.as_ref().ok_or(FileError::NoMines)?;
    // Anyone can edit a file, so what it says of itself earns no high score.
    (record.known_board, record.origin) = (record.is_board_known(), Origin::IMPORTED);
    (record.player, record.program) = (tidy(&record.player), tidy(&record.program));
    record.country = tidy(&record.country).filter(|country| country != evf::NO_COUNTRY);
    record.started = record.started.filter(|&ms| ms > 0 && Timestamp::from_millisecond(ms).is_ok());
    Ok(record)
}

fn read_json(text: &str) -> Result<Round, FileError> {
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

/// Names this program in a game that was played here.
fn name_our_program(record: &mut Record) {
    if record.origin != Origin::IMPORTED {
        record.program = Some(PROGRAM.to_owned());
    }
}

/// What is kept of a name in a file.
fn tidy(name: &Option<String>) -> Option<String> {
    tidy_name(name.as_deref()?, MAX_NAME)
}

/// The program that a game was played in, unless that was this one.
fn other_program(record: &Record) -> Option<String> {
    let name = tidy(&record.program).unwrap_or_else(|| "Unknown".to_owned());
    record.is_from_another_program().then_some(name)
}

/// A replay may be written as a board, which keeps only its mines. What it gives, [`read`] takes.
pub fn write(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    let bytes = encode(content, format)?;
    if bytes.len() > MAX_RECORD_BYTES { Err(FileError::Oversize) } else { Ok(bytes) }
}

fn encode(content: &Content, format: Format) -> Result<Vec<u8>, FileError> {
    format.check(content.grid())?;
    let text = match (format, content) {
        (Format::Text, Content::Position(position, _)) => position.to_whole_text(),
        (Format::Evfs, Content::Replays(games)) => {
            let games =
                games.iter().map(|game| encode(&Content::Replay(game.clone()), Format::Evf));
            return Ok(evfs::join(games.collect::<Result<_, _>>()?));
        }
        (_, Content::Replays(games)) => return Err(FileError::Several(games.len())),
        (Format::Mine, _) => text::mine::write(content)?,
        (Format::Board, _) => text::board::write(content)?,
        (Format::Link, _) => text::link::write(content)?,
        (Format::Array, _) => text::array::write(content).ok_or(FileError::NoMines)?,
        (Format::Text, _) => content.puzzle()?.board.to_text(),
        (Format::Hex, _) => text::write_hex(&content.puzzle()?.board),
        (Format::Code, _) => content.puzzle()?.code(),
        (Format::Tatham, _) => {
            content.puzzle().map(|puzzle| text::tatham::write(&puzzle.board, puzzle.start))?
        }
        (Format::Mbf, _) => return Ok(mbf::write(&content.puzzle()?.board)),
        (_, Content::Replay(record)) => {
            return encode_game(record, format, &content.puzzle()?.board);
        }
        _ => return Err(FileError::NoMoves),
    };
    Ok((text + "\n").into_bytes())
}

fn encode_game(record: &Record, format: Format, layout: &Board) -> Result<Vec<u8>, FileError> {
    match format {
        _ if record.events.len() > MAX_EVENTS => Err(FileError::TooLong),
        Format::Json => {
            let mut record = record.clone();
            name_our_program(&mut record);
            Ok(record.to_json())
        }
        Format::Evf => evf::write(&classic(record, format)?, layout),
        Format::Evfs => Ok(evfs::join(vec![encode_game(record, Format::Evf, layout)?])),
        Format::Rawvf => rawvf::write(&classic(record, format)?, layout),
        _ => Err(FileError::ReadOnly(format)),
    }
}

/// A game for a format in which every mine kills.
fn classic(record: &Record, format: Format) -> Result<Round, FileError> {
    let round = Round::new(record.clone())?;
    if round.struck().is_empty() { Ok(round) } else { Err(FileError::Survived(format)) }
}
