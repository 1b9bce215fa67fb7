//! `flagstone autoplay`: measures a computer player, on all cores.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, anyhow};
use flagstone_engine::play::{Round, autoplay};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Luck;
use flagstone_engine::solver;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::board::BoardArgs;
use super::player::{PlayerArg, no_model};
use crate::text::{gettext, gettext_f, names};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    player: PlayerArg,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(allow_negative_numbers = true, help = gettext("How many games to play"))]
    games: u64,

    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = args.board.board()?.round().record().clone();
    let (setup, seed) = (record.setup, record.seed);
    let plain =
        setup.luck() == Luck::Random && record.layout.is_none() && record.deal.bbbv.is_none();
    let (computer, grid, mines) = (args.player.computer, setup.grid(), setup.mines());
    let play = |game: u64| {
        let choose = computer.chooser(grid, Rng::stream(seed, game)).ok_or_else(no_model)?;
        if plain {
            return Ok(match computer.of_engine() {
                Some(player) => {
                    solver::play_game(player, grid, mines, record.deal.rule, seed, game)
                }
                None => {
                    flagstone_neural::play_game(choose, grid, mines, record.deal.rule, seed, game)
                }
            });
        }
        let mut record = record.clone();
        record.seed = seed.wrapping_add(game);
        autoplay(Round::new(record)?, choose).map_err(|error| anyhow!(names::no_guess_error(error)))
    };

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")?;
    let (progress, began) = (ProgressBar::new(args.games).with_style(style), Instant::now());
    // Not a parallel iterator, whose threads would start more games while they wait for a network.
    let next = AtomicU64::new(0);
    let tallies = rayon::broadcast(|_| {
        let games = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let results = games.take_while(|&game| game < args.games).map(play);
        let results = results.inspect(|_| progress.inc(1));
        let wins = results.map(|won| won.map(u64::from)).sum::<Result<u64>>();
        wins.inspect_err(|_| next.store(args.games, Relaxed))
    });
    let wins = tallies.into_iter().sum::<Result<u64>>();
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
