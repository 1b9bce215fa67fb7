//! `flagstone solve`: what a position proves, and its odds.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow};
use flagstone_engine::formats;
use flagstone_engine::generate::Rule;
use flagstone_engine::notation::Given;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Position, Shape};
use flagstone_engine::solver::{self, Analysis, Conflict};
use serde::Serialize;
use serde_json::json;

use super::board;
use super::explain::Explanation;
use super::player::PlayerArg;
use super::question::Question;
use crate::disk;
use crate::files::format_error;
use crate::present::{analysis, files, gettext, gettext_f, names, printable_json};
use crate::session::Computer;
use crate::terminal::print::LISTED;
use crate::terminal::{complain, parse_cell, table};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "stream")]
    #[arg(help = gettext("A position as text, a link or a replay; - reads standard input"))]
    file: Option<PathBuf>,
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = gettext("The total number of mines, flagged or not"))]
    mines: Option<usize>,
    #[arg(long, value_parser = board::shape, help = gettext("square, hex or cube"))]
    grid: Option<Shape>,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
    #[arg(long, conflicts_with_all = ["file", "mines", "grid"])]
    #[arg(help = gettext("Answer each JSON line of standard input with one"))]
    stream: bool,
    #[command(flatten)]
    player: PlayerArg,
    #[arg(long, help = gettext("Leave out the best move, which is the slow part"))]
    no_best: bool,
    #[arg(long, help = gettext("Prove the easiest safe move, a step at a time"))]
    explain: bool,
    #[arg(long, value_name = "ROW,COL", requires = "explain", conflicts_with = "stream")]
    #[arg(help = gettext("Prove this cell instead, safe or mine"))]
    cell: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    probabilities: Vec<f64>,
    safe: Vec<Cell>,
    mines: Vec<Cell>,
    /// Left out if not asked for, and null if no cell can be safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<Cell>>,
    exact: bool,
    /// The share of mines that the odds assume, where there is no count.
    #[serde(skip_serializing_if = "Option::is_none")]
    density: Option<f64>,
    #[serde(flatten)]
    explained: Option<serde_json::Value>,
    #[serde(skip)]
    explanation: Option<Explanation>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let Some(path) = &args.file else { return stream(&args, out) };
    let given = Given { mines: args.mines, wants_position: true, ..args.grid.into() };
    let read =
        formats::read(&disk::read_bytes(path, disk::MAX_TEXT)?, &path.to_string_lossy(), given);
    let (position, assumed) =
        read.and_then(|read| read.1.position()).map_err(|error| format_error(path, error))?;
    assumed.iter().for_each(|it| complain(&format!("{}: {}", path.display(), files::assumed(it))));
    let answer = solve(&args, &position, None).with_context(|| path.display().to_string())?;
    if args.json {
        Ok(writeln!(out, "{}", serde_json::to_string(&answer)?)?)
    } else {
        print(&position, &answer, args.player.computer, out)
    }
}

fn stream(args: &Args, out: &mut impl Write) -> Result<()> {
    let mut lines = disk::LineReader::new(io::stdin().lock());
    while let Some(line) = lines.read()? {
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        let answer = line.map_err(Error::from).and_then(|line| {
            let Question { shape, mines, position, rule } = line.parse()?;
            let position = Position::from_text(&position, shape, mines)
                .map_err(|error| anyhow!(names::notation_error(&error)))?;
            Ok(serde_json::to_string(&solve(args, &position, rule)?)?)
        });
        let failed =
            |error: Error| printable_json(&json!({"error": error.to_string()}).to_string());
        writeln!(out, "{}", answer.unwrap_or_else(failed))?;
        out.flush()?;
    }
    Ok(())
}

/// Why no layout fits. A script's stream is spared the search for the numbers.
fn impossible(args: &Args, position: &Position) -> Error {
    let cause = match position.mines() {
        Some(mines) => gettext_f(
            "impossible position: no layout fits these numbers and a mine count of {mines}",
            &[("mines", &mines)],
        ),
        None => gettext("impossible position: no layout fits these numbers"),
    };
    let conflict = (!args.stream)
        .then(|| Conflict::of(position))
        .flatten()
        .filter(|it| (1..=LISTED).contains(&it.numbers.len()));
    let Some(Conflict { numbers, .. }) = conflict else { return anyhow!(cause) };
    let cells = Vec::from_iter(numbers.into_iter().map(|cell| names::typed(position.grid(), cell)))
        .join(", ");
    anyhow!(gettext_f("{cause}; look at {cells}", &[("cause", &cause), ("cells", &cells)]))
}

