//! Where the solver loses, and what its guesses gain: `rollouts GRID MINES RULE GAMES SEED [FILE]`.
//!
//! The file gets what `trainer/fit.py` needs, as little-endian `f32`: for each rival guess, its
//! place among those of its position, then the figures that `row` names.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};

use flagstone_engine::rules::Grid;
use flagstone_engine::solver::rollout::trials;

#[derive(Default)]
struct Tally {
    guesses: f64,
    risk: f64,
    gain: f64,
    squares: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, rule, games, seed, file @ ..] = &arguments[..] else {
        return Err("usage: rollouts GRID MINES RULE GAMES SEED [FILE]".into());
    };
    let (grid, games): (Grid, u32) = (grid.parse()?, games.parse()?);
    let mut file = file.first().map(File::create).transpose()?.map(BufWriter::new);
    let mut tallies = BTreeMap::<_, Tally>::new();
    for game in 0..games {
        for trial in trials(grid, mines.parse()?, rule.parse()?, seed.parse()?, game.into()) {
            let share = trial.unknown as f64 / grid.cells() as f64;
            let third = ["late", "middle", "early"][((share * 3.0) as usize).min(2)];
            let (tally, gain) =
                (tallies.entry((trial.method, third)).or_default(), trial.value - trial.safest);
            tally.guesses += 1.0;
            tally.risk += trial.risk;
            tally.gain += gain;
            tally.squares += gain * gain;
            let Some(file) = &mut file else { continue };
            for (place, (rival, value)) in trial.rivals.iter().enumerate() {
                let row = [place as f64, *value, trial.prospect, share, rival.score];
                for &figure in row.iter().chain(&rival.signs) {
                    file.write_all(&(figure as f32).to_le_bytes())?;
                }
            }
        }
    }
    println!("In 100 games:   guesses  games lost  won over the safest cell");
    for ((method, third), Tally { guesses, risk, gain, squares }) in tallies {
        let [guesses, risk, gain, margin] =
            [guesses, risk, gain, 1.96 * squares.sqrt()].map(|sum| 100.0 * sum / f64::from(games));
        println!("{method:9} {third:6} {guesses:6.1} {risk:11.2} {gain:+9.2} ± {margin:.2}");
    }
    Ok(file.map_or(Ok(()), |mut file| file.flush())?)
}
