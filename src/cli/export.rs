//! `flagstone export`: stored games as replay files.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use flagstone_engine::formats::Format;

use super::report::{failures, with_library};
use crate::files::{OutputFile, export_game};
use crate::present::{gettext, gettext_f, printable};
use crate::store::Entry;

/// How many of the ids that fit an ambiguous start are named.
const MAX_LISTED_IDS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "all", value_name = "ID")]
    #[arg(help = gettext("A game's id as stats shows it, or enough of its start"))]
    games: Vec<String>,
    #[arg(long, conflicts_with = "games", help = gettext("Every game in the history"))]
    all: bool,
    #[arg(long, short, value_name = "PATH")]
    #[arg(help = gettext("A folder or, for one game, a file whose extension names the format"))]
    output: Option<PathBuf>,
    #[arg(long, value_parser = format, help = gettext("flagstone (the default), evf, rawvf, mbf or txt"))]
    format: Option<Format>,
}

fn format(text: &str) -> Result<Format> {
    let format = Format::from_name(&format!(".{}", text.trim()))
        .filter(|&format| format.is_writable() && format != Format::Mine);
    format.with_context(|| gettext("expected flagstone, evf, rawvf, mbf or txt"))
}

/// Finds the one game whose id begins with `id`. `games` are in the order of their ids.
pub fn find_game(games: &[Entry], id: &str) -> Result<Entry> {
    let start = id.trim().to_lowercase();
    let later = &games[games.partition_point(|game| game.id.to_string() < start)..];
    let is_match = |game: &&Entry| !start.is_empty() && game.id.to_string().starts_with(&start);
    let found: Vec<&Entry> = later.iter().take_while(is_match).take(MAX_LISTED_IDS).collect();
    match found[..] {
        [game] => Ok(game.clone()),
        [] => bail!(gettext_f(
            "no game has the id “{id}”; “flagstone stats” lists the games",
            &[("id", &id)]
        )),
        _ => {
            let ids: Vec<String> = found.iter().map(|game| game.id.short()).collect();
            bail!(gettext_f(
                "the ids of several games begin with “{id}”, such as {ids}",
                &[("id", &id), ("ids", &ids.join(", "))]
            ))
        }
    }
}

fn target(args: &Args) -> Result<OutputFile> {
    let path = args.output.clone().unwrap_or_default();
    let named = if path.is_dir() { None } else { Format::from_name(&path.to_string_lossy()) };
    let Some(named) = named else {
        std::fs::create_dir_all(&path).with_context(|| path.display().to_string())?;
        return Ok(OutputFile::Folder(path, args.format.unwrap_or(Format::Json)));
    };
    ensure!(args.games.len() == 1, gettext("a file holds one game; for several, name a folder"));
    ensure!(
        args.format.is_none_or(|format| format == named),
        gettext("--format and the file's extension differ")
    );
    Ok(OutputFile::File(path))
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    with_library(async |store| {
        let mut all = store.transfer().games_to_export().await?;
        all.sort_by_key(|game| game.id);
        let games: Vec<Entry> = if args.all {
            all
        } else {
            args.games.iter().map(|id| find_game(&all, id)).collect::<Result<_>>()?
        };
        let target = target(&args)?;
        let mut errors = Vec::new();
        for game in games {
            match export_game(store, game, target.clone()).await {
                Ok(path) => writeln!(out, "{}", printable(&path.to_string_lossy()))?,
                Err(error) => errors.push(error.into()),
            }
        }
        out.flush()?;
        failures(errors)
    })?
}
