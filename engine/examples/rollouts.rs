//! Where the solver loses, and what its guesses gain: `rollouts GRID MINES RULE GAMES SEED [FILE]`.
//!
//! The file gets what `trainer/fit.py` needs, as little-endian `f32`: for each rival guess, its
//! place among those of its position, then the figures that `row` names.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};

use flagstone_engine::rules::Grid;
use flagstone_engine::solver::rollout::{GuessTrial, trials};

/// Sums over the guesses of one method in one third of the game.
#[derive(Default)]
struct GuessSums {
    guesses: f64,
    risk: f64,
    /// What the guesses won over the safest cell.
    gain: f64,
    /// The squares of the gains, for the margin of error.
    squares: f64,
}

/// Writes a row for each rival of a guess, made when this `share` of the board was unknown.
fn write_rivals(file: &mut impl Write, trial: &GuessTrial, share: f64) -> std::io::Result<()> {
    for (place, (rival, value)) in trial.rivals.iter().enumerate() {
        let row = [place as f64, *value, trial.prospect, share, rival.score];
        for &figure in row.iter().chain(&rival.signs) {
            file.write_all(&(figure as f32).to_le_bytes())?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, rule, games, seed, file @ ..] = &arguments[..] else {
        return Err("usage: rollouts GRID MINES RULE GAMES SEED [FILE]".into());
    };
    let grid: Grid = grid.parse()?;
    let games: u32 = games.parse()?;
    let mut file = match file.first() {
        Some(path) => Some(BufWriter::new(File::create(path)?)),
        None => None,
    };
    let mut tallies = BTreeMap::<_, GuessSums>::new();
    for game in 0..games {
        for trial in trials(grid, mines.parse()?, rule.parse()?, seed.parse()?, game.into()) {
            let share = trial.unknown as f64 / grid.cells() as f64;
            let third = ["late", "middle", "early"][((share * 3.0) as usize).min(2)];
            let gain = trial.value - trial.safest_value;
            let tally = tallies.entry((trial.method, third)).or_default();
            tally.guesses += 1.0;
            tally.risk += trial.risk;
            tally.gain += gain;
            tally.squares += gain * gain;
            if let Some(file) = &mut file {
                write_rivals(file, &trial, share)?;
            }
        }
    }
    println!("In 100 games:   guesses  games lost  won over the safest cell");
    for ((method, third), GuessSums { guesses, risk, gain, squares }) in tallies {
        let [guesses, risk, gain, margin] =
            [guesses, risk, gain, 1.96 * squares.sqrt()].map(|sum| 100.0 * sum / f64::from(games));
        println!("{method:9} {third:6} {guesses:6.1} {risk:11.2} {gain:+9.2} ± {margin:.2}");
    }
    if let Some(file) = &mut file {
        file.flush()?;
    }
    Ok(())
}
