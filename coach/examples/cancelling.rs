//! How long slow work runs on after it is cancelled, on the largest and hardest boards.

use std::thread;
use std::time::{Duration, Instant};

use flagstone_coach::hint;
use flagstone_engine::generate::{grade, no_guess};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid, Position, Start, Tile};
use flagstone_engine::solver::redraw;
use flagstone_engine::work::CancelToken;

/// The longest wait for work that is cancelled at each of a series of moments.
fn worst_wait<T: Send>(work: impl Fn() -> T + Sync) -> Duration {
    let mut worst = Duration::ZERO;
    for ms in (0..40).map(|step| 1 + step * step * 2) {
        let token = CancelToken::default();
        let was_running = thread::scope(|scope| {
            let worker = scope.spawn(|| token.run(&work));
            thread::sleep(Duration::from_millis(ms));
            let asked = Instant::now();
            let was_running = !worker.is_finished();
            token.cancel();
            worker.join().expect("the work does not panic");
            worst = worst.max(asked.elapsed());
            was_running
        });
        if !was_running || ms > 700 {
            break;
        }
    }
    worst
}

/// A position with about this share of a board's safe cells open, scattered at random.
fn scattered(board: &Board, share: f64, rng: &mut Rng) -> Position {
    let mut tiles = vec![Tile::Covered; board.grid().cells()];
    for (cell, tile) in tiles.iter_mut().enumerate() {
        if !board.is_mine(cell) && rng.fraction() < share {
            *tile = Tile::Open(board.mines_around(cell));
        }
    }
    Position::with_mines(board.grid(), board.mine_count(), tiles)
}

fn main() {
    for name in ["square-100x100", "square-1000x1000", "hex-1000x1000", "cube-32x32x32"] {
        let grid: Grid = name.parse().expect("a grid");
        let centre = grid.centre();
        let [mut odds, mut hinting, mut forgiving] = [Duration::ZERO; 3];
        for (density, open) in [(0.2, 0.1), (0.3, 0.35)] {
            let rng = &mut Rng::new(1);
            let mut mines: Vec<usize> = Vec::new();
            for cell in 0..grid.cells() {
                if rng.fraction() < density {
                    mines.push(cell);
                }
            }
            let mine = mines[0];
            let board = Board::from_mines(grid, mines);
            let position = scattered(&board, open, rng);
            odds = odds.max(worst_wait(|| position.analyse()));
            hinting = hinting.max(worst_wait(|| hint(&position, Start::Anywhere, Some(centre))));
            forgiving =
                forgiving.max(worst_wait(|| redraw(&position, mine, &board, &mut Rng::new(1))));
        }
        let generate = |mines| no_guess(grid, mines, centre, &mut Rng::new(1));
        let generating = worst_wait(|| generate(grid.cells() / 4));
        let board = generate(grid.cells() / 20).expect("a thin board needs no guess");
        let grading = worst_wait(|| grade(&board, centre));
        println!(
            "{name:17} odds {odds:.1?}  hint {hinting:.1?}  forgiving {forgiving:.1?}  \
             no-guess {generating:.1?}  grade {grading:.1?}"
        );
    }
}
