//! Redrawing the hidden board.

use flagstone_engine::random::Rng;
use flagstone_engine::solver::redraw;
use proptest::prelude::*;

use crate::positions::{covered, fits, fitting, scattered, small_games};
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_redraw_is_uniform_among_the_layouts_that_spare_the_cell(
        (current, position) in small_games(),
        cell: prop::sample::Index,
    ) {
        let cells = covered(&position);
        prop_assume!(!cells.is_empty());
        let cell = *cell.get(&cells);
        let mut boards = fitting(&position);
        boards.retain(|board| !board.is_mine(cell));
        prop_assume!(boards.len() <= 200);
        let rng = &mut Rng::new(1);
        prop_assert_eq!(redraw(&position, cell, &current, rng).is_none(), boards.is_empty());

        const EACH: f64 = 30.0;
        let mut drawn = vec![0.0; boards.len()];
        for _ in 0..boards.len() * EACH as usize {
            let board = redraw(&position, cell, &current, rng).unwrap();
            drawn[boards.iter().position(|other| *other == board).expect("it fits")] += 1.0;
        }
        let chi_square: f64 = drawn.iter().map(|count| (count - EACH).powi(2) / EACH).sum();
        let freedom = boards.len() as f64;
        prop_assert!(chi_square < freedom + 5.0 * (2.0 * freedom).sqrt() + 5.0);
    }
}

#[test]
fn large_and_uncountable_positions_are_redrawn_too() {
    for (grid, open, counted) in [("square-100x100", 0.05, true), ("cube-12x12x12", 0.1, false)] {
        let (current, position) = scattered(grid.parse().unwrap(), 0.2, open, 1);
        let analysis = position.analyse().unwrap();
        assert_eq!(analysis.counted, counted);
        let doubtful = |&cell: &usize| {
            analysis.probabilities[cell] < 0.5
                && position.count_around(cell, |tile| tile.is_open()) > 1
        };
        let cell = current.mines().find(doubtful).unwrap();
        let board = redraw(&position, cell, &current, &mut Rng::new(1)).unwrap();
        assert!(fits(&board, &position) && !board.is_mine(cell), "{grid}");
    }
}
