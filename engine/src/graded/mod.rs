//! Layouts that need no guess, and are as hard as asked.
//!
//! Whole layouts are drawn first, since one that passes is as likely as any other. Then one is
//! repaired until it is no harder than asked, and its mines are moved until it is no easier.
//! Where hard spots are too rare for that to be quick, a known pocket is planted in a corner.
//!
//! Frozen: seeds depend on every step, and on the order in which the prover finds its sums.

mod pocket;
mod rating;

use std::collections::BTreeSet;

use self::pocket::Pocket;
use self::rating::EVIL_SPOTS;
pub use self::rating::{Rating, hardest_step};
use crate::generate::{NoGuessError, Order, Rule, allowed, must_stop, no_guess};
use crate::logic::{Prover, Technique};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Logic};

/// The cells of all the layouts that are drawn first, of those that the first climb tries, of those that
/// a pocket is planted in before the next climb, and of those that stir a planted one.
const DRAWN: usize = 80_000;
const CLIMBED: usize = 80_000;
const PLANTED: usize = 300_000;
const STIRRED: usize = 40_000;
const LEAST_PLANTED: usize = 8;
/// The work of making a layout, for each cell, in the prover's units.
const LAYING: usize = 2;
/// The work allowed for each cell. A small board has so few layouts that more would only delay a refusal.
const FUEL: i64 = 1_000_000;

/// Lays mines for a first click on `start`, so that the board has exactly this difficulty.
///
/// # Errors
/// If a fixed amount of work finds no such board.
pub fn graded(
    grid: Grid,
    mines: usize,
    start: Cell,
    asked: Logic,
    rng: &mut Rng,
) -> Result<Board, NoGuessError> {
    let order = Order { grid, mines, start };
    let mut prover = order.prover();
    prover.spend((prover.fuel() - FUEL * grid.cells() as i64).max(0) as usize);
    let places = allowed(grid, mines, start, Rule::Opening);
    let mut search = Search { order, asked, prover, rng, places, met: BTreeSet::new() };
    if let Some(layout) = (mines < grid.cells()).then(|| search.run()).flatten() {
        return Ok(layout);
    }
    let nearest = search.met.into_iter().min_by_key(|&met| (met as usize).abs_diff(asked as usize));
    if nearest.is_some() {
        return Err(NoGuessError::Logic { asked, instead: nearest });
    }
    let any = no_guess(grid, mines, start, rng)?;
    match Rating::of(&any, start).and_then(Rating::logic) {
        Some(logic) if logic == asked => Ok(any),
        instead => Err(NoGuessError::Logic { asked, instead }),
    }
}

struct Search<'a> {
    order: Order,
    asked: Logic,
    prover: Prover,
    rng: &'a mut Rng,
    /// The cells that may hold a mine.
    places: Vec<u32>,
    /// The difficulties that have turned up.
    met: BTreeSet<Logic>,
}

impl Search<'_> {
    fn run(&mut self) -> Option<Board> {
        let mut best = None;
        for _ in 0..self.boards(DRAWN) {
            let layout = self.order.draw(self.rng);
            match self.rate(&layout) {
                Some(rating) if rating.logic() == Some(self.asked) => return Some(layout),
                Some(rating) if best.as_ref().is_none_or(|&(_, high)| rating > high) => {
                    best = Some((layout, rating))
                }
                _ => {}
            }
        }
        let pockets = pocket::known(self.order, self.asked);
        let mut tries = self.boards(CLIMBED);
        while !must_stop(&self.prover) {
            let Some(base) = best.take().or_else(|| self.repaired()) else { continue };
            let found = self.climb(base.clone(), tries).or_else(|| self.plant(base.0, &pockets));
            tries = tries.saturating_mul(4);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// How many boards have so many cells. One of a cube is the work of four.
    fn boards(&self, cells: usize) -> usize {
        cells / self.order.grid.cells() / if self.order.grid.is_layered() { 4 } else { 1 }
    }

    /// `None` if it is harder than asked.
    fn rate(&mut self, layout: &Board) -> Option<Rating> {
        self.prover.spend(LAYING * layout.grid().cells());
        let limit = match self.asked {
            Logic::Easy | Logic::Medium => 0,
            Logic::Hard => EVIL_SPOTS - 1,
            Logic::Evil => EVIL_SPOTS,
        };
        let rating = Rating::within(layout, self.order.start, limit, &mut self.prover);
        let rating = rating.filter(|_| !must_stop(&self.prover))?;
        self.met.extend(rating.logic());
        (self.asked > Logic::Easy || !rating.needs_pairs).then_some(rating)
    }

    fn repaired(&mut self) -> Option<(Board, Rating)> {
        let (ceiling, hard_spots) = match self.asked {
            Logic::Easy => (Technique::OneNumber, 0),
            Logic::Medium => (Technique::TwoNumbers, 0),
            Logic::Hard => (Technique::TwoNumbers, EVIL_SPOTS - 1),
            Logic::Evil => (Technique::Chain, 0),
        };
        self.prover.allow(ceiling);
        let drawn = self.order.draw(self.rng);
        let layout = self.order.repair(&drawn, hard_spots, &mut self.prover, self.rng)?;
        self.rate(&layout).map(|rating| (layout, rating))
    }

    fn plant(&mut self, mut base: Board, pockets: &[Pocket]) -> Option<Board> {
        for turn in 1..=self.boards(PLANTED).max(LEAST_PLANTED) {
            if pockets.is_empty() || must_stop(&self.prover) {
                break;
            }
            // What lies around a corner may spoil every pocket.
            if turn % (2 * LEAST_PLANTED) == 0 {
                base = self.repaired()?.0;
            }
            let pocket = &pockets[self.rng.below(pockets.len())];
            let planted = pocket.plant(&base, &self.places, self.rng);
            if planted.as_ref().and_then(|it| self.rate(it)?.logic()) == Some(self.asked) {
                return planted.map(|planted| self.stir(planted));
            }
        }
        None
    }

    /// Moves one mine at a time, and keeps each move that makes the board no easier.
    fn climb(
        &mut self,
        (mut layout, mut rating): (Board, Rating),
        mut tries: usize,
    ) -> Option<Board> {
        while rating.logic() != Some(self.asked) {
            tries = tries.checked_sub(1).filter(|_| !must_stop(&self.prover))?;
            if let Some(higher) = self.move_mine(&layout).filter(|moved| moved.1 >= rating) {
                (layout, rating) = higher;
            }
        }
        Some(layout)
    }

    /// Moves the mines that can be moved, so that a pocket is not known by sight.
    fn stir(&mut self, layout: Board) -> Board {
        (0..self.boards(STIRRED)).fold(layout, |layout, _| {
            self.move_mine(&layout)
                .filter(|moved| moved.1.logic() == Some(self.asked))
                .map_or(layout, |moved| moved.0)
        })
    }

    fn move_mine(&mut self, layout: &Board) -> Option<(Board, Rating)> {
        let mut mined: Vec<Cell> = layout.mines().collect();
        self.prover.spend(layout.grid().cells());
        let to =
            (!mined.is_empty()).then(|| self.places[self.rng.below(self.places.len())] as Cell);
        mined[self.rng.below(layout.mine_count().max(1))] = to.filter(|&to| !layout.is_mine(to))?;
        let moved = Board::from_mines(layout.grid(), mined);
        self.rate(&moved).map(|rating| (moved, rating))
    }
}
