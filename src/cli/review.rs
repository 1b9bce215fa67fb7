//! `flagstone review`: a replay or a stored game, graded move by move.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flagstone_coach::review::{Grade, GradedMove, Review, review};
use flagstone_engine::play::{Record, Round};
use flagstone_engine::playback::Playback;
use serde_json::{Value, json};

use super::export::find_game;
use super::report::with_library;
use crate::activity::replay::ReviewNotes;
use crate::files::{ReplayExportError, read_replay};
use crate::present::activity::replay::cannot_review;
use crate::present::{self, gettext, names};
use crate::terminal::{complain, print};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE-OR-ID")]
    #[arg(help = gettext("A replay, or a game's id as stats shows it; - reads standard input"))]
    game: PathBuf,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = match as_id(&args.game) {
        Some(id) => read_stored(id)?,
        None => read_replay(&args.game)?,
    };
    let review = review(&record).with_context(cannot_review)?;
    if args.json {
        print_json(&review, record, out)
    } else {
        print_words(&ReviewNotes::new(review), record, out)
    }
}

/// The argument as the start of an id, if it could be one and no file has that name.
fn as_id(argument: &Path) -> Option<&str> {
    let id = argument.to_str()?.trim();
    let is_hexadecimal = !id.is_empty() && id.chars().all(|digit| digit.is_ascii_hexdigit());
    let is_file = argument.exists() && !argument.is_dir();
    if is_hexadecimal && !is_file { Some(id) } else { None }
}

fn read_stored(id: &str) -> Result<Record> {
    with_library(async |store| {
        let mut games = store.transfer().games_to_export().await?;
        games.sort_by_key(|game| game.id);
        let game = find_game(&games, id)?;
        match store.record(game.id).await {
            Some(record) => Ok(record),
            None => Err(ReplayExportError::NoReplay { short_id: game.id.short() }.into()),
        }
    })?
}

fn print_words(notes: &ReviewNotes, record: Record, out: &mut impl Write) -> Result<()> {
    let grid = record.setup.grid();
    let outcome = Round::new(record.clone())?.state();
    let (mut playback, mut round) = Playback::new(record)?;
    for (index, judged) in notes.review.moves.iter().enumerate() {
        let title = present::review::title(*judged, notes.is_slow(index));
        writeln!(out, "{title} ({})", names::typed(grid, judged.cell))?;
        if let Some((evidence, before)) = notes.explain_notable(judged, &mut playback, &mut round) {
            let page = present::review::page(judged, &evidence, before);
            writeln!(out, "    {}", page.detail)?;
            for line in print::legend_lines(grid, &page) {
                writeln!(out, "    {line}")?;
            }
        }
    }
    writeln!(out, "\n{}", present::review::summary(&notes.review, outcome).join("\n"))?;
    Ok(())
}

fn print_json(review: &Review, record: Record, out: &mut impl Write) -> Result<()> {
    let (playback, _) = Playback::new(record)?;
    for judged in &review.moves {
        writeln!(out, "{}", move_json(review, judged, playback.began()))?;
    }
    if !review.complete {
        complain(&gettext("The game is too large for every move to be graded."));
    }
    Ok(())
}

/// `began` is the time of the first reveal, on the record's clock.
fn move_json(review: &Review, judged: &GradedMove, began: u32) -> Value {
    let risk = match judged.grade {
        Grade::ForcedGuess(guess) => Some(guess.risk),
        Grade::NeedlessGuess { risk, .. } => Some(risk),
        _ => None,
    };
    let cause = if judged.fatal { review.cause() } else { None };
    json!({
        "seconds": f64::from(judged.time.saturating_sub(began)) / 1000.0,
        "action": judged.action,
        "cell": judged.cell,
        "grade": <&str>::from(judged.grade),
        "pattern": judged.pattern.map(<&str>::from),
        "move": judged.number,
        "thought": f64::from(judged.thought) / 1000.0,
        "risk": risk,
        "cause": cause.map(<&str>::from),
    })
}
