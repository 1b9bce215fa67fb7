//! `flagstone autoplay`: measures a computer player, on all cores.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use flagstone_engine::play::series::{self, Orders};
use flagstone_engine::play::{Round, autoplay};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Luck, Position};
use flagstone_engine::solver;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::board::BoardArgs;
use super::bot::Bot;
use super::player::PlayerArg;
use crate::present::{gettext, gettext_f, names};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    player: PlayerArg,
    #[arg(long, value_name = "COMMAND", conflicts_with = "computer")]
    #[arg(help = gettext("A program to measure, which answers as solve --stream does"))]
    bot: Option<String>,
    #[arg(long, value_name = "SECONDS", requires = "bot", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    #[arg(help = gettext("How long the bot may take over one answer"))]
    bot_timeout: u32,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(allow_negative_numbers = true, help = gettext("How many games to play"))]
    games: u64,

    #[arg(long, help = gettext("Print one JSON object a line"))]
    json: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let record = args.board.board()?.round().record().clone();
    let (setup, seed) = (record.setup, record.seed);
    let plain = setup.luck() == Luck::Random
        && record.board.is_none()
        && record.board_options.bbbv.is_none();
    let (computer, grid, mines) = (args.player.computer, setup.grid(), setup.mines());
    let rule = record.board_options.rule;
    let play_with = |game: u64, choose: &mut dyn FnMut(&Position) -> Option<Cell>| {
        if plain {
            return Ok(series::play_game(choose, grid, mines, rule, seed, game));
        }
        let mut record = record.clone();
        record.seed = seed.wrapping_add(game);
        autoplay(Round::new(record)?, choose).map_err(|error| anyhow!(names::no_guess_error(error)))
    };
    let play = |game: u64, bot: Option<&mut Bot>| match (bot, computer.of_engine()) {
        (Some(bot), _) => {
            let (mut orders, mut fault) = (Orders::default(), None);
            let won = play_with(game, &mut |position| {
                bot.choose(&mut orders, position).map_err(|error| fault = Some(error)).ok()?
            });
            fault.map_or(won, Err)
        }
        (None, Some(player)) if plain => {
            Ok(solver::play_policy(player, grid, mines, rule, seed, game))
        }
        (None, _) => play_with(game, &mut computer.chooser(grid, rule, Rng::stream(seed, game))),
    };

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")?;
    let (progress, began) = (ProgressBar::new(args.games).with_style(style), Instant::now());
    // Not a parallel iterator, whose threads would start more games while they wait for a network.
    let next = AtomicU64::new(0);
    let tallies = rayon::broadcast(|_| {
        let timeout = Duration::from_secs(args.bot_timeout.into());
        let mut bot =
            args.bot.as_deref().map(|command| Bot::start(command, rule, timeout)).transpose()?;
        let games = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let results =
            games.take_while(|&game| game < args.games).map(|game| play(game, bot.as_mut()));
        let results = results.inspect(|_| progress.inc(1));
        let wins = results.map(|won| won.map(u64::from)).sum::<Result<u64>>();
        wins.inspect_err(|_| next.store(args.games, Relaxed))
    });
    let wins = tallies.into_iter().sum::<Result<u64>>();
    progress.finish_and_clear();

    let (wins, games, elapsed) = (wins?, args.games, began.elapsed());
    let rate = wins as f64 / games as f64;
    let [low, high] = series::interval(wins, games);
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
