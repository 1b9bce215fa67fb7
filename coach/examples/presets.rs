//! Measures how hard boards are for a person, as a Markdown table for `docs/presets.md`.
//!
//! Usage: `presets BOARDS [GRID/MINES]...`, as in `presets 500 hex-9x9/12`. With no boards named,
//! it measures the presets.

use std::error::Error;

use flagstone_coach::hint::Hint;
use flagstone_engine::generate::{Rule, grade, no_guess, uniform};
use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{
    Action, Board, Cell, Grid, Level, Luck, Minefield, Setup, Shape, State,
};
use flagstone_engine::solver::{Policy, play_policy};
use strum::VariantArray;

const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let boards: u64 = arguments.next().ok_or("usage: presets BOARDS [GRID/MINES]...")?.parse()?;
    let mut setups = Vec::new();
    for argument in arguments {
        let (grid, mines) = argument.split_once('/').ok_or("a board is written as hex-9x9/12")?;
        setups.push(Setup::new(grid.parse()?, mines.parse()?, Luck::Random)?);
    }
    if setups.is_empty() {
        for &level in Level::VARIANTS {
            setups.extend(Shape::VARIANTS.iter().map(|&s| Setup::preset(s, level, Luck::Random)));
        }
    }
    println!(
        "| Board | 3BV | Easy | Logic | Basic | Solver | One | Two | Chain | Count | Cells read |"
    );
    println!("|---{}|", "|--:".repeat(10));
    for setup in setups {
        let (grid, mines) = (setup.grid(), setup.mines());
        let figures = [random_boards(grid, mines, boards), hinted_games(grid, mines, boards)?];
        println!("| {grid}/{mines} | {} |", figures.concat().join(" | "));
    }
    Ok(())
}

/// Mean 3BV; the share that one number at a time clears, and that logic does; the two win rates.
fn random_boards(grid: Grid, mines: usize, boards: u64) -> Vec<String> {
    let (mut bbbv, mut cleared) = (0, [0; 4]);
    for game in 0..boards {
        let (start, rng) = (grid.centre(), &mut Rng::stream(SEED, game));
        let layout = uniform(grid, mines, start, Rule::Opening, rng);
        let hardest = grade(&layout, start);
        let wins = |player| play_policy(player, grid, mines, Rule::Opening, SEED, game);
        let outcomes = [
            hardest == Some(Technique::OneNumber),
            hardest.is_some(),
            wins(Policy::Basic),
            wins(Policy::Solver),
        ];
        cleared.iter_mut().zip(outcomes).for_each(|(count, yes)| *count += u64::from(yes));
        bbbv += layout.bbbv();
    }
    let shares = cleared.map(|count| format!("{:.0}%", 100.0 * count as f64 / boards as f64));
    [format!("{:.0}", bbbv as f64 / boards as f64)].into_iter().chain(shares).collect()
}

/// The mean steps of each technique on no-guess boards, and the cells that those steps look at.
fn hinted_games(grid: Grid, mines: usize, boards: u64) -> Result<Vec<String>, Box<dyn Error>> {
    let (mut steps, mut read) = ([0; 4], 0);
    for game in 0..boards {
        let (start, rng) = (grid.centre(), &mut Rng::stream(SEED, game));
        let layout = no_guess(grid, mines, start, rng)?;
        follow_hints(layout, start, |technique, numbers| {
            steps[technique as usize] += 1;
            read += numbers.iter().map(|&number| grid.neighbours(number).len()).sum::<usize>();
        })?;
    }
    let steps = steps.map(|count| format!("{:.1}", f64::from(count) / boards as f64));
    Ok(steps.into_iter().chain([format!("{:.0}", read as f64 / boards as f64)]).collect())
}

fn follow_hints(
    layout: Board,
    start: Cell,
    mut note: impl FnMut(Technique, &[Cell]),
) -> Result<(), Box<dyn Error>> {
    let mut board = Minefield::with_layout(layout);
    board.apply(Action::Reveal, start);
    while board.state() == State::Playing {
        let proof = Proof::of(board.position(), Target::Safe { near: None })
            .ok_or("a no-guess board has no next step")?;
        let step = proof.first_move();
        let own =
            step.earlier.iter().filter(|reading| reading.group().is_some()).chain(&step.inferences);
        note(
            step.kind.technique(),
            &Vec::from_iter(own.filter_map(|reading| reading.source.cell())),
        );
        for (action, cell) in Hint::Proof(proof).actions(board.position()) {
            board.apply(action, cell);
        }
    }
    Ok(())
}
