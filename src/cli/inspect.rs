//! `flagstone inspect`: the figures of replays and boards.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flagstone_engine::clicks::{self, Solution};
use flagstone_engine::counters::{Appraisal, Counter, Counts};
use flagstone_engine::formats::{Content, Format};
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Setup, Shape, State};
use serde::Serialize;
use serde_json::Value;
use strum::VariantArray;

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
    #[arg(long, value_parser = board::shape, help = gettext("The grid of text boards: square, hex or cube"))]
    grid: Option<Shape>,
    #[arg(long, help = gettext("Find the fewest clicks that clear each board"))]
    clicks: bool,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    format: String,
    grid: Shape,
    width: usize,
    height: usize,
    layers: usize,
    mines: usize,
    bbbv: usize,
    #[serde(flatten)]
    game: Option<Game<'a>>,
    #[serde(flatten)]
    counters: serde_json::Map<String, Value>,
    #[serde(flatten)]
    fewest: Option<Fewest<'a>>,
}

#[derive(Serialize)]
struct Fewest<'a> {
    fewest_clicks: usize,
    proven: bool,
    solution: &'a [(Action, Cell)],
}

#[derive(Serialize)]
struct Game<'a> {
    won: bool,
    player: Option<&'a str>,
    country: Option<&'a str>,
    program: Option<&'a str>,
    /// ISO 8601, in UTC.
    date: Option<Value>,
    known_board: bool,
    assisted: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut errors = Vec::new();
    for path in &args.files {
        let lines = read_game(path, args.grid).map_err(anyhow::Error::from).and_then(
            |(format, content)| {
                content
                    .each()
                    .into_iter()
                    .map(|content| describe(path, format, content, &args))
                    .collect::<Result<Vec<_>>>()
            },
        );
        match lines {
            Ok(lines) => writeln!(out, "{}", lines.join("\n"))?,
            Err(error) => errors.push(error),
        }
    }
    out.flush()?;
    report::failures(errors)
}

fn describe(path: &Path, format: Format, content: Content, args: &Args) -> Result<String> {
    let layout = content.puzzle().map_err(|error| format_error(path, error))?.board;
    let round = match content {
        Content::Replay(record) => Some(Round::new(record)?),
        _ => None,
    };
    let (file, grid, bbbv) = (path.display().to_string(), layout.grid(), layout.bbbv());
    let solution = args.clicks.then(|| clicks::fewest(&layout));
    if args.json {
        let line = serde_json::to_string(&Line {
            file,
            format: format.to_string(),
            grid: grid.shape(),
            width: grid.width(),
            height: grid.height(),
            layers: grid.layers(),
            mines: layout.mine_count(),
            bbbv,
            game: round.as_ref().map(game),
            counters: counters(&layout, round.as_ref())?,
            fewest: solution.as_ref().map(|it| Fewest {
                fewest_clicks: it.clicks.len(),
                proven: it.proven,
                solution: &it.clicks,
            }),
        })?;
        return Ok(printable_json(&line));
    }
    let mut parts = vec![
        files::format(format),
        names::board(Setup::new(grid, layout.mine_count(), Luck::Random)?),
        gettext_f("3BV {bbbv}", &[("bbbv", &bbbv)]),
    ];
    if let Some(solution) = solution {
        parts.extend([format!("ZiNi {}", clicks::zini(&layout)), counters::par(solution.par())]);
    }
    parts.extend(round.iter().flat_map(words));
    Ok(printable(&format!("{file}: {}", parts.join(" · "))))
}

/// Every counter of a replay but the fewest clicks, or else those that a board has by itself.
fn counters(layout: &Board, round: Option<&Round>) -> Result<serde_json::Map<String, Value>> {
    let covered =
        Round::new(Solution { clicks: Vec::new(), proven: false }.record(GameId(0), layout))?;
    let all = Counter::VARIANTS.iter().copied().filter(|&counter| counter != Counter::FewestClicks);
    let wanted = Vec::from_iter(all.filter(|counter| round.is_some() || counter.is_of_the_board()));
    let record = round.unwrap_or(&covered).record();
    let (reading, appraisal) =
        (Counts::of(record).unwrap_or_default(), Appraisal::of_game(record, &wanted));
    let field = |counter: Counter| {
        let value = counter.of(&reading, &appraisal);
        let value =
            if counter.is_whole() { value.map(|it| it as u64).into() } else { value.into() };
        (<&str>::from(counter).to_owned(), value)
    };
    Ok(wanted.into_iter().map(field).collect())
}

fn game(round: &Round) -> Game<'_> {
    Game {
        won: round.state() == State::Won,
        player: round.record().player.as_deref(),
        country: round.record().country.as_deref(),
        program: round.record().program.as_deref(),
        date: round.record().started.map(crate::store::export::date),
        known_board: round.record().is_board_known(),
        assisted: round.is_assisted(),
    }
}

fn words(round: &Round) -> Vec<String> {
    let (record, clicks, time) = (round.record(), round.clicks(), names::time(round.duration()));
    let result = match round.state() {
        State::Won => gettext_f("won in {time}", &[("time", &time)]),
        State::Lost => gettext_f("lost after {time}", &[("time", &time)]),
        State::Ready | State::Playing => gettext_f("unfinished after {time}", &[("time", &time)]),
    };
    let clicks = gettext_f(
        "clicks: {left} left, {right} right, {double} double",
        &[("left", &clicks.left), ("right", &clicks.right), ("double", &clicks.double)],
    );
    let about = [record.player.clone(), record.started.map(names::date)];
    let caveats = history::caveats(record.is_board_known(), round.is_assisted());
    [result, clicks].into_iter().chain(caveats).chain(about.into_iter().flatten()).collect()
}
