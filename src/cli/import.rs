//! `flagstone import`: replays, backups and other games' scores.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::report::{failures, with_library};
use crate::files::import_all;
use crate::text::{gettext, history};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    #[arg(help = gettext("A replay, a backup, or a score file of GNOME Mines or KMines"))]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (added, errors) = with_library(async |store| import_all(store, &args.files).await)?;
    if errors.len() < args.files.len() {
        writeln!(out, "{}", history::added(&added))?;
        out.flush()?;
    }
    for note in &added.notes {
        crate::terminal::complain(note);
    }
    failures(errors)
}
