//! `flagstone import`: replays, backups and other games' scores.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::scores::with_library;
use super::{complain, input};
use crate::text::{gettext, history};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = gettext("A replay, a backup, or a score file of GNOME Mines or KMines"))]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (added, mut errors) =
        with_library(async |library| library.import_all(&args.files, input::read_game).await)?;
    if errors.len() < args.files.len() {
        writeln!(out, "{}", history::added(added))?;
        out.flush()?;
    }
    let last = errors.pop();
    errors.iter().for_each(|error| complain(&format!("{error:#}")));
    last.map_or(Ok(()), Err)
}
