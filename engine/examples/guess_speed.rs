//! Times the solver's guesses, and their reasons: `guess_speed square-30x16 99 GAMES`.

mod support;

use std::error::Error;

use flagstone_engine::generate::Rule;
use flagstone_engine::play::series::play_game;
use flagstone_engine::rules::Position;
use flagstone_engine::solver::{GuessReason, analyse, best_move, first_move};
use support::timed;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, games] = &arguments[..] else {
        return Err("usage: guess_speed GRID MINES GAMES".into());
    };
    let (grid, mines) = (grid.parse()?, mines.parse()?);
    let (mut guesses, mut reasons) = (Vec::new(), Vec::new());
    for game in 0..games.parse()? {
        let mut safe = vec![first_move(grid, mines, Rule::Opening)];
        let choose = |position: &Position| {
            safe.retain(|&cell| !position[cell].is_open());
            safe.pop().or_else(|| {
                let analysis = analyse(position).ok()?;
                safe.clone_from(&analysis.safe);
                safe.pop().or_else(|| {
                    let (best, time) = timed(|| best_move(position, &analysis));
                    guesses.push(time);
                    reasons.push(timed(|| GuessReason::of(position, &analysis, best?)).1);
                    best
                })
            })
        };
        play_game(choose, grid, mines, Rule::Opening, 1, game);
    }
    for (name, mut times) in [("guesses", guesses), ("reasons", reasons)] {
        times.sort();
        let [median, p99, longest] =
            [50, 99, 100].map(|part| times[(times.len() - 1) * part / 100]);
        println!(
            "{} {name}: median {median:.1?}, p99 {p99:.1?}, longest {longest:.1?}",
            times.len()
        );
    }
    Ok(())
}
