//! `flagstone import`: replays, backups and other games' scores, from files and folders.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::report::{failures, with_library};
use crate::import::{ImportReport, import_all};
use crate::present::{gettext, history};
use crate::store::Ownership;
use crate::terminal::complain;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "PATH")]
    #[arg(help = gettext("A replay, a backup, a score file of GNOME Mines or KMines, or a folder of them"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = gettext("The replays are your own, whatever name they carry"))]
    mine: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let ownership = if args.mine { Ownership::Mine } else { Ownership::ByName };
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")?);
    let show = |report: &ImportReport| {
        bar.set_length(report.files as u64);
        bar.set_position(report.done as u64);
        true
    };
    let report = with_library(async |store| import_all(store, &args.paths, ownership, show).await)?;
    bar.finish_and_clear();
    if report.had_folder {
        writeln!(out, "{}", history::imported(&report).join("\n"))?;
        if !report.errors.is_empty() {
            writeln!(out, "{}", history::failed(report.errors.len()))?;
        }
        if !report.strays.is_empty() {
            writeln!(out, "{}", history::skipped(report.strays.len()))?;
        }
    } else if report.has_result() {
        writeln!(out, "{}", history::added(&report.added))?;
    }
    out.flush()?;
    for note in &report.added.notes {
        complain(&note.to_string());
    }
    for stray in &report.strays {
        complain(&stray.to_string());
    }
    failures(report.errors.into_iter().map(Into::into).collect())
}
