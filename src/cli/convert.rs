//! `flagstone convert`: a replay or a board, in the format that another name's extension says.

use std::path::PathBuf;

use anyhow::Result;
use flagstone_engine::rules::Shape;

use super::board;
use crate::files::{read_game, write_game};
use crate::text::gettext;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "IN", help = gettext("A replay or a board; - reads standard input"))]
    from: PathBuf,
    #[arg(value_name = "OUT")]
    #[arg(help = gettext("The file to write: .flagstone, .json, .evf, .rawvf, .mbf or .txt"))]
    to: PathBuf,
    #[arg(long, value_parser = board::shape, help = gettext("The grid of text boards: square, hex or cube"))]
    grid: Option<Shape>,
}

pub fn run(args: Args) -> Result<()> {
    write_game(&args.to, &read_game(&args.from, args.grid)?.1)
}
