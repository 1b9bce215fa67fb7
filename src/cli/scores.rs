//! `flagstone scores`: the high score tables.

use std::io::Write;

use anyhow::Result;
use gtk::glib;
use serde_json::json;

use super::complain;
use crate::store::{Library, Tables};
use crate::text::{gettext, names, printable};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (library, mut troubles) = Library::open()?;
    let tables = glib::MainContext::default().block_on(library.merged_scores());
    while let Ok(trouble) = troubles.try_recv() {
        complain(&trouble.to_string());
    }
    if args.json { print_json(&tables, out) } else { print_text(&tables, out) }
}

fn print_json(tables: &Tables, out: &mut impl Write) -> Result<()> {
    for (category, scores) in tables.iter() {
        for (index, score) in scores.iter().enumerate() {
            let line = json!({
                "category": category,
                "rank": index + 1,
                "seconds": f64::from(score.ms) / 1000.0,
                "date": jiff::Timestamp::from_second(score.date / 1000).ok(),
                "name": score.name,
                "paused": score.marks.paused,
                "aided": score.marks.aided,
                "no_flags": score.marks.no_flags,
                "game": score.game,
            });
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

fn print_text(tables: &Tables, out: &mut impl Write) -> Result<()> {
    if tables.iter().next().is_none() {
        writeln!(out, "{}", gettext("No scores yet. Win a game to set the first."))?;
    }
    for (table, (category, scores)) in tables.iter().enumerate() {
        writeln!(out, "{}{}", if table > 0 { "\n" } else { "" }, names::category(category))?;
        for (index, score) in scores.iter().enumerate() {
            let (time, date) = (names::time(score.ms), names::date(score.date));
            write!(out, "{:>3}. {time:>11}  {date:>11}  {}", index + 1, printable(&score.name))?;
            match &names::marks(score.marks)[..] {
                [] => writeln!(out)?,
                marks => writeln!(out, " ({})", marks.join(", "))?,
            }
        }
    }
    Ok(())
}
