//! Plays a seeded series on one core: `strength square-30x16 99 classic GAMES SEED`.

mod support;

use std::error::Error;

use flagstone_engine::solver::{Played, play_with_luck};
use support::timed;

/// A mean and its 95% margin, in per cent.
fn estimate(values: impl Iterator<Item = f64>) -> String {
    let (count, sum, squares) = values.fold((0.0, 0.0, 0.0), |(count, sum, squares), value| {
        (count + 1.0, sum + value, squares + value * value)
    });
    let mean: f64 = sum / count;
    let margin = 1.96 * ((squares / count - mean * mean) / count).sqrt();
    format!("{:.3} ± {:.3}%", 100.0 * mean, 100.0 * margin)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, rule, games, seed] = &arguments[..] else {
        return Err("usage: strength GRID MINES classic|opening GAMES SEED".into());
    };
    let (grid, mines, rule) = (grid.parse()?, mines.parse()?, rule.parse()?);
    let (games, seed): (u64, u64) = (games.parse()?, seed.parse()?);
    let series = (0..games).map(|game| play_with_luck(grid, mines, rule, seed, game));
    let (played, time): (Vec<Played>, _) = timed(|| series.collect());
    let won = |game: &Played| f64::from(u8::from(game.won));
    println!(
        "{grid}/{mines} {rule}: {}/{games} = {}, or {} less luck; {:.0} games a second",
        played.iter().filter(|game| game.won).count(),
        estimate(played.iter().map(won)),
        estimate(played.iter().map(|game| won(game) - game.luck)),
        games as f64 / time.as_secs_f64()
    );
    Ok(())
}
