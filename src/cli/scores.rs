//! `flagstone scores`: the high score tables.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use gtk::{gio, glib};
use serde_json::json;

use crate::store::{Library, OtherScore, OtherTable, Tables, Trouble, export};
use crate::terminal::complain;
use crate::text::columns::right;
use crate::text::{gettext, history, names, printable};

type Others = BTreeMap<OtherTable, Vec<OtherScore>>;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

/// Runs a command's work on the library to its end, and reports the troubles on the way.
pub(super) fn with_library<T>(job: impl AsyncFnOnce(&Library) -> T) -> Result<T> {
    let (library, mut troubles) = Library::open()?;
    let result = glib::MainContext::default().block_on(job(&library));
    library.close();
    gio::Settings::sync();
    let mut told: Vec<Trouble> = std::iter::from_fn(|| troubles.try_recv().ok()).collect();
    told.dedup();
    told.iter().for_each(|trouble| complain(&trouble.to_string()));
    Ok(result)
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let (tables, others) = with_library(async |library| {
        (library.merged_scores().await, library.other_scores().await)
    })?;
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
    let line = |time: String, date: Option<i64>, name: &str| {
        format!(
            "{}  {}  {}",
            right(&time, 12),
            right(&date.map(names::date).unwrap_or_default(), 14),
            printable(name)
        )
    };
    let own = tables.iter().map(|(category, scores)| {
        let lines = scores.iter().map(|score| {
            let line = line(names::time(score.ms), Some(score.date), &score.name);
            match &names::marks(score.marks)[..] {
                [] => line,
                marks => format!("{line} ({})", marks.join(", ")),
            }
        });
        (names::category(category), lines.collect::<Vec<_>>())
    });
    let imported = others.iter().map(|(&table, scores)| {
        let lines = scores.iter().map(|it| line(history::seconds(it.seconds), it.date, &it.name));
        (history::other_table(table), lines.collect())
    });
    let all: Vec<_> = own.chain(imported).collect();
    if all.is_empty() {
        writeln!(out, "{}", gettext("No scores yet. Win a game to set the first."))?;
    }
    for (table, (title, lines)) in all.iter().enumerate() {
        writeln!(out, "{}{title}", if table > 0 { "\n" } else { "" })?;
        for (index, line) in lines.iter().enumerate() {
            writeln!(out, "{:>3}. {}", index + 1, line.trim_end())?;
        }
    }
    Ok(())
}
