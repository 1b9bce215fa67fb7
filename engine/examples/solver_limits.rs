//! Times each call on boards with scattered open cells, the hardest kind for the work budget.

mod support;

use flagstone_engine::random::Rng;
use flagstone_engine::solver::redraw;
use flagstone_engine::{Board, Grid, Position, Tile};
use support::timed;

const GRIDS: [&str; 5] =
    ["square-100x100", "square-1000x1000", "hex-1000x1000", "cube-8x8x8", "cube-32x32x32"];

fn main() {
    for name in GRIDS {
        for (density, open) in [(0.2, 0.001), (0.2, 0.1), (0.3, 0.35), (0.2, 0.7)] {
            measure(name, density, open);
        }
    }
}

/// Times one board, with this `density` of mines and this share of its safe cells `open`.
fn measure(name: &str, density: f64, open: f64) {
    let grid: Grid = name.parse().expect("a grid");
    let mut rng = Rng::new(1);
    let mut mines = Vec::new();
    for cell in 0..grid.cells() {
        if rng.fraction() < density {
            mines.push(cell);
        }
    }
    let board = Board::from_mines(grid, mines);
    let mut tiles = vec![Tile::Covered; grid.cells()];
    for (cell, tile) in tiles.iter_mut().enumerate() {
        if !board.is_mine(cell) && rng.fraction() < open {
            *tile = Tile::Open(board.mines_around(cell));
        }
    }
    let position = Position::with_mines(grid, board.mine_count(), tiles);

    let (mut analysis, analysing) = timed(|| position.analyse().expect("the board fits"));
    // With its safe cells withheld, the solver has to look for a guess.
    analysis.safe.clear();
    let (_, guessing) = timed(|| analysis.best_move(&position));
    let mine = board.mines().find(|&cell| analysis.probabilities[cell] < 0.6);
    let (redrawn, redrawing) = timed(|| redraw(&position, mine?, &board, &mut rng));
    println!(
        "{name:16} mines {density} open {open:<5}  analyse {analysing:.1?} (exact: {})  \
         guess {guessing:.1?}  redraw {redrawing:.1?} (found: {})",
        analysis.counted,
        redrawn.is_some(),
    );
}
