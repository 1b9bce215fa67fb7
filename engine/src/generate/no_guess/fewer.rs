//! A mine count to offer in place of one that is too dense.

use std::sync::atomic::AtomicBool;

use super::{FUEL, Order};
use crate::logic::Prover;
use crate::random::Rng;
use crate::rules::{Grid, Shape};

/// Larger boards take too long to try out. They are also never thin, so the measured density holds.
const LARGEST_TRIED: usize = 40_000;

/// How many boards in a row must come out for a count to be called reliable.
const TRIALS: usize = 4;

/// A count below `too_many` that works from any start.
pub(super) fn mines(grid: Grid, too_many: usize, cancel: &AtomicBool) -> usize {
    let mut mines = (too_many * 9 / 10).min(grid.cells() * easy_percent(grid) / 100);
    if grid.cells() > LARGEST_TRIED {
        return mines;
    }
    // Thin boards allow far less than the usual density, so the count is tried out. Each try
    // gets a share of what is left, which bounds them all together.
    let mut fuel = FUEL / 2;
    while mines > 0 {
        // Across a side of 2 no number tells the cells apart, so mines must come in whole rows.
        let sides = [grid.width(), grid.height(), grid.layers()];
        if grid.shape() != Shape::Hex {
            mines -= mines % (1 << sides.iter().filter(|&&side| side == 2).count());
        }
        let mut prover = Prover::new(grid, fuel / 3);
        let works = (0..TRIALS).all(|trial| {
            let start = [0, grid.centre()][trial % 2];
            let order = Order { grid, mines, start, cancel };
            order.fill(&mut prover, &mut Rng::new(trial as u64)).is_some()
        });
        if works {
            break;
        }
        fuel -= fuel / 3 - prover.fuel();
        mines = mines * 2 / 3;
    }
    mines
}

/// A density at which repair succeeds with work to spare, as measured.
fn easy_percent(grid: Grid) -> usize {
    match (grid.shape(), grid.cells()) {
        (Shape::Cube, _) => 15,
        (_, ..=2_500) => 30,
        (_, ..=LARGEST_TRIED) => 25,
        _ => 18,
    }
}
