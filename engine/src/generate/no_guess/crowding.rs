//! How much a change would make the mines clump.
//!
//! The measure is the sum, over every cell's neighbourhood, of the square of how far its mines are
//! from the average. All of it is whole numbers, so every machine makes the same choices.

use crate::rules::{Board, Cell, Grid};

/// One mine, in the fractions that averages are kept in.
const MINE: i16 = 256;

/// What happens to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MineChange {
    Remove,
    Add,
}

impl MineChange {
    /// What it adds to the mines of a neighbourhood.
    fn amount(self) -> i16 {
        match self {
            Self::Remove => -MINE,
            Self::Add => MINE,
        }
    }
}

pub(super) struct Crowding {
    grid: Grid,
    /// The mines on and around each cell, less the average for so many cells.
    above_average: Vec<i16>,
}

impl Crowding {
    pub fn of(board: &Board) -> Self {
        let grid = board.grid();
        let density = (board.mine_count() * MINE as usize / grid.cells()) as i16;
        let above_average = |cell| {
            let mut average = density;
            grid.each_neighbour(cell, |_| average += density);
            let mines = i16::from(board.mines_around(cell)) + i16::from(board.is_mine(cell));
            mines * MINE - average
        };
        Self { grid, above_average: (0..grid.cells()).map(above_average).collect() }
    }

    /// What a change of a cell would add to the measure.
    pub fn cost(&self, cell: Cell, change: MineChange) -> i32 {
        let sign = i32::from(change.amount().signum());
        let cost_at = |cell: Cell| i32::from(MINE) + sign * 2 * i32::from(self.above_average[cell]);
        let mut cost = cost_at(cell);
        self.grid.each_neighbour(cell, |other| cost += cost_at(other));
        cost
    }

    /// Takes account of a change that was made.
    pub fn apply(&mut self, cell: Cell, change: MineChange) {
        let amount = change.amount();
        self.above_average[cell] += amount;
        self.grid.each_neighbour(cell, |other| self.above_average[other] += amount);
    }
}
