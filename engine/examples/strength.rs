//! Plays a seeded series on one core: `strength square-30x16 99 classic GAMES SEED`.

mod support;

use std::error::Error;

use flagstone_engine::solver::{Policy, PolicyResult};
use support::timed;

/// A mean and its 95% margin, in per cent.
fn estimate(values: impl Iterator<Item = f64>) -> String {
    let mut count = 0.0;
    let mut sum = 0.0;
    let mut squares = 0.0;
    for value in values {
        count += 1.0;
        sum += value;
        squares += value * value;
    }
    let mean = sum / count;
    let margin = 1.96 * ((squares / count - mean * mean) / count).sqrt();
    format!("{:.3} ± {:.3}%", 100.0 * mean, 100.0 * margin)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, rule, games, seed] = &arguments[..] else {
        return Err("usage: strength GRID MINES classic|opening GAMES SEED".into());
    };
    let grid = grid.parse()?;
    let mines = mines.parse()?;
    let rule = rule.parse()?;
    let games: u64 = games.parse()?;
    let seed: u64 = seed.parse()?;
    let series = (0..games).map(|game| Policy::Solver.play(grid, mines, rule, seed, game));
    let (played, time): (Vec<PolicyResult>, _) = timed(|| series.collect());
    let won = |game: &PolicyResult| f64::from(game.won);
    println!(
        "{grid}/{mines} {rule}: {}/{games} = {}, or {} less luck; {:.0} games a second",
        played.iter().filter(|game| game.won).count(),
        estimate(played.iter().map(won)),
        estimate(played.iter().map(|game| won(game) - game.luck)),
        games as f64 / time.as_secs_f64()
    );
    Ok(())
}
