//! How much a change would make the mines clump.
//!
//! The measure is the sum, over every cell's neighbourhood, of the square of how far its mines are
//! from the average. All of it is whole numbers, so every machine makes the same choices.

use crate::rules::{Board, Cell, Grid};

/// One mine, in the fractions that averages are kept in.
const MINE: i16 = 256;

pub(super) struct Crowding {
    grid: Grid,
    /// The mines on and around each cell, less the average for so many cells.
    above_average: Vec<i16>,
}

impl Crowding {
    pub fn of(layout: &Board) -> Self {
        let grid = layout.grid();
        let density = (layout.mine_count() * MINE as usize / grid.cells()) as i16;
        let above_average = |cell| {
            let mut average = density;
            grid.each_neighbour(cell, |_| average += density);
            (i16::from(layout.mines_around(cell)) + i16::from(layout.is_mine(cell))) * MINE
                - average
        };
        Self { grid, above_average: (0..grid.cells()).map(above_average).collect() }
    }

    /// What laying a mine on a cell, or else taking one off it, would add to the measure.
    pub fn cost(&self, cell: Cell, lay: bool) -> i32 {
        let mut cost = 0;
        let mut count = |cell: Cell| {
            let twice = 2 * i32::from(self.above_average[cell]);
            cost += i32::from(MINE) + if lay { twice } else { -twice };
        };
        count(cell);
        self.grid.each_neighbour(cell, count);
        cost
    }

    pub fn change(&mut self, cell: Cell, lay: bool) {
        let change = if lay { MINE } else { -MINE };
        self.above_average[cell] += change;
        self.grid.each_neighbour(cell, |other| self.above_average[other] += change);
    }
}
