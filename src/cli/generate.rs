//! `flagstone generate`: prints boards.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow};
use flagstone_engine::generate::grade;
use flagstone_engine::play::Job;
use flagstone_engine::rules::Luck;
use serde_json::json;

use super::board::{self, BoardArgs};
use crate::text::{gettext, names};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long, value_name = "ROW,COL[,LAYER]", help = gettext("The first cell to reveal; the centre by default"))]
    start: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 1, help = gettext("How many boards; each uses the next seed"))]
    count: u64,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let round = args.board.deal()?.round();
    let (setup, grid) = (round.setup(), round.setup().grid());
    let start = args.start.map_or(Ok(grid.centre()), |text| board::cell(grid, &text))?;
    for index in 0..args.count {
        let job = Job::Lay { setup, start, seed: round.record().seed.wrapping_add(index) };
        let layout = job
            .run(&AtomicBool::new(false))
            .map_err(|error| anyhow!(names::no_guess_error(error)))?;
        if !args.json {
            writeln!(out, "{}{}", if index > 0 { "\n\n" } else { "" }, layout.to_text())?;
            continue;
        }
        let mut line = json!({
            "grid": grid.shape(),
            "board": layout.to_text(),
            "mines": layout.mines(),
            "start": start,
            "bbbv": layout.bbbv(),
        });
        if setup.luck() == Luck::NoGuess {
            line["grade"] = grade(&layout, start).map(|technique| technique.to_string()).into();
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}
