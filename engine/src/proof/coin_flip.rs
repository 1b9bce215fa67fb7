//! The proof that a guess can never be avoided.

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use crate::rules::{Cell, Position, Shape};
use crate::solver::Tracker;

/// A 50/50 that nothing can ever decide: either one side is all mines or the other is. Every cell
/// that could ever show a number touches as many of one as of the other, and the mine count is the
/// same for both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CoinFlip {
    /// Its shape: a pair, a box or a chain.
    pub pattern: Pattern,
    /// The cells of each side, ascending. The side of the cell that was asked about is first.
    pub sides: [Vec<Cell>; 2],
    /// The proven mines that touch it, or that a number beside it counts.
    pub mines: Vec<Cell>,
}

impl CoinFlip {
    /// The 50/50 that a cell is part of.
    pub fn at(position: &Position, cell: Cell) -> Option<Self> {
        Self::among(position, [cell])
    }

    /// The 50/50 of the first of these cells that is in one.
    pub fn among(position: &Position, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut tracker = Tracker::of(position).ok()?;
        cells.into_iter().find_map(|cell| Self::tracked(&mut tracker, position, cell))
    }

    /// [`Self::at`] for a caller whose `tracker` has followed the game up to this position.
    pub fn tracked(tracker: &mut Tracker, position: &Position, cell: Cell) -> Option<Self> {
        let grid = position.grid();
        if cell >= grid.cells() {
            return None;
        }
        let sides = tracker.coin_flip(cell)?;
        let cells = sides.concat();
        let is_block = cells.iter().all(|&a| cells.iter().all(|&b| grid.distance(a, b) <= 1));
        let pattern = match cells.len() {
            2 => Pattern::CoinPair,
            4 if is_block && grid.shape() == Shape::Square => Pattern::CoinBox,
            _ => Pattern::CoinChain,
        };
        let mut mines: Vec<Cell> = cells.iter().flat_map(|&cell| grid.neighbours(cell)).collect();
        let numbers = mines.iter().filter(|&&cell| position[cell].is_open());
        let counted: Vec<Cell> = numbers.flat_map(|&number| grid.neighbours(number)).collect();
        mines.extend(counted);
        mines.retain(|&cell| tracker.knows_mine(cell));
        mines.sort_unstable();
        mines.dedup();
        Some(Self { pattern, sides, mines })
    }
}
