//! Plays a seeded series on one core: `strength square-30x16 99 classic GAMES SEED`.

mod support;

use std::error::Error;

use flagstone_engine::solver::{Player, play_game};
use support::timed;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, rule, games, seed] = &arguments[..] else {
        return Err("usage: strength GRID MINES classic|opening GAMES SEED".into());
    };
    let (grid, mines, rule) = (grid.parse()?, mines.parse()?, rule.parse()?);
    let (games, seed): (u64, u64) = (games.parse()?, seed.parse()?);
    let wins = (0..games).filter(|&game| play_game(Player::Solver, grid, mines, rule, seed, game));
    let (wins, time) = timed(|| wins.count());
    let rate = wins as f64 / games as f64;
    let margin = 1.96 * (rate * (1.0 - rate) / games as f64).sqrt();
    println!(
        "{grid}/{mines} {rule}: {wins}/{games} = {:.2} ± {:.2}%, {:.0} games a second",
        100.0 * rate,
        100.0 * margin,
        games as f64 / time.as_secs_f64()
    );
    Ok(())
}
