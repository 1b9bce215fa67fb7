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
use flagstone_engine::solver::Policy;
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
            for &shape in Shape::VARIANTS {
                setups.push(Setup::preset(shape, level, Luck::Random));
            }
        }
    }
    println!(
        "| Board | 3BV | Easy | Logic | Basic | Solver | One | Two | Chain | Count | Cells read |"
    );
    println!("|---{}|", "|--:".repeat(10));
    for setup in setups {
        let grid = setup.grid();
        let mines = setup.mines();
        let mut figures = random_boards(grid, mines, boards);
        figures.extend(hinted_games(grid, mines, boards)?);
        println!("| {grid}/{mines} | {} |", figures.join(" | "));
    }
    Ok(())
}

/// Figures for random boards: the mean 3BV, the shares that one number at a time clears and that
/// logic clears, and the win rates of the basic player and the solver.
fn random_boards(grid: Grid, mines: usize, boards: u64) -> Vec<String> {
    let start = grid.centre();
    let mut bbbv = 0;
    let [mut easy, mut logic, mut basic, mut solver] = [0; 4];
    for game in 0..boards {
        let board = uniform(grid, mines, start, Rule::Opening, &mut Rng::stream(SEED, game));
        let hardest = grade(&board, start);
        let wins = |policy: Policy| policy.play(grid, mines, Rule::Opening, SEED, game).won;
        bbbv += board.bbbv();
        easy += u64::from(hardest == Some(Technique::OneNumber));
        logic += u64::from(hardest.is_some());
        basic += u64::from(wins(Policy::Basic));
        solver += u64::from(wins(Policy::Solver));
    }
    let mut figures = vec![format!("{:.0}", bbbv as f64 / boards as f64)];
    for count in [easy, logic, basic, solver] {
        figures.push(format!("{:.0}%", 100.0 * count as f64 / boards as f64));
    }
    figures
}

/// The mean steps of each technique on no-guess boards, and the cells that those steps look at.
fn hinted_games(grid: Grid, mines: usize, boards: u64) -> Result<Vec<String>, Box<dyn Error>> {
    let start = grid.centre();
    let mut steps = [0; 4];
    let mut read = 0;
    for game in 0..boards {
        let board = no_guess(grid, mines, start, &mut Rng::stream(SEED, game))?;
        follow_hints(board, start, |technique, numbers| {
            steps[technique as usize] += 1;
            read += numbers.iter().map(|&number| grid.neighbours(number).len()).sum::<usize>();
        })?;
    }
    let mut figures =
        steps.map(|count| format!("{:.1}", f64::from(count) / boards as f64)).to_vec();
    figures.push(format!("{:.0}", read as f64 / boards as f64));
    Ok(figures)
}

/// Clears a board by hints, and calls `on_step` with each step's technique and the numbers it
/// reads.
fn follow_hints(
    board: Board,
    start: Cell,
    mut on_step: impl FnMut(Technique, &[Cell]),
) -> Result<(), Box<dyn Error>> {
    let mut field = Minefield::with_board(board);
    field.apply(Action::Reveal, start);
    while field.state() == State::Playing {
        let proof = Proof::of(field.position(), Target::Safe { near: None })
            .ok_or("a no-guess board has no next step")?;
        let step = proof.first_move();
        let groups = step.earlier.iter().filter(|inference| inference.group().is_some());
        let numbers: Vec<Cell> = groups
            .chain(&step.inferences)
            .filter_map(|inference| inference.source.cell())
            .collect();
        on_step(step.kind.technique(), &numbers);
        for (action, cell) in Hint::Proof(proof).actions(field.position()) {
            field.apply(action, cell);
        }
    }
    Ok(())
}
