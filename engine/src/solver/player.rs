//! The computer players, and whole games for measuring them.

use super::analysis::{Survey, analyse};
use super::guess::{Method, best_move, first_move, guess};
use super::knowledge::{Fact, Knowledge};
use crate::generate::{Rule, uniform};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Policy {
    /// Exact analysis and the best guesses.
    #[default]
    Solver,
    /// Single-number rules, then random guesses.
    Basic,
}

impl Policy {
    /// The next cell to reveal. `None` if the player sees that no cell can be safe, or that the
    /// position is impossible. The `rule` is that of the first click.
    pub fn choose(self, position: &Position, rule: Rule, rng: &mut Rng) -> Option<Cell> {
        let mut known = Knowledge::of(position).ok()?;
        if let Some(cell) = known.cells(Fact::Safe).next() {
            return Some(cell);
        }
        let (grid, mines) = (position.grid(), position.assumed_mines());
        let untouched = known.cells(Fact::Open).next().is_none();
        match self {
            Self::Solver if untouched && mines < grid.cells() => {
                Some(first_move(grid, mines, rule))
            }
            Self::Solver => best_move(position, &analyse(position).ok()?),
            Self::Basic => {
                let clues = known.clues();
                (clues.mines < clues.unknown).then(|| random_cell(&known, rng))
            }
        }
    }
}

/// Plays game number `game` of a seeded series, and tells whether it was won.
/// The player picks the first cell and never sees the layout.
///
/// # Panics
/// If the mines leave no cell free.
pub fn play_policy(
    player: Policy,
    grid: Grid,
    mines: usize,
    spare: Rule,
    seed: u64,
    game: u64,
) -> bool {
    if player == Policy::Solver {
        return play_with_luck(grid, mines, spare, seed, game).won;
    }
    let rng = &mut Rng::stream(seed, game);
    let mut known = Knowledge::covered(grid, mines);
    let mut cell = random_cell(&known, rng);
    let layout = uniform(grid, mines, cell, spare, rng);

    while !layout.is_mine(cell) {
        known.decide(cell, false);
        open_safe(&mut known, &layout);
        if known.is_cleared() {
            return true;
        }
        cell = random_cell(&known, rng);
    }
    false
}

/// How a game of the solver's ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub won: bool,
    /// What its guesses gained by turning out better than their odds. Its mean is exactly 0, so
    /// wins less luck measure the same rate as wins, with less noise.
    pub luck: f64,
}

/// [`play_game`] for the solver.
pub fn play_with_luck(grid: Grid, mines: usize, spare: Rule, seed: u64, game: u64) -> Played {
    let (layout, mut cell) = deal(grid, mines, spare, seed, game);
    let (mut known, mut luck) = (Knowledge::covered(grid, mines), 0.0);
    while !layout.is_mine(cell) {
        let Some(survey) = advance(&mut known, &layout, cell) else {
            return Played { won: true, luck };
        };
        let method;
        (cell, method) = guess(&known, &survey).expect(FITS);
        let risk = survey.odds.of(cell);
        let stake = match method {
            Method::EndGame(wins) => wins / (1.0 - risk),
            _ => prospect(&known),
        };
        // The odds must be exact, or luck would have a mean of its own.
        if survey.exact {
            luck += stake * (risk - f64::from(u8::from(layout.is_mine(cell))));
        }
    }
    Played { won: false, luck }
}

pub const FITS: &str = "the hidden layout fits";

/// A game of a seeded series, and the solver's first cell in it.
pub fn deal(grid: Grid, mines: usize, spare: Rule, seed: u64, game: u64) -> (Board, Cell) {
    let start = first_move(grid, mines, spare);
    (uniform(grid, mines, start, spare, &mut Rng::stream(seed, game)), start)
}

/// A rough chance of winning Expert once a guess is survived. An error in it adds noise, but no bias.
pub fn prospect(known: &Knowledge) -> f64 {
    let share = known.cells(Fact::Unknown).count() as f64 / known.grid().cells() as f64;
    0.72 - 0.2 * share.sqrt() - 2.0 * (share - 0.93).max(0.0)
}

/// Opens a safe cell and all that follows from it, up to the next guess. `None` if that wins.
pub fn advance(known: &mut Knowledge, layout: &Board, cell: Cell) -> Option<Survey> {
    known.decide(cell, false);
    loop {
        open_safe(known, layout);
        if known.is_cleared() {
            return None;
        }
        let survey = Survey::new(known).expect(FITS);
        if !survey.decide(known).expect(FITS) && !known.has_safe() {
            return Some(survey);
        }
    }
}

/// Opens all that single numbers prove safe.
fn open_safe(known: &mut Knowledge, layout: &Board) {
    while let Some(cell) = known.take_safe() {
        known.open(cell, layout.mines_around(cell));
        known.propagate().expect(FITS);
    }
}

/// There must be an unknown cell.
fn random_cell(known: &Knowledge, rng: &mut Rng) -> Cell {
    loop {
        let cell = rng.below(known.grid().cells());
        if known.is_unknown(cell) {
            return cell;
        }
    }
}
