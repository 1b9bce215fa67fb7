//! `flagstone play`: which game to play in the terminal, and in which mode.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use flagstone_engine::formats::Content;
use flagstone_engine::play::Origin;
use flagstone_engine::share::LaidBoard;

use super::board::BoardArgs;
use crate::files::{format_error, read_game};
use crate::present::gettext;
use crate::session::NewBoard;
use crate::terminal::{self, Interface};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long = "board", value_name = "FILE")]
    #[arg(conflicts_with_all = super::board::NOT_WITH_A_FILE)]
    #[arg(help = gettext("Play exactly the mines of a board or replay file"))]
    file: Option<PathBuf>,
    #[arg(long, help = gettext("Read moves as lines, and print the board after each"))]
    plain: bool,
    #[command(flatten)]
    player: super::player::PlayerArg,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut board = args.board.is_given().then(|| args.board.board()).transpose()?;
    if let Some(path) = &args.file {
        // Of the board options, only `--grid` goes with a file.
        let shape = board.map(|board| board.round().setup().grid().shape());
        let content = read_game(path, shape)?.1;
        let LaidBoard { board: layout, start } =
            content.puzzle().map_err(|error| format_error(path, error))?;
        // Where a replay's player began is no promise to anyone else.
        let start = start.filter(|_| matches!(content, Content::Board(_)));
        board = Some(NewBoard::Board { layout, start, origin: Origin::FILE });
    }
    terminal::run(board, Interface::choose(args.plain), args.player.computer, out)
}
