//! `flagstone autoplay`: measures a computer player, on all cores.

use std::io::Write;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use flagstone_engine::generate::Spare;
use flagstone_engine::play::{Round, autoplay};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Luck;
use flagstone_engine::solver::{Player, play_game};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;

use super::board::{self, BoardArgs};
use crate::text::{gettext, gettext_f, names};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[arg(long, value_parser = board::player, default_value_t, help = gettext("Who picks the move: solver or basic"))]
    player: Player,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help = gettext("How many games to play"))]
    games: u64,
    #[arg(long, value_parser = rule, default_value_t)]
    #[arg(help = gettext("What the first click spares: classic (the cell) or opening (its neighbours too)"))]
    rule: Spare,
    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

fn rule(text: &str) -> Result<Spare> {
    text.trim().parse().map_err(|_| anyhow!(gettext("expected classic or opening")))
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = args.board.deal()?.round().record().clone();
    let (setup, seed) = (record.setup, record.seed);
    let plain = setup.luck() == Luck::Random && record.layout.is_none();
    ensure!(
        plain || args.rule == Spare::Opening,
        gettext("--rule classic is for random boards only")
    );
    let play = |game: u64| {
        if plain {
            return Ok(play_game(args.player, setup.grid(), setup.mines(), args.rule, seed, game));
        }
        let mut record = record.clone();
        record.seed = seed.wrapping_add(game);
        let won = autoplay(Round::new(record)?, args.player, &mut Rng::stream(seed, game));
        won.map_err(|error| anyhow!(names::no_guess_error(error)))
    };

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")?;
    let (progress, began) = (ProgressBar::new(args.games).with_style(style), Instant::now());
    let results = (0..args.games).into_par_iter().map(play).inspect(|_| progress.inc(1));
    let wins = results.map(|won| won.map(u64::from)).sum::<Result<u64>>();
    progress.finish_and_clear();

    let (wins, games, elapsed) = (wins?, args.games, began.elapsed());
    let rate = wins as f64 / games as f64;
    let [low, high] = wilson(rate, games as f64);
    let line = if args.json {
        let seconds = elapsed.as_secs_f64();
        json!({"games": games, "wins": wins, "win_rate": rate, "interval": [low, high], "seconds": seconds}).to_string()
    } else {
        let [rate, low, high] = [rate, low, high].map(names::percent);
        let time = names::time(elapsed.as_millis().try_into().unwrap_or(u32::MAX));
        gettext_f(
            "Won {wins} of {games}: {rate} (95% interval {low} to {high}), in {time}",
            &[
                ("wins", &wins),
                ("games", &games),
                ("rate", &rate),
                ("low", &low),
                ("high", &high),
                ("time", &time),
            ],
        )
    };
    Ok(writeln!(out, "{line}")?)
}

/// Wilson's 95% interval for a rate.
fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    let spread = 1.96f64.powi(2) / trials;
    let margin = (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt();
    [-margin, margin]
        .map(|margin| ((rate + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0))
}
