//! Making boards that need no guess, and saying so where none can be made.

use flagstone_engine::generate::{NoGuessError, Rule, grade, no_guess, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Cell, Grid, Level, Luck, Setup, Shape};
use proptest::prelude::*;
use strum::VariantArray;

use crate::grades::{games, solver_clears};
use crate::support::{grids, seeded};

fn make(grid: Grid, mines: usize, start: Cell, seed: u64) -> Result<Board, NoGuessError> {
    no_guess(grid, mines, start, &mut Rng::new(seed))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_request_gets_a_fair_board_or_an_offer_that_works(
        grid in grids(8),
        mines in 0..64usize,
        start in 0..64usize,
        seed: u64,
    ) {
        let mines = mines % grid.cells();
        let start = start % grid.cells();
        match make(grid, mines, start, seed) {
            Ok(board) => {
                prop_assert_eq!(board.mine_count(), mines);
                prop_assert!(grade(&board, start).is_some() && solver_clears(&board, start));
                let opens = mines + grid.neighbours(start).len() < grid.cells();
                prop_assert_eq!(board.mines_around(start) == 0, opens);
            }
            Err(NoGuessError::TooDense { fewer }) => {
                prop_assert!(fewer < mines);
                for start in 0..grid.cells() {
                    prop_assert!(make(grid, fewer, start, seed).is_ok(), "{fewer} from {start}");
                }
            }
            Err(other) => panic!("{other}"),
        }
    }
}

/// Taking the first that passes is what makes every no-guess board equally likely.
#[test]
fn a_preset_is_the_first_whole_board_that_passes() {
    for &shape in Shape::VARIANTS {
        for &level in Level::VARIANTS {
            let setup = Setup::preset(shape, level, Luck::NoGuess);
            let grid = setup.grid();
            let mines = setup.mines();
            for seed in 0..200 {
                // Corners have the smallest openings, so the fewest boards pass from them.
                let start =
                    [0, grid.width() - 1, grid.cells() - 1, grid.centre()][seed as usize % 4];
                let rng = &mut Rng::new(seed);
                let first =
                    std::iter::repeat_with(|| uniform(grid, mines, start, Rule::Opening, rng))
                        .find(|board| grade(board, start).is_some());
                assert_eq!(make(grid, mines, start, seed).ok(), first, "{setup}, seed {seed}");
            }
        }
    }
}

#[test]
fn dense_and_large_boards_are_repaired_and_keep_their_3bv() {
    let cases = [
        ("square-30x16", 130, 100),
        ("square-30x16", 170, 200),
        ("square-100x100", 2000, 5),
        ("hex-30x18", 170, 100),
        ("cube-7x7x7", 90, 10),
    ];
    for (grid, mines, count) in cases {
        let mut made = 0;
        let mut drawn = 0;
        for (seed, (random, start)) in games(grid, mines, count).enumerate() {
            let board = make(random.grid(), mines, start, seed as u64).unwrap();
            assert_eq!((board.mine_count(), board.mines_around(start)), (mines, 0));
            assert!(grade(&board, start).is_some(), "{board} from {start}");
            made += board.bbbv();
            drawn += random.bbbv();
        }
        assert!(made.abs_diff(drawn) * 100 < drawn * 7, "{grid}/{mines}: {made} against {drawn}");
    }
}

#[test]
fn the_offer_works_on_full_and_thin_boards() {
    let cases = [
        ("square-30x16", 478),
        ("square-2x60", 31),
        ("hex-9x9", 79),
        ("cube-8x8x2", 21),
        ("cube-2x2x12", 7),
    ];
    for (grid, mines) in cases {
        let grid: Grid = grid.parse().unwrap();
        let Err(NoGuessError::TooDense { fewer }) = make(grid, mines, 0, 1) else {
            panic!("{grid} cannot hold {mines}");
        };
        for start in (0..grid.cells()).step_by(7) {
            assert!(make(grid, fewer, start, start as u64).is_ok(), "{grid}/{fewer} from {start}");
        }
    }
}

#[test]
fn a_cancelled_search_stops_after_one_draw_and_gives_no_board() {
    let grid: Grid = "square-30x16".parse().unwrap();
    for mines in [10, 170, 470] {
        let mut rng = Rng::new(1);
        let mut once = Rng::new(1);
        let token = flagstone_engine::work::CancelToken::default();
        let outcome = token.run(|| {
            token.cancel();
            no_guess(grid, mines, 0, &mut rng)
        });
        assert_eq!(outcome, None);
        uniform(grid, mines, 0, Rule::Opening, &mut once);
        assert_eq!(rng.fraction(), once.fraction());
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    // The first is drawn whole, and the others are repaired.
    let cases = [
        ("square-30x16", 99),
        ("square-30x16", 170),
        ("square-16x16", 160),
        ("hex-30x18", 190),
        ("cube-6x6x6", 80),
        ("square-200x200", 9000),
    ];
    let sums = cases.map(|(grid, mines)| {
        let boards = (0..3).map(|seed| make(grid.parse().unwrap(), mines, 40, seed).unwrap());
        crc32fast::hash(&boards.flat_map(|board| board.bitmap()).collect::<Vec<u8>>())
    });
    assert_eq!(sums, [781631955, 1846976743, 2485453461, 354971848, 3892038872, 1347695544]);
}
