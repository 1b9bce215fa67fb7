//! `flagstone play`: which game to play in the terminal, and in which mode.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use flagstone_engine::play::Origin;
use flagstone_engine::rules::{Layout, Luck, Setup, Shape};

use super::board::BoardArgs;
use super::input;
use crate::store::Deal;
use crate::terminal::{self, Mode};
use crate::text::{gettext, names};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long = "board", value_name = "FILE")]
    #[arg(conflicts_with_all = ["level", "size", "mines", "no_guess", "forgiving", "seed"])]
    #[arg(help = gettext("Play exactly these mines: rows of * and ."))]
    file: Option<PathBuf>,
    #[arg(long, help = gettext("Read moves as lines, and print the board after each"))]
    plain: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let chosen = Some(&args.board).filter(|board| board.is_given());
    let deal = match &args.file {
        Some(path) => {
            // Of the board options, only `--grid` goes with a file.
            let shape = chosen.map(BoardArgs::setup).transpose()?.map(|setup| setup.grid().shape());
            Some(read_board(path, shape)?)
        }
        None => chosen.map(BoardArgs::deal).transpose()?,
    };
    let can_draw = io::stdout().is_terminal() && std::env::var("TERM").is_ok_and(|t| t != "dumb");
    let mode = match io::stdin().is_terminal() {
        false => Mode::Piped,
        true if args.plain || !can_draw => Mode::Plain,
        true => Mode::FullScreen,
    };
    terminal::run(deal, mode, out)
}

fn read_board(path: &Path, shape: Option<Shape>) -> Result<Deal> {
    let text = input::read_text(path)?;
    let read = || -> Result<Layout> {
        let layout = Layout::from_text(&text, shape)
            .map_err(|error| anyhow!(names::notation_error(&error)))?;
        Setup::new(layout.grid(), layout.mines(), Luck::Random)
            .map_err(|error| anyhow!(names::board_error(&error)))?;
        Ok(layout)
    };
    let layout = read().with_context(|| path.display().to_string())?;
    Ok(Deal::Board { layout, start: None, origin: Origin::File })
}
