//! Layouts that logic alone clears.
//!
//! Frozen: seeds depend on the number of draws and on every choice of the repair. Those choices
//! look only at what is left when all deductions are done, so the prover may be tuned freely.

mod crowding;
mod fewer;
mod repair;

use super::{Rule, uniform};
use crate::logic::{Prover, Technique};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// The work allowed for one board: about two seconds. It decides only when to give up, never
/// which board comes out.
const FUEL: i64 = 300_000_000;

/// Past this many cells a board outgrows the processor's caches, and each step takes up to three
/// times as long.
const LARGEST_CACHED: usize = 100_000;

/// How many layouts to try repairing. Small boards give up here, long before their fuel runs out.
const REPAIRS: usize = 12;

/// Why there is no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoGuessError {
    /// `fewer` is a smaller mine count that reliably works on this grid.
    #[error("no board without guessing was found with so many mines; try {fewer}")]
    TooDense { fewer: usize },
    /// A board of difficulty `instead` was found, or else one of no one difficulty.
    #[error("no board of {asked} logic was found with this size and so many mines")]
    Logic { asked: Logic, instead: Option<Logic> },
    /// Of the boards that were tried, none came nearer to the range than this.
    #[error("no board in this range of 3BV was found; the nearest had {nearest}")]
    Bbbv { nearest: usize },
}

/// The hardest technique needed to clear a layout from `start`, always using the easiest
/// available. `None` if it needs a guess.
///
/// Frozen: this is the least technique that, with those below it, clears the layout. No budget or
/// order of search comes into it.
pub fn grade(layout: &Board, start: Cell) -> Option<Technique> {
    if layout.is_mine(start) {
        return None;
    }
    let mut prover = Prover::new(layout.grid(), i64::MAX);
    prover.begin(layout, start);
    prover.clear()
}

/// Lays mines so that logic alone clears the board from a first click on `start`.
///
/// # Errors
/// If a fixed amount of work finds no such board.
pub fn no_guess(
    grid: Grid,
    mines: usize,
    start: Cell,
    rng: &mut Rng,
) -> Result<Board, NoGuessError> {
    let order = Order { grid, mines, start };
    let layout = order.fill(&mut order.prover(), rng, REPAIRS);
    layout.ok_or_else(|| NoGuessError::TooDense { fewer: fewer::mines(order) })
}

/// The board that is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub grid: Grid,
    pub mines: usize,
    pub start: Cell,
}

impl Order {
    /// With the fuel for one board.
    pub fn prover(self) -> Prover {
        Prover::new(self.grid, if self.grid.cells() > LARGEST_CACHED { FUEL / 3 } else { FUEL })
    }

    pub fn draw(self, rng: &mut Rng) -> Board {
        uniform(self.grid, self.mines, self.start, Rule::Opening, rng)
    }

    /// Changes a layout until what the prover is allowed clears it, with hard moves at up to so
    /// many of the places where that sticks.
    pub fn repair(
        self,
        drawn: &Board,
        hard_spots: usize,
        prover: &mut Prover,
        rng: &mut Rng,
    ) -> Option<Board> {
        repair::repair(self, drawn, hard_spots, prover, rng)
    }
    fn fill(self, prover: &mut Prover, rng: &mut Rng, repairs: usize) -> Option<Board> {
        if self.mines >= self.grid.cells() {
            return None;
        }

        for _ in 0..self.draws() {
            let layout = self.draw(rng);
            prover.begin(&layout, self.start);
            if prover.clear().is_some() {
                return Some(layout);
            }
            if must_stop(prover) {
                return None;
            }
        }
        for _ in 0..repairs {
            let layout = self.repair(&self.draw(rng), 0, prover, rng);
            if layout.is_some() || must_stop(prover) {
                return layout;
            }
        }
        None
    }

    /// How many whole boards to try before repairing one. Large and dense boards seldom pass.
    fn draws(self) -> usize {
        let cells = self.grid.cells();
        (if self.mines * 4 <= cells { 150_000 } else { 15_000 }) / cells
    }
}

pub(crate) fn must_stop(prover: &Prover) -> bool {
    crate::work::checkpoint();
    !prover.has_fuel()
}
