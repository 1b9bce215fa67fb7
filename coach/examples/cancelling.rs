//! How long each kind of slow work runs on after it is cancelled, on the largest and hardest boards.

use std::thread;
use std::time::{Duration, Instant};

use flagstone_coach::hint;
use flagstone_engine::generate::{grade, no_guess};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid, Position, Start, Tile};
use flagstone_engine::solver::{analyse, redraw};
use flagstone_engine::work::CancelToken;

/// The longest wait for work that is cancelled at each of a series of moments.
fn worst_wait(work: impl Fn() + Sync) -> Duration {
    let mut worst = Duration::ZERO;
    for ms in (0..40).map(|step| 1 + step * step * 2) {
        let token = CancelToken::default();
        let (stopped, wait) = thread::scope(|scope| {
            let worker = scope.spawn(|| token.run(&work));
            thread::sleep(Duration::from_millis(ms));
            let (asked, running) = (Instant::now(), !worker.is_finished());
            token.cancel();
            worker.join().expect("the work does not panic");
            (running, asked.elapsed())
        });
        worst = worst.max(wait);
        if !stopped || ms > 700 {
            break;
        }
    }
    worst
}

fn main() {
    for name in ["square-100x100", "square-1000x1000", "hex-1000x1000", "cube-32x32x32"] {
        let grid: Grid = name.parse().expect("a grid");
        let mut waits = [Duration::ZERO; 3];
        for (density, open) in [(0.2, 0.1), (0.3, 0.35)] {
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
            let mine = layout.mines().next().expect("a mine");
            let found = [
                worst_wait(|| drop(analyse(&position))),
                worst_wait(|| drop(hint::hint(&position, Start::Anywhere, Some(grid.centre())))),
                worst_wait(|| drop(redraw(&position, mine, &layout, &mut Rng::new(1)))),
            ];
            waits = std::array::from_fn(|at| waits[at].max(found[at]));
        }
        let lay = |mines| no_guess(grid, mines, grid.centre(), &mut Rng::new(1));
        let laying = worst_wait(|| drop(lay(grid.cells() / 4)));
        let board = lay(grid.cells() / 20).expect("a thin board needs no guess");
        let grading = worst_wait(|| _ = grade(&board, grid.centre()));
        let [odds, hint, forgiving] = waits;
        println!(
            "{name:17} odds {odds:.1?}  hint {hint:.1?}  forgiving {forgiving:.1?}  no-guess {laying:.1?}  grade {grading:.1?}"
        );
    }
}
