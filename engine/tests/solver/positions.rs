//! Positions to test on, and the brute force that answers the small ones.

use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Cell, Grid, Position, Tile};
use proptest::prelude::*;

use crate::support::grids;

/// A position from rows separated by spaces.
pub fn position(rows: &str, mines: usize) -> Position {
    Position::from_text(&rows.replace(' ', "\n"), None, mines).unwrap()
}

/// What a player sees of a board, where the safe cells that pass a test are open.
pub fn shown(board: &Board, mut is_open: impl FnMut(Cell) -> bool) -> Position {
    let mut tiles = vec![Tile::Covered; board.grid().cells()];
    for (cell, tile) in tiles.iter_mut().enumerate() {
        if !board.is_mine(cell) && is_open(cell) {
            *tile = Tile::Open(board.mines_around(cell));
        }
    }
    Position::with_mines(board.grid(), board.mine_count(), tiles)
}

/// A random board with a share of its safe cells open, which is far harder than real play.
pub fn scattered(grid: Grid, density: f64, open: f64, seed: u64) -> (Board, Position) {
    let mut rng = Rng::new(seed);
    let mut mines = Vec::new();
    for cell in 0..grid.cells() {
        if rng.fraction() < density {
            mines.push(cell);
        }
    }
    let board = Board::from_mines(grid, mines);
    let position = shown(&board, |_| rng.fraction() < open);
    (board, position)
}

/// Games on any grid that have few enough covered cells for [`fitting`].
pub fn small_games() -> impl Strategy<Value = (Board, Position)> {
    (grids(6), 0.05..0.5, 0.1..0.8, any::<u64>())
        .prop_map(|(grid, density, open, seed)| scattered(grid, density, open, seed))
        .prop_filter("too many covered cells", |(_, position)| covered(position).len() <= 16)
}

/// The cells that are not open, ascending.
pub fn covered(position: &Position) -> Vec<Cell> {
    position.covered().collect()
}

/// Whether a board has a position's numbers and its mine count.
pub fn fits(board: &Board, position: &Position) -> bool {
    let agrees = |(cell, tile): (Cell, &Tile)| {
        tile.number()
            .is_none_or(|number| !board.is_mine(cell) && board.mines_around(cell) == number)
    };
    board.mine_count() == position.assumed_mines()
        && position.tiles().iter().enumerate().all(agrees)
}

/// Every board that fits, by trying them all.
pub fn fitting(position: &Position) -> Vec<Board> {
    let cells = covered(position);
    let mut boards = Vec::new();
    for mask in 0..1u32 << cells.len() {
        if mask.count_ones() as usize != position.assumed_mines() {
            continue;
        }
        let mines = (0..cells.len()).filter(|bit| mask >> bit & 1 == 1).map(|bit| cells[bit]);
        let board = Board::from_mines(position.grid(), mines);
        if fits(&board, position) {
            boards.push(board);
        }
    }
    boards
}
