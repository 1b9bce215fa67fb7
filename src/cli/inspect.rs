//! `flagstone inspect`: the figures of replays and boards.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flagstone_engine::clicks::{self, Solution};
use flagstone_engine::counters::Counter;
use flagstone_engine::formats::{Content, Format, Replay};
use flagstone_engine::play::Round;
use flagstone_engine::rules::{Action, Board, Cell, Luck, Setup, Shape, State};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{board, report};
use crate::files::{format_error, read_game};
use crate::present::{
    counters, files, gettext, gettext_f, history, names, printable, printable_json,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = gettext("Replays or boards; - reads standard input"))]
    files: Vec<PathBuf>,
    #[arg(long, value_parser = board::shape)]
    #[arg(help = gettext("The grid of text boards: square, hex or cube"))]
    grid: Option<Shape>,
    #[arg(long, help = gettext("Find the fewest clicks that clear each board"))]
    clicks: bool,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

/// One line of JSON.
#[derive(Serialize)]
struct InspectedFields<'a> {
    file: String,
    format: String,
    grid: Shape,
    width: usize,
    height: usize,
    layers: usize,
    mines: usize,
    bbbv: usize,
    #[serde(flatten)]
    game: Option<GameFields<'a>>,
    #[serde(flatten)]
    counters: Map<String, Value>,
    #[serde(flatten)]
    fewest: Option<FewestFields<'a>>,
}

#[derive(Serialize)]
struct FewestFields<'a> {
    fewest_clicks: usize,
    proven: bool,
    solution: &'a [(Action, Cell)],
}

#[derive(Serialize)]
struct GameFields<'a> {
    won: bool,
    player: Option<&'a str>,
    country: Option<&'a str>,
    program: Option<&'a str>,
    /// ISO 8601, in UTC.
    date: Option<Value>,
    known_board: bool,
    assisted: bool,
}

/// One board or game of a file.
struct Inspected {
    file: String,
    format: Format,
    board: Board,
    /// It is there if `--clicks` asks for it.
    solution: Option<Solution>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut errors = Vec::new();
    for path in &args.files {
        match describe_file(path, &args) {
            Ok(lines) => writeln!(out, "{}", lines.join("\n"))?,
            Err(error) => errors.push(error),
        }
    }
    out.flush()?;
    report::failures(errors)
}

/// A line for each game or board of a file.
fn describe_file(path: &Path, args: &Args) -> Result<Vec<String>> {
    let (format, contents) = read_game(path, args.grid)?;
    let mut lines = Vec::new();
    for content in contents.split() {
        let board = content.laid_board().map_err(|error| format_error(path, error))?.board;
        let record = match content {
            Content::Replay(record) => Some(record),
            _ => None,
        };
        let solution = if args.clicks { Some(clicks::fewest(&board)) } else { None };
        let inspected = Inspected { file: path.display().to_string(), format, board, solution };
        if args.json {
            let replay = record.map(Replay::from_record).transpose();
            let replay = replay.map_err(|error| format_error(path, error))?;
            lines.push(inspected.json(replay.as_ref())?);
        } else {
            let round = record.map(Round::new).transpose()?;
            lines.push(inspected.words(round.as_ref())?);
        }
    }
    Ok(lines)
}

impl Inspected {
    fn json(&self, replay: Option<&Replay>) -> Result<String> {
        let grid = self.board.grid();
        let counters = match replay {
            Some(replay) => replay.counters(),
            None => self.board.counters(),
        };
        let fields = InspectedFields {
            file: self.file.clone(),
            format: self.format.to_string(),
            grid: grid.shape(),
            width: grid.width(),
            height: grid.height(),
            layers: grid.layers(),
            mines: self.board.mine_count(),
            bbbv: self.board.bbbv(),
            game: replay.map(game_fields),
            counters: counter_fields(counters),
            fewest: self.solution.as_ref().map(|solution| FewestFields {
                fewest_clicks: solution.clicks.len(),
                proven: solution.proven,
                solution: &solution.clicks,
            }),
        };
        Ok(printable_json(&serde_json::to_string(&fields)?))
    }

    fn words(&self, round: Option<&Round>) -> Result<String> {
        let board = &self.board;
        let mut parts = vec![
            files::format(self.format),
            names::board(Setup::new(board.grid(), board.mine_count(), Luck::Random)?),
            gettext_f("3BV {bbbv}", &[("bbbv", &board.bbbv())]),
        ];
        if let Some(solution) = &self.solution {
            parts.push(format!("ZiNi {}", clicks::zini(board)));
            parts.push(counters::par(solution.par()));
        }
        if let Some(round) = round {
            parts.extend(game_words(round));
        }
        Ok(printable(&format!("{}: {}", self.file, parts.join(" · "))))
    }
}

fn counter_fields(counters: Vec<(Counter, Option<f64>)>) -> Map<String, Value> {
    let mut fields = Map::new();
    for (counter, value) in counters {
        let value = match value {
            Some(value) if counter.is_whole() => Value::from(value as u64),
            value => Value::from(value),
        };
        fields.insert(<&str>::from(counter).to_owned(), value);
    }
    fields
}

fn game_fields(replay: &Replay) -> GameFields<'_> {
    GameFields {
        won: replay.won,
        player: replay.player.as_deref(),
        country: replay.country(),
        program: replay.program(),
        date: replay.record().started.map(crate::store::export::date),
        known_board: replay.is_board_known(),
        assisted: replay.is_assisted(),
    }
}

fn game_words(round: &Round) -> Vec<String> {
    let record = round.record();
    let time = names::time(round.duration());
    let result = match round.state() {
        State::Won => gettext_f("won in {time}", &[("time", &time)]),
        State::Lost => gettext_f("lost after {time}", &[("time", &time)]),
        State::Ready | State::Playing => gettext_f("unfinished after {time}", &[("time", &time)]),
    };
    let clicks = round.clicks();
    let clicks = gettext_f(
        "clicks: {left} left, {right} right, {double} double",
        &[("left", &clicks.left), ("right", &clicks.right), ("double", &clicks.double)],
    );
    let mut parts = vec![result, clicks];
    parts.extend(history::caveats(record.is_board_known(), round.is_assisted()));
    if let Some(player) = &record.player {
        parts.push(player.clone());
    }
    if let Some(started) = record.started {
        parts.push(names::date(started));
    }
    parts
}
