//! `flagstone scores`: the high score tables.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::report::with_library;
use crate::present::{gettext, history, names};
use crate::store::{OtherScore, OtherTable, Tables, export};
use crate::terminal::scores;

type Others = BTreeMap<OtherTable, Vec<OtherScore>>;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (tables, others) =
        with_library(async |store| (store.scores().merged().await, store.scores().others().await))?;
    if args.json { print_json(&tables, &others, out) } else { print_text(&tables, &others, out) }
}

fn print_json(tables: &Tables, others: &Others, out: &mut impl Write) -> Result<()> {
    for (category, scores) in tables.iter() {
        for (index, score) in scores.iter().enumerate() {
            let line = json!({
                "category": category,
                "rank": index + 1,
                "seconds": f64::from(score.ms) / 1000.0,
                "date": export::date(score.date),
                "name": score.name,
                "paused": score.marks.paused,
                "aided": score.marks.aided,
                "no_flags": score.marks.no_flags,
                "classic": score.marks.classic,
                "game": score.game,
            });
            writeln!(out, "{line}")?;
        }
    }
    for (table, scores) in others {
        for (index, score) in scores.iter().enumerate() {
            let line = json!({
                "category": format!("{}:{}", table.program, table.category()),
                "rank": index + 1,
                "seconds": score.seconds,
                "date": score.date.map(export::date),
                "name": score.name,
            });
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

fn print_text(tables: &Tables, others: &Others, out: &mut impl Write) -> Result<()> {
    let own =
        tables.iter().map(|(category, table)| (names::category(category), scores::own(table)));
    let imported =
        others.iter().map(|(&table, best)| (history::other_table(table), scores::imported(best)));
    let all: Vec<_> = own.chain(imported).collect();
    if all.is_empty() {
        writeln!(out, "{}", gettext("No scores yet. Win a game to set the first."))?;
    }
    for (index, (title, lines)) in all.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{title}")?;
        for line in lines {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
