//! `flagstone generate`: prints boards.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};
use flagstone_coach::daily::Challenge;
use flagstone_engine::graded::hardest_step;
use flagstone_engine::rules::Luck;
use flagstone_engine::share::LaidBoard;
use jiff::ToSpan;
use serde_json::json;

use super::board::BoardArgs;
use crate::present::{gettext, names};
use crate::terminal::parse_cell;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long, value_name = "ROW,COL[,LAYER]", help = gettext("The first cell to reveal; the centre by default"))]
    #[arg(conflicts_with_all = ["daily", "code"])]
    start: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(help = gettext("How many boards; each uses the next seed or day"))]
    count: u64,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = args.board.of_any_day()?.round().record().clone();
    let grid = record.setup.grid();
    let start = args.start.map_or(Ok(grid.centre()), |text| parse_cell(grid, &text))?;
    ensure!(
        args.count <= 1 || record.board.is_none() || record.set_for.is_some(),
        gettext("a code holds only one board")
    );
    let mut days = record.set_for.map(|first| first.series(1.day()));
    for index in 0..args.count {
        let date = days.as_mut().map(|days| days.next().context(gettext("there is no such day")));
        let date = date.transpose()?;
        let puzzle = match (date, record.board.clone()) {
            (Some(date), _) => Challenge::of(date).puzzle(),
            (None, Some(layout)) => LaidBoard { board: layout, start: record.start },
            (None, None) => {
                let seed = record.seed.wrapping_add(index);
                let layout = record
                    .board_options
                    .lay(record.setup, start, seed)
                    .map_err(|error| anyhow!(names::no_guess_error(error)))?;
                LaidBoard { board: layout, start: Some(start) }
            }
        };
        let layout = &puzzle.board;
        if !args.json {
            writeln!(out, "{}{}", if index > 0 { "\n\n" } else { "" }, layout.to_text())?;
            continue;
        }
        let mut line = json!({
            "grid": layout.grid().shape(),
            "board": layout.to_text(),
            "mines": layout.mine_count(),
            "start": puzzle.start,
            "bbbv": layout.bbbv(),
            "code": puzzle.code(),
        });
        if let Some(start) = puzzle.start.filter(|_| record.setup.luck() == Luck::NoGuess) {
            let hardest = hardest_step(layout, start, record.setup.logic());
            line["grade"] = hardest.map(|technique| technique.to_string()).into();
        }
        if let Some(date) = date {
            line["date"] = json!(date);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}
