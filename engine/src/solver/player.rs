//! The computer players, and whole games for measuring them.

use super::analysis::{Survey, analyse};
use super::guess::{best_move, first_move, guess};
use super::knowledge::{Fact, Knowledge};
use crate::generate::{Spare, uniform};
use crate::random::Rng;
use crate::rules::{Cell, Grid, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Player {
    /// Exact analysis and the best guesses.
    #[default]
    Solver,
    /// Single-number rules, then random guesses.
    Basic,
}

impl Player {
    /// The next cell to reveal. `None` if the player sees that no cell can be safe, or that the
    /// position is impossible. On an untouched board it expects an opening, the game's own rule.
    pub fn choose(self, position: &Position, rng: &mut Rng) -> Option<Cell> {
        let mut known = Knowledge::of(position).ok()?;
        if let Some(cell) = known.cells(Fact::Safe).next() {
            return Some(cell);
        }
        let (grid, mines) = (position.grid(), position.mines());
        let untouched = known.cells(Fact::Open).next().is_none();
        match self {
            Self::Solver if untouched && mines < grid.cells() => {
                Some(first_move(grid, mines, Spare::default()))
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
pub fn play_game(
    player: Player,
    grid: Grid,
    mines: usize,
    spare: Spare,
    seed: u64,
    game: u64,
) -> bool {
    let rng = &mut Rng::stream(seed, game);
    let mut known = Knowledge::covered(grid, mines);
    let start = match player {
        Player::Solver => first_move(grid, mines, spare),
        Player::Basic => random_cell(&known, rng),
    };
    let layout = uniform(grid, mines, start, spare, rng);
    known.decide(start, false);
    let mut left = grid.cells() - mines;
    loop {
        while let Some(cell) = known.take_safe() {
            if layout.is_mine(cell) {
                return false;
            }
            known.open(cell, layout.number(cell));
            known.propagate().expect(FITS);
            left -= 1;
        }
        if left == 0 {
            return true;
        }
        match player {
            Player::Solver => think(&mut known),
            Player::Basic => known.decide(random_cell(&known, rng), false),
        }
    }
}

const FITS: &str = "the hidden layout fits";

/// Decides every cell that is certain, or else takes the best guess to be safe.
fn think(known: &mut Knowledge) {
    let survey = Survey::new(known).expect(FITS);
    if !survey.decide(known).expect(FITS) && !known.has_safe() {
        let (cell, _) = guess(known, &survey).expect("a game that is not won has a safe cell");
        known.decide(cell, false);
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
