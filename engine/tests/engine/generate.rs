//! Laying mines: safe, uniform and repeatable.

use std::collections::HashMap;

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Grid, Shape};
use proptest::prelude::*;

use crate::support::{grids, seeded};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_first_click_opens_wherever_the_mines_allow(
        grid in grids(8),
        mines in 0..64usize,
        start in 0..64usize,
        seed: u64,
    ) {
        let mines = mines % grid.cells();
        let start = start % grid.cells();
        let board = uniform(grid, mines, start, Rule::Opening, &mut Rng::new(seed));
        prop_assert_eq!(board.mine_count(), mines);
        prop_assert!(!board.is_mine(start));
        let room = grid.cells() - 1 - grid.neighbours(start).len();
        prop_assert_eq!(board.mines_around(start) == 0, mines <= room);
    }
}

#[test]
fn every_allowed_board_is_equally_likely() {
    let grid = Grid::new(Shape::Square, 4, 3, 1).unwrap();
    let mut seen = HashMap::<_, f64>::new();
    for seed in 0..56_000 {
        let board = uniform(grid, 3, 0, Rule::Opening, &mut Rng::new(seed));
        *seen.entry(board.bitmap()).or_default() += 1.0;
    }
    // 3 mines in 8 cells make 56 boards; χ² with 55 degrees of freedom passes 93.2 once in 1000.
    assert_eq!(seen.len(), 56);
    let chi: f64 = seen.values().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi < 93.2, "χ² = {chi}");
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let grid = Grid::new(Shape::Square, 9, 9, 1).unwrap();
    let board =
        |seed, start| uniform(grid, 10, start, Rule::Opening, &mut Rng::new(seed)).to_compact();
    assert_eq!(
        [board(1, 40), board(u64::MAX, 0)],
        ["square-9x9:AAABCEAAAgAROgA=", "square-9x9:AgIAhACAxSAAAAA="]
    );
}
