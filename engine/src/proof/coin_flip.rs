//! The proof that a guess can never be avoided.

use super::Pattern;
use crate::rules::{Cell, Position, Shape};
use crate::solver::Tracker;

/// Either one side is all mines or the other is. Every cell that could ever show a number touches
/// as many of one as of the other, and the mine count is the same for both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoinFlip {
    pub pattern: Pattern,
    pub sides: [Vec<Cell>; 2],
    /// The proven mines that touch it. Any of them might have told the sides apart, were it safe.
    pub walls: Vec<Cell>,
}

impl CoinFlip {
    /// The 50/50 that a cell is part of.
    pub fn at(position: &Position, cell: Cell) -> Option<Self> {
        Self::among(position, [cell])
    }

    /// The 50/50 of the first of these cells that is in one.
    pub fn among(position: &Position, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let tracker = &mut Tracker::of(position).ok()?;
        cells.into_iter().find_map(|cell| Self::tracked(tracker, position, cell))
    }

    pub fn tracked(tracker: &mut Tracker, position: &Position, cell: Cell) -> Option<Self> {
        let (grid, sides) = (position.grid(), tracker.coin_flip(cell)?);
        let cells = sides.concat();
        let is_block = cells.iter().all(|&a| cells.iter().all(|&b| grid.distance(a, b) <= 1));
        let pattern = match cells.len() {
            2 => Pattern::CoinPair,
            4 if is_block && grid.shape() == Shape::Square => Pattern::CoinBox,
            _ => Pattern::CoinChain,
        };
        let around = cells.iter().flat_map(|&cell| grid.neighbours(cell));
        let mut walls: Vec<Cell> = around.filter(|&cell| tracker.knows_mine(cell)).collect();
        walls.sort_unstable();
        walls.dedup();
        Some(Self { pattern, sides, walls })
    }
}
