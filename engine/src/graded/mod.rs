//! Boards that need no guess, and are as hard as asked.
//!
//! Whole boards are drawn first, since one that passes is as likely as any other. Then one is
//! repaired until it is no harder than asked, and its mines are moved until it is no easier.
//! Where hard spots are too rare for that to be quick, a known pocket is planted in a corner.
//!
//! Frozen: seeds depend on every step, and on the order in which the prover finds its sums.

mod pocket;
mod rating;

use std::collections::BTreeSet;

use self::pocket::CornerPocket;
use self::rating::EVIL_SPOTS;
pub use self::rating::{Rating, hardest_step};
use crate::Error;
use crate::generate::{BoardSpec, NoGuessError, Rule, allowed, must_stop, no_guess};
use crate::logic::{Prover, Technique};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// The cells of all the whole boards that are drawn first.
const DRAWN_CELLS: usize = 80_000;
/// The cells of all the boards that the first climb tries.
const CLIMBED_CELLS: usize = 80_000;
/// The cells of all the boards that a pocket is planted in between two climbs.
const PLANTED_CELLS: usize = 300_000;
/// The cells of all the boards that are tried to disguise a planted pocket.
const DISGUISED_CELLS: usize = 40_000;
/// The fewest pockets that are planted between two climbs, however large the board is.
const MIN_PLANTINGS: usize = 8;
/// The work of making a board, for each cell, in the prover's units.
const BUILD_COST: usize = 2;
/// The work allowed for each cell. A small grid has so few boards that more would only delay a
/// refusal.
const FUEL_PER_CELL: i64 = 1_000_000;

impl Board {
    /// A board that needs no guess from a first click on `start`, and has exactly this difficulty.
    ///
    /// ```
    /// use flagstone_engine::{Board, Grid, Logic};
    ///
    /// let board = Board::graded(Grid::square(16, 16)?, 40, 0, Logic::Hard, 7)?;
    /// assert_eq!(board.difficulty(0)?, Some(Logic::Hard));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoCell`], [`Error::Mines`], or after some seconds' work [`Error::TooDense`] or
    /// [`Error::Difficulty`].
    pub fn graded(
        grid: Grid,
        mines: usize,
        start: Cell,
        difficulty: Logic,
        seed: u64,
    ) -> Result<Self, Error> {
        grid.check_mines(mines)?;
        grid.check_cell(start)?;
        Ok(graded(grid, mines, start, difficulty, &mut Rng::new(seed))?)
    }

    /// How hard it is from a first click on `start`. `None` if it needs a guess, or if it is hard
    /// to one player and evil to another, which [`Rating`] explains.
    ///
    /// # Errors
    /// [`Error::NoCell`], or [`Error::Mine`] if `start` is a mine.
    pub fn difficulty(&self, start: Cell) -> Result<Option<Logic>, Error> {
        self.grid().check_cell(start)?;
        if self.is_mine(start) {
            return Err(Error::Mine(start));
        }
        Ok(Rating::of(self, start).and_then(Rating::logic))
    }
}

/// [`Board::graded`] from a stream of random numbers, and without its checks.
///
/// # Errors
/// If a fixed amount of work finds no such board. The error names a difficulty that was found.
///
/// # Panics
/// If `start` is not on the grid.
pub fn graded(
    grid: Grid,
    mines: usize,
    start: Cell,
    asked: Logic,
    rng: &mut Rng,
) -> Result<Board, NoGuessError> {
    let spec = BoardSpec { grid, mines, start };
    let mut prover = spec.prover();
    let excess_fuel = prover.fuel() - FUEL_PER_CELL * grid.cells() as i64;
    prover.spend(excess_fuel.max(0) as usize);
    let places = allowed(grid, mines, start, Rule::Opening);
    let mut search = GradedSearch { spec, asked, prover, rng, places, seen: BTreeSet::new() };
    if mines < grid.cells()
        && let Some(board) = search.run()
    {
        return Ok(board);
    }
    let distance = |&seen: &Logic| (seen as usize).abs_diff(asked as usize);
    if let Some(nearest) = search.seen.into_iter().min_by_key(distance) {
        return Err(NoGuessError::Logic { asked, instead: Some(nearest) });
    }
    let board = no_guess(grid, mines, start, rng)?;
    match Rating::of(&board, start).and_then(Rating::logic) {
        Some(logic) if logic == asked => Ok(board),
        instead => Err(NoGuessError::Logic { asked, instead }),
    }
}

/// A board that is no harder than asked.
#[derive(Clone)]
struct RatedBoard {
    board: Board,
    rating: Rating,
}

struct GradedSearch<'a> {
    spec: BoardSpec,
    asked: Logic,
    prover: Prover,
    rng: &'a mut Rng,
    /// The cells that may hold a mine.
    places: Vec<u32>,
    /// The difficulties that have turned up.
    seen: BTreeSet<Logic>,
}

