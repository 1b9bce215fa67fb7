//! A mine count to offer in place of one that is too dense.

use super::{BoardSpec, FUEL};
use crate::logic::Prover;
use crate::random::Rng;
use crate::rules::{Cell, Grid, Shape};

/// Boards with more cells take too long to try out. They are also never thin, so the measured
/// density holds.
const MAX_TRIED_CELLS: usize = 40_000;

/// A trial gets far fewer repairs than a real search, which leaves the offer a margin.
const REPAIRS: usize = 2;

/// A mine count below that of a failed search, which works from any start.
pub(super) fn mines(failed: BoardSpec) -> usize {
    let grid = failed.grid;
    let mut mines = (failed.mines * 9 / 10).min(grid.cells() * easy_percent(grid) / 100);
    if grid.cells() > MAX_TRIED_CELLS {
        return mines;
    }
    // Thin boards allow far less than the usual density, so the count is tried out. Each try
    // gets a share of what is left, which bounds them all together.
    let mut fuel = FUEL / 2;
    while mines > 0 {
        // Across a side of 2 no number tells the cells apart, so mines must come in whole rows.
        let sides = [grid.width(), grid.height(), grid.layers()];
        if grid.shape() != Shape::Hex {
            let thin_sides = sides.iter().filter(|&&side| side == 2).count();
            mines -= mines % (1 << thin_sides);
        }
        let mut prover = Prover::new(grid, fuel / 3);
        let works = starts(failed).enumerate().all(|(trial, start)| {
            let spec = BoardSpec { mines, start, ..failed };
            spec.search(&mut prover, &mut Rng::new(trial as u64), REPAIRS).is_some()
        });
        if works {
            break;
        }
        fuel -= fuel / 3 - prover.fuel();
        mines = mines * 2 / 3;
    }
    mines
}

/// The starts to try: a few telling ones, and on a small board, where each cell is a case of its
/// own, all of them.
fn starts(failed: BoardSpec) -> impl Iterator<Item = Cell> + use<> {
    let cells = failed.grid.cells();
    let first = if cells <= 100 { 0 } else { cells - 1 };
    [failed.start, 0, failed.grid.centre()].into_iter().chain((first..cells).rev())
}

/// A density at which repair succeeds with work to spare, as measured.
fn easy_percent(grid: Grid) -> usize {
    match (grid.shape(), grid.cells()) {
        (Shape::Cube, _) => 15,
        (_, ..=2_500) => 30,
        (_, ..=MAX_TRIED_CELLS) => 25,
        _ => 18,
    }
}
