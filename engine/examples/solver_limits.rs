//! Times each call on boards with scattered open cells, the hardest kind for the work budget.

mod support;

use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid, Position, Tile};
use flagstone_engine::solver::{Analysis, analyse, best_move, redraw};
use support::timed;

fn main() {
    for name in
        ["square-100x100", "square-1000x1000", "hex-1000x1000", "cube-8x8x8", "cube-32x32x32"]
    {
        for (density, open) in [(0.2, 0.001), (0.2, 0.1), (0.3, 0.35), (0.2, 0.7)] {
            let grid: Grid = name.parse().expect("a grid");
            let rng = &mut Rng::new(1);
            let layout =
                Board::from_mines(grid, (0..grid.cells()).filter(|_| rng.fraction() < density));
            let tile = |cell| match !layout.is_mine(cell) && rng.fraction() < open {
                true => Tile::Open(layout.mines_around(cell)),
                false => Tile::Covered,
            };
            let position = Position::with_mines(
                grid,
                layout.mine_count(),
                (0..grid.cells()).map(tile).collect(),
            );

            let (analysis, analysing) = timed(|| analyse(&position).expect("the layout fits"));
            // With its safe cells withheld, the solver has to look for a guess.
            let stuck = Analysis { safe: Vec::new(), ..analysis };
            let (_, guessing) = timed(|| best_move(&position, &stuck));
            let mine = layout.mines().find(|&cell| stuck.probabilities[cell] < 0.6);
            let (found, redrawing) = timed(|| redraw(&position, mine?, &layout, rng));
            println!(
                "{name:16} mines {density} open {open:<5}  analyse {analysing:.1?} (exact: {})  \
                 guess {guessing:.1?}  redraw {redrawing:.1?} (found: {})",
                stuck.counted,
                found.is_some(),
            );
        }
    }
}