impl GradedSearch<'_> {
    fn run(&mut self) -> Option<Board> {
        let mut best: Option<RatedBoard> = None;
        for _ in 0..self.boards(DRAWN_CELLS) {
            let board = self.spec.draw(self.rng);
            let Some(drawn) = self.rate(board) else { continue };
            if self.is_wanted(&drawn) {
                return Some(drawn.board);
            }
            if best.as_ref().is_none_or(|best| drawn.rating > best.rating) {
                best = Some(drawn);
            }
        }
        let pockets = pocket::known(self.spec, self.asked);
        let mut tries = self.boards(CLIMBED_CELLS);
        while !must_stop(&self.prover) {
            let Some(base) = best.take().or_else(|| self.repaired()) else { continue };
            if let Some(board) = self.climb(base.clone(), tries) {
                return Some(board);
            }
            if let Some(board) = self.plant(base.board, &pockets) {
                return Some(board);
            }
            tries = tries.saturating_mul(4);
        }
        None
    }

    fn is_wanted(&self, rated: &RatedBoard) -> bool {
        rated.rating.logic() == Some(self.asked)
    }

    /// How many boards have so many cells in all. A cube's cell is the work of four.
    fn boards(&self, cells: usize) -> usize {
        let weight = if self.spec.grid.is_layered() { 4 } else { 1 };
        cells / self.spec.grid.cells() / weight
    }

    /// Rates a board. `None` if it is harder than asked, or the fuel has run out.
    fn rate(&mut self, board: Board) -> Option<RatedBoard> {
        self.prover.spend(BUILD_COST * board.grid().cells());
        let max_spots = match self.asked {
            Logic::Easy | Logic::Medium => 0,
            Logic::Hard => EVIL_SPOTS - 1,
            Logic::Evil => EVIL_SPOTS,
        };
        let rating = Rating::within(&board, self.spec.start, max_spots, &mut self.prover)?;
        if must_stop(&self.prover) {
            return None;
        }
        if let Some(logic) = rating.logic() {
            self.seen.insert(logic);
        }
        if self.asked == Logic::Easy && rating.needs_pairs {
            return None;
        }
        Some(RatedBoard { board, rating })
    }

    /// Draws a board, and repairs it until it is no harder than asked.
    fn repaired(&mut self) -> Option<RatedBoard> {
        let hardest = match self.asked {
            Logic::Easy => Technique::OneNumber,
            Logic::Medium | Logic::Hard => Technique::TwoNumbers,
            Logic::Evil => Technique::Chain,
        };
        let hard_spots = if self.asked == Logic::Hard { EVIL_SPOTS - 1 } else { 0 };
        self.prover.allow(hardest);
        let drawn = self.spec.draw(self.rng);
        let board = self.spec.repair(&drawn, hard_spots, &mut self.prover, self.rng)?;
        self.rate(board)
    }

    /// Tries pockets in a board's corners until one gives it the difficulty.
    fn plant(&mut self, mut base: Board, pockets: &[CornerPocket]) -> Option<Board> {
        for turn in 1..=self.boards(PLANTED_CELLS).max(MIN_PLANTINGS) {
            if pockets.is_empty() || must_stop(&self.prover) {
                break;
            }
            // What lies around a corner may spoil every pocket.
            if turn % (2 * MIN_PLANTINGS) == 0 {
                base = self.repaired()?.board;
            }
            let pocket = &pockets[self.rng.below(pockets.len())];
            if let Some(board) = pocket.plant(&base, &self.places, self.rng)
                && let Some(planted) = self.rate(board)
                && self.is_wanted(&planted)
            {
                return Some(self.disguise(planted.board));
            }
        }
        None
    }

    /// Moves one mine at a time, and keeps each move that makes the board no easier.
    fn climb(&mut self, mut current: RatedBoard, mut tries: usize) -> Option<Board> {
        while !self.is_wanted(&current) {
            if tries == 0 || must_stop(&self.prover) {
                return None;
            }
            tries -= 1;
            if let Some(moved) = self.move_mine(&current.board)
                && moved.rating >= current.rating
            {
                current = moved;
            }
        }
        Some(current.board)
    }

    /// Moves the mines that can be moved, so that a pocket is not known by sight.
    fn disguise(&mut self, mut board: Board) -> Board {
        for _ in 0..self.boards(DISGUISED_CELLS) {
            if let Some(moved) = self.move_mine(&board)
                && self.is_wanted(&moved)
            {
                board = moved.board;
            }
        }
        board
    }

    /// Moves a random mine to a random cell. `None` if that has one, or as for [`Self::rate`].
    fn move_mine(&mut self, board: &Board) -> Option<RatedBoard> {
        self.prover.spend(board.grid().cells());
        if board.mine_count() == 0 {
            return None;
        }
        let target = self.places[self.rng.below(self.places.len())] as Cell;
        if board.is_mine(target) {
            return None;
        }
        let mut mines: Vec<Cell> = board.mines().collect();
        let index = self.rng.below(mines.len());
        mines[index] = target;
        self.rate(Board::from_mines(board.grid(), mines))
    }
}
