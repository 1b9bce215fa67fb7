//! Boards that logic alone clears.
//!
//! Frozen: seeds depend on the number of draws and on every choice of the repair. Those choices
//! look only at what is left when all deductions are done, so the prover may be tuned freely.

mod crowding;
mod fewer;
mod repair;

use super::{Rule, uniform};
use crate::Error;
use crate::logic::{Prover, Technique};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// The work allowed for one board: about two seconds. It decides only when to give up, never
/// which board comes out.
const FUEL: i64 = 300_000_000;

/// Past this many cells a board outgrows the processor's caches, and each step takes up to three
/// times as long.
const MAX_CACHED_CELLS: usize = 100_000;

/// How many boards to try repairing. Small boards give up here, long before their fuel runs out.
const REPAIRS: usize = 12;

/// Why no board was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum NoGuessError {
    /// There are too many mines.
    #[error("no board without guessing was found with so many mines; try {fewer}")]
    TooDense {
        /// A smaller mine count that reliably works on this grid.
        fewer: usize,
    },
    /// Boards that need no guess were found, but none of the right difficulty.
    #[error("no board of {asked} logic was found with this size and so many mines")]
    Logic {
        /// The difficulty that was wanted.
        asked: Logic,
        /// The difficulty of a board that was found. `None` if it had no one difficulty.
        instead: Option<Logic>,
    },
    /// No board that was tried had a 3BV in the range.
    #[error("no board in this range of 3BV was found; the nearest had {nearest}")]
    Bbbv {
        /// The 3BV that came nearest to it.
        nearest: usize,
    },
}

impl From<NoGuessError> for Error {
    fn from(error: NoGuessError) -> Self {
        match error {
            NoGuessError::TooDense { fewer } => Self::TooDense { fewer },
            NoGuessError::Logic { .. } => Self::Difficulty,
            NoGuessError::Bbbv { nearest } => Self::Bbbv { nearest },
        }
    }
}

impl Board {
    /// A board that logic alone clears from a first click on `start`. It is the board of
    /// `flagstone generate --no-guess --seed`.
    ///
    /// ```
    /// use flagstone_engine::{Board, Grid};
    ///
    /// let board = Board::no_guess(Grid::hex(9, 9)?, 12, 40, 1)?;
    /// assert!(board.needs_no_guess(40)?);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoCell`], [`Error::Mines`], or after some seconds' work [`Error::TooDense`].
    pub fn no_guess(grid: Grid, mines: usize, start: Cell, seed: u64) -> Result<Self, Error> {
        grid.check_mines(mines)?;
        grid.check_cell(start)?;
        Ok(no_guess(grid, mines, start, &mut Rng::new(seed))?)
    }

    /// Whether logic alone clears it from a first click on a cell.
    ///
    /// # Errors
    /// [`Error::NoCell`].
    pub fn needs_no_guess(&self, start: Cell) -> Result<bool, Error> {
        self.grid().check_cell(start)?;
        Ok(grade(self, start).is_some())
    }
}

/// The hardest technique needed to clear a board from `start`, always using the easiest
/// available. `None` if it needs a guess, or `start` is no safe cell.
///
/// Frozen: this is the lowest technique that, with those below it, clears the board. No budget or
/// order of search comes into it.
pub fn grade(board: &Board, start: Cell) -> Option<Technique> {
    board.number(start)?;
    let mut prover = Prover::new(board.grid(), i64::MAX);
    prover.begin(board, start);
    prover.clear()
}

/// [`Board::no_guess`] from a stream of random numbers, and without its checks.
///
/// # Errors
/// If a fixed amount of work finds no such board.
///
/// # Panics
/// If `start` is not on the grid.
pub fn no_guess(
    grid: Grid,
    mines: usize,
    start: Cell,
    rng: &mut Rng,
) -> Result<Board, NoGuessError> {
    let spec = BoardSpec { grid, mines, start };
    match spec.search(&mut spec.prover(), rng, REPAIRS) {
        Some(board) => Ok(board),
        None => Err(NoGuessError::TooDense { fewer: fewer::mines(spec) }),
    }
}

/// The board that is wanted.
#[derive(Clone, Copy)]
pub(crate) struct BoardSpec {
    pub grid: Grid,
    pub mines: usize,
    /// The cell of the first click.
    pub start: Cell,
}

impl BoardSpec {
    /// A prover with the fuel for one board.
    pub fn prover(self) -> Prover {
        let fuel = if self.grid.cells() > MAX_CACHED_CELLS { FUEL / 3 } else { FUEL };
        Prover::new(self.grid, fuel)
    }

    /// A random board with an opening at the start.
    pub fn draw(self, rng: &mut Rng) -> Board {
        uniform(self.grid, self.mines, self.start, Rule::Opening, rng)
    }

    /// Changes a board until the techniques that the prover is allowed clear it. At up to
    /// `hard_spots` of the places where they get stuck, harder moves are made instead of a change.
    pub fn repair(
        self,
        drawn: &Board,
        hard_spots: usize,
        prover: &mut Prover,
        rng: &mut Rng,
    ) -> Option<Board> {
        repair::repair(self, drawn, hard_spots, prover, rng)
    }

    /// Tries whole random boards, and then repairs up to `repairs` more.
    fn search(self, prover: &mut Prover, rng: &mut Rng, repairs: usize) -> Option<Board> {
        if self.mines >= self.grid.cells() {
            return None;
        }
        for _ in 0..self.draws() {
            let board = self.draw(rng);
            prover.begin(&board, self.start);
            if prover.clear().is_some() {
                return Some(board);
            }
            if must_stop(prover) {
                return None;
            }
        }
        for _ in 0..repairs {
            let board = self.repair(&self.draw(rng), 0, prover, rng);
            if board.is_some() || must_stop(prover) {
                return board;
            }
        }
        None
    }

    /// How many whole boards to try before repairing one. Large and dense boards seldom pass.
    fn draws(self) -> usize {
        let cells = self.grid.cells();
        let total_cells = if self.mines * 4 <= cells { 150_000 } else { 15_000 };
        total_cells / cells
    }
}

/// Whether the prover's fuel is spent. It is also where cancelled work ends.
pub(crate) fn must_stop(prover: &Prover) -> bool {
    crate::work::checkpoint();
    !prover.has_fuel()
}