/// The `rule` is that of the first click, if the question names one.
fn solve(args: &Args, position: &Position, rule: Option<Rule>) -> Result<Answer> {
    let analysis = solver::analyse(position).map_err(|_| impossible(args, position))?;
    let density = position.mines().is_none().then(|| position.usual_density());
    let cell = args.cell.as_ref().map(|cell| parse_cell(position.grid(), cell)).transpose()?;
    if let Some(cell) = cell.filter(|&cell| position[cell].is_open()) {
        anyhow::bail!(gettext_f(
            "{cell} is revealed already",
            &[("cell", &names::typed(position.grid(), cell))]
        ));
    }
    let explanation = args.explain.then(|| Explanation::new(position, &analysis, cell));
    let explained =
        explanation.as_ref().filter(|_| args.json || args.stream).map(|it| it.json(position));
    let (computer, grid) = (args.player.computer, position.grid());
    let best = (!args.no_best).then(|| match computer {
        // The solver's choice follows from the analysis. Only its first click depends on the rule.
        Computer::Solver if rule.is_none() || position.is_begun() => {
            solver::best_move(position, &analysis)
        }
        _ => computer.chooser(grid, rule.unwrap_or_default(), Rng::new(0))(position),
    });
    let Analysis { probabilities, safe, mines, counted: exact } = if computer == Computer::Neural {
        // The solver has only checked the input. The network sees none of its work.
        let mut network = flagstone_neural::NeuralPlayer::new(grid, rule.unwrap_or_default());
        let probabilities = network.believe(position).risks.into_iter().map(f64::from).collect();
        Analysis { probabilities, safe: Vec::new(), mines: Vec::new(), counted: false }
    } else {
        analysis
    };
    let exact = exact && density.is_none();
    Ok(Answer { probabilities, safe, mines, best, exact, density, explained, explanation })
}

fn print(
    position: &Position,
    answer: &Answer,
    computer: Computer,
    out: &mut impl Write,
) -> Result<()> {
    let grid = position.grid();
    let list = |cells: &[Cell]| match cells {
        [] => gettext("none"),
        _ => cells.iter().map(|&cell| names::typed(grid, cell)).collect::<Vec<_>>().join(", "),
    };
    table::write(out, grid, 5, |cell| match position[cell].number() {
        Some(number) => number.to_string(),
        None if answer.safe.binary_search(&cell).is_ok() => "+".to_owned(),
        None if answer.mines.binary_search(&cell).is_ok() => "*".to_owned(),
        None => format!("{}%", names::unproven_percent(answer.probabilities[cell])),
    })?;
    if computer == Computer::Neural {
        writeln!(out, "\n{}", gettext("These are the network’s beliefs: it proves nothing."))?;
    } else {
        writeln!(out, "\n{}", gettext_f("Safe (+): {cells}", &[("cells", &list(&answer.safe))]))?;
        writeln!(out, "{}", gettext_f("Mines (*): {cells}", &[("cells", &list(&answer.mines))]))?;
    }
    if let Some(Some(best)) = answer.best {
        let risk = names::percent(answer.probabilities[best]);
        writeln!(
            out,
            "{}",
            gettext_f(
                "Best move: {cell} (risk {risk})",
                &[("cell", &list(&[best])), ("risk", &risk)]
            )
        )?;
    }
    if let Some(density) = answer.density {
        writeln!(out, "{}", analysis::no_count(density))?;
    } else if !answer.exact && computer != Computer::Neural {
        writeln!(
            out,
            "{}",
            gettext(
                "The probabilities are estimates: the position is too tangled to work out in full."
            )
        )?;
    }
    Ok(answer.explanation.iter().try_for_each(|it| it.print(position, out))?)
}
