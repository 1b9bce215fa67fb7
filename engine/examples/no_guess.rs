//! Measures no-guess boards and hints in CPU time, and prints the figures as JSON.
//!
//! - `no_guess generate square-30x16 99 1000`: that many boards, from random starts.
//! - `no_guess generate square-30x16 99 1000 evil`: the same at one difficulty.
//! - `no_guess hints square-1000x1000 200000`: the next step at three stages of a game.
//! - `no_guess bbbv`: the mean 3BV of the boards on standard input, one a line in their compact
//!   form, for `benches/generate.py`.

mod support;

use std::collections::BTreeMap;
use std::error::Error;

use flagstone_engine::generate::{NoGuessError, Rule, grade, no_guess, uniform};
use flagstone_engine::graded::graded;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Grid, Logic, Minefield};
use serde_json::json;
use support::timed;

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: no_guess generate GRID MINES BOARDS [LOGIC] | hints GRID MINES | bbbv";

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["generate", grid, mines, boards] => {
            generate(grid.parse()?, mines.parse()?, boards.parse()?, None)
        }
        ["generate", grid, mines, boards, logic] => {
            generate(grid.parse()?, mines.parse()?, boards.parse()?, Some(logic.parse()?))
        }
        ["hints", grid, mines] => hints(grid.parse()?, mines.parse()?),
        ["bbbv"] => mean_bbbv(),
        _ => Err(USAGE.into()),
    }
}

fn mean_bbbv() -> Fallible<()> {
    let mut bbbv = Vec::new();
    for line in std::io::stdin().lines() {
        bbbv.push(Board::from_compact(&line?)?.bbbv() as f64);
    }
    println!("{}", mean(&bbbv));
    Ok(())
}

fn generate(grid: Grid, mines: usize, boards: u64, logic: Option<Logic>) -> Fallible<()> {
    let mut times = Vec::new();
    let mut bbbv = Vec::new();
    let mut random_bbbv = Vec::new();
    let mut outcomes = BTreeMap::<String, usize>::new();
    for seed in 0..boards {
        let rng = &mut Rng::new(seed);
        let start = rng.below(grid.cells());
        let random = uniform(grid, mines, start, Rule::Opening, &mut rng.clone());
        random_bbbv.push(random.bbbv() as f64);
        let (result, time) = timed(|| match logic {
            Some(logic) => graded(grid, mines, start, logic, rng),
            None => no_guess(grid, mines, start, rng),
        });
        times.push(time.as_secs_f64() * 1e3);
        let outcome = match result {
            Ok(board) => {
                bbbv.push(board.bbbv() as f64);
                grade(&board, start).ok_or("a board needs a guess")?.to_string()
            }
            Err(NoGuessError::Logic { instead, .. }) => format!("offers {instead:?}"),
            Err(other @ NoGuessError::Bbbv { .. }) => return Err(other.into()),
            Err(NoGuessError::TooDense { fewer }) => {
                let start = rng.below(grid.cells());
                let works = no_guess(grid, fewer, start, rng).is_ok();
                format!("offers {fewer}, which {}", if works { "works" } else { "fails" })
            }
        };
        *outcomes.entry(outcome).or_default() += 1;
    }
    times.sort_by(f64::total_cmp);
    let figures = json!({
        "failed": times.len() - bbbv.len(),
        "mean_ms": mean(&times),
        "p99_ms": times.get(times.len() * 99 / 100),
        "max_ms": times.last(),
        "bbbv": mean(&bbbv),
        "random_bbbv": mean(&random_bbbv),
        "outcomes": outcomes,
    });
    println!("{figures}");
    Ok(())
}

/// There are no flags, so every hint has to prove all the mines afresh.
fn hints(grid: Grid, mines: usize) -> Fallible<()> {
    let rng = &mut Rng::new(1);
    let board = uniform(grid, mines, grid.centre(), Rule::Opening, rng);
    let mut field = Minefield::with_board(board.clone());
    let report = |stage: &str, field: &Minefield| {
        let (proof, time) = timed(|| Proof::of(field.position(), Target::Safe { near: None }));
        let ms = time.as_secs_f64() * 1e3;
        let steps = proof.map(|proof| proof.steps().len());
        println!("{}", json!({"stage": stage, "ms": ms, "steps": steps}));
    };
    field.apply(Action::Reveal, grid.centre());
    report("opening", &field);
    for cell in 0..grid.cells() {
        if !board.is_mine(cell) && rng.below(4) == 0 {
            field.apply(Action::Reveal, cell);
        }
    }
    report("scattered", &field);
    while !field.state().is_over() {
        let safe = field.position().analyse()?.safe;
        if safe.is_empty() {
            break;
        }
        for cell in safe {
            field.apply(Action::Reveal, cell);
        }
    }
    report("stuck", &field);
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
