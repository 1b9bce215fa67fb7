//! Positions to test on, and the brute force that answers the small ones.

use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Cell, Grid, Position, Tile};
use proptest::prelude::*;

use crate::support::grids;

/// A position from rows separated by spaces.
pub fn position(rows: &str, mines: usize) -> Position {
    Position::from_text(&rows.replace(' ', "\n"), None, mines).unwrap()
}

pub fn shown(layout: &Board, mut open: impl FnMut(Cell) -> bool) -> Position {
    let tile = |cell| match !layout.is_mine(cell) && open(cell) {
        true => Tile::Open(layout.mines_around(cell)),
        false => Tile::Covered,
    };
    Position::with_mines(
        layout.grid(),
        layout.mine_count(),
        (0..layout.grid().cells()).map(tile).collect(),
    )
}

/// A random layout with a share of its safe cells open, which is far harder than real play.
pub fn scattered(grid: Grid, density: f64, open: f64, seed: u64) -> (Board, Position) {
    let mut rng = Rng::new(seed);
    let layout = Board::from_mines(grid, (0..grid.cells()).filter(|_| rng.fraction() < density));
    let position = shown(&layout, |_| rng.fraction() < open);
    (layout, position)
}

/// Games on any grid that have few enough covered cells for [`fitting`].
pub fn small_games() -> impl Strategy<Value = (Board, Position)> {
    (grids(6), 0.05..0.5, 0.1..0.8, any::<u64>())
        .prop_map(|(grid, density, open, seed)| scattered(grid, density, open, seed))
        .prop_filter("too many covered cells", |(_, position)| covered(position).len() <= 16)
}

pub fn covered(position: &Position) -> Vec<Cell> {
    (0..position.grid().cells()).filter(|&cell| !position[cell].is_open()).collect()
}

pub fn fits(layout: &Board, position: &Position) -> bool {
    let agrees = |(cell, tile): (Cell, &Tile)| {
        tile.number()
            .is_none_or(|number| !layout.is_mine(cell) && layout.mines_around(cell) == number)
    };
    layout.mine_count() == position.assumed_mines()
        && position.tiles().iter().enumerate().all(agrees)
}

/// Every layout that fits, by trying them all.
pub fn fitting(position: &Position) -> Vec<Board> {
    let cells = covered(position);
    let layout = |mask: u32| {
        let mines = (0..cells.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| cells[bit]);
        Board::from_mines(position.grid(), mines)
    };
    let masks = (0..1u32 << cells.len())
        .filter(|mask| mask.count_ones() as usize == position.assumed_mines());
    masks.map(layout).filter(|layout| fits(layout, position)).collect()
}
