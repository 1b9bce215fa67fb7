//! Boards of a chosen difficulty.

use flagstone_engine::generate::NoGuessError;
use flagstone_engine::graded::{graded, hardest_step};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Grid, Logic, Setup};
use strum::VariantArray;

use crate::definition;

fn lay(
    grid: &str,
    mines: usize,
    start: usize,
    logic: Logic,
    seed: u64,
) -> Result<Board, NoGuessError> {
    graded(grid.parse().unwrap(), mines, start, logic, &mut Rng::new(seed))
}

#[test]
fn a_board_is_just_as_hard_as_asked_by_the_definition() {
    for (grid, mines, seeds) in [
        ("square-9x9", 10, 8),
        ("square-12x7", 17, 4),
        ("hex-9x9", 12, 4),
        ("hex-12x11", 24, 2),
        ("cube-4x4x4", 4, 4),
    ] {
        let cells = grid.parse::<Grid>().unwrap().cells();
        for &logic in Logic::VARIANTS {
            if grid == "cube-4x4x4" && logic == Logic::Evil {
                continue;
            }
            for seed in 0..seeds {
                let start = seed * 29 % cells;
                let board = lay(grid, mines, start, logic, seed as u64).unwrap();
                assert_eq!((board.mine_count(), board.mines_around(start)), (mines, 0));
                assert_eq!(definition::logic(&board, start), Some(logic), "{board} from {start}");
            }
        }
    }
}

#[test]
fn a_large_sparse_board_can_be_had_at_every_difficulty() {
    for grid in ["square-100x100", "hex-61x60"] {
        for &logic in Logic::VARIANTS {
            let mines = lay(grid, 300, 1830, logic, 1).map(|board| board.mine_count());
            assert_eq!(mines, Ok(300), "{grid} {logic}");
        }
    }
}

#[test]
fn where_a_difficulty_cannot_be_had_the_one_that_is_offered_can() {
    for (grid, mines, asked) in [
        ("square-4x4", 1, Logic::Hard),
        ("cube-4x4x4", 4, Logic::Evil),
        ("square-5x5", 0, Logic::Medium),
    ] {
        let Err(NoGuessError::Logic { instead: Some(instead), .. }) = lay(grid, mines, 0, asked, 1)
        else {
            panic!("{grid}")
        };
        assert!(instead < asked && lay(grid, mines, 0, instead, 2).is_ok(), "{grid}");
    }
    assert!(matches!(
        lay("square-8x8", 61, 27, Logic::Easy, 1),
        Err(NoGuessError::TooDense { .. })
    ));
}

#[test]
fn seeds_give_the_boards_that_they_always_have() {
    let boards = [("square-30x20", 130), ("square-9x9", 10), ("hex-16x18", 48), ("cube-6x6x6", 14)];
    let checksum = |(grid, mines)| {
        let mut bitmaps = Vec::new();
        for &logic in Logic::VARIANTS {
            for seed in 0..3 {
                bitmaps.extend(lay(grid, mines, 40, logic, seed).unwrap().bitmap());
            }
        }
        crc32fast::hash(&bitmaps)
    };
    assert_eq!(boards.map(checksum), [3335091799, 626736431, 3984504453, 3582028553]);
}

#[test]
fn each_difficulty_is_a_category_of_its_own() {
    for name in [
        "square-30x20-130-no-guess-evil",
        "hex-9x9-12-no-guess-easy",
        "hex-9x9-12-no-guess",
        "cube-4x4x4-4-strict",
    ] {
        assert_eq!(name.parse::<Setup>().unwrap().to_string(), name);
    }
    assert_eq!("square-30x20-130-no-guess-evil".parse(), Ok(Setup::evil()));
    for name in ["square-9x9-10-random-hard", "square-9x9-10-no-guess-"] {
        assert!(name.parse::<Setup>().is_err(), "{name}");
    }
}

#[test]
fn the_hardest_step_of_a_board_agrees_with_its_difficulty() {
    for (logic, expected) in [(Logic::Easy, "one-number"), (Logic::Medium, "two-numbers")] {
        for seed in 1..=40 {
            let board = lay("square-9x9", 20, 40, logic, seed).unwrap();
            let hardest = hardest_step(&board, 40, Some(logic)).unwrap();
            assert_eq!(hardest.to_string(), expected, "{board}");
        }
    }
}
