//! Probabilities and proofs.

use flagstone_engine::Error;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::rules::{Board, Cell, Position, Tile};
use flagstone_engine::solver::Analysis;
use proptest::prelude::*;

use crate::positions::{covered, fitting, position, scattered, shown, small_games};
use crate::support::{seeded, shared_lines};

fn assert_matches_brute_force(position: &Position) {
    let boards = fitting(position);
    if boards.is_empty() {
        assert_eq!(position.analyse(), Err(Error::Impossible));
        return;
    }
    let analysis = position.analyse().unwrap();
    let mined = |cell: Cell| boards.iter().filter(|board| board.is_mine(cell)).count();
    let mined_in = |count: usize| -> Vec<Cell> {
        covered(position).into_iter().filter(|&cell| mined(cell) == count).collect()
    };
    assert!(analysis.counted);
    assert_eq!(analysis.safe, mined_in(0));
    assert_eq!(analysis.mines, mined_in(boards.len()));
    for (cell, chance) in analysis.probabilities.iter().enumerate() {
        assert!((chance - mined(cell) as f64 / boards.len() as f64).abs() < 1e-12);
    }
}

fn assert_sound(analysis: &Analysis, board: &Board) {
    assert!(analysis.safe.iter().all(|&cell| !board.is_mine(cell)));
    assert!(analysis.mines.iter().all(|&cell| board.is_mine(cell)));
    assert!(analysis.probabilities.iter().all(|chance| (0.0..=1.0).contains(chance)));
    let sum: f64 = analysis.probabilities.iter().sum();
    let mines = board.mine_count() as f64;
    let tolerance = if analysis.counted { 1e-9 } else { 1e-6 };
    assert!((sum / mines - 1.0).abs() < tolerance, "{sum} {mines}");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn real_positions_match_brute_force((_, position) in small_games()) {
        assert_matches_brute_force(&position);
    }

    #[test]
    fn any_mine_count_matches_brute_force((_, position) in small_games(), mines in 0..12usize) {
        let tiles = position.tiles().to_vec();
        assert_matches_brute_force(&Position::with_mines(position.grid(), mines, tiles));
    }

    #[test]
    fn a_changed_number_matches_brute_force(
        (_, position) in small_games(),
        cell: prop::sample::Index,
        number in 0..5u8,
    ) {
        let mut tiles = position.tiles().to_vec();
        *cell.get_mut(&mut tiles) = Tile::Open(number);
        let changed = Position::with_mines(position.grid(), position.assumed_mines(), tiles);
        assert_matches_brute_force(&changed);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_public_positions_are_answered_exactly() {
    for (line, case) in shared_lines("positions.jsonl").iter().enumerate() {
        let shape = case["grid"].as_str().unwrap().parse().ok();
        let text = case["position"].as_str().unwrap();
        let mines = case["mines"].as_u64().unwrap();
        let analysis = Position::from_text(text, shape, mines as usize).unwrap().analyse().unwrap();
        let expected = case["probabilities"].as_array().unwrap();
        assert!(analysis.counted, "line {}", line + 1);
        assert_eq!(analysis.probabilities.len(), expected.len());
        for (chance, expected) in analysis.probabilities.iter().zip(expected) {
            assert!((chance - expected.as_f64().unwrap()).abs() < 1e-6, "line {}", line + 1);
        }
    }
}

#[test]
fn flags_are_not_trusted() {
    let plain = position("1## ### ###", 3);
    let mut tiles = plain.tiles().to_vec();
    tiles[1..6].copy_from_slice(&[
        Tile::Flag,
        Tile::Question,
        Tile::Flag,
        Tile::Mine,
        Tile::Exploded,
    ]);
    assert_eq!(Position::with_mines(plain.grid(), 3, tiles).analyse(), plain.analyse());
}

#[test]
fn absurd_counts_and_numbers_are_impossible() {
    let grid = "square-2x2".parse().unwrap();
    assert_eq!(Position::blank(grid, 5).analyse(), Err(Error::Impossible));
    assert_eq!(Position::blank(grid, usize::MAX).analyse(), Err(Error::Impossible));
    let tiles = vec![Tile::Open(255), Tile::Covered, Tile::Covered, Tile::Covered];
    assert_eq!(Position::with_mines(grid, 1, tiles).analyse(), Err(Error::Impossible));
}

#[test]
fn a_hundred_by_hundred_does_not_overflow() {
    for (open, seed) in [(0.02, 1), (0.1, 2), (0.6, 3)] {
        let (board, position) = scattered("square-100x100".parse().unwrap(), 0.2, open, seed);
        let analysis = position.analyse().unwrap();
        assert!(analysis.counted, "{open}");
        assert_sound(&analysis, &board);
    }
}

#[test]
fn a_long_frontier_is_exact() {
    let (board, _) = scattered("square-1000x5".parse().unwrap(), 0.3, 0.0, 1);
    let board = Board::from_mines(board.grid(), board.mines().filter(|cell| cell / 1000 != 2));
    let analysis = shown(&board, |cell| cell / 1000 == 2).analyse().unwrap();
    assert!(analysis.counted);
    assert_sound(&analysis, &board);
}

#[test]
fn the_mine_count_proves_cells_however_rare_its_layouts() {
    // With the fewest mines each pair of ones shares a mine, a case that is outnumbered by
    // more than a float can hold. One mine more, and it could be anywhere.
    let rows = ["#".repeat(1000), "#1#1#".repeat(200), "#".repeat(1000)].join(" ");
    let tight = position(&[rows.as_str(); 4].join(" "), 800).analyse().unwrap();
    let loose = position(&[rows.as_str(); 4].join(" "), 801).analyse().unwrap();
    assert!(tight.counted && loose.counted);
    assert_eq!(tight.safe.len(), 12_000 - 1600 - 2400);
    assert!(loose.safe.is_empty());
}

#[test]
fn past_the_budget_estimates_are_marked_and_proofs_hold() {
    for (grid, density, open) in [("cube-12x12x12", 0.15, 0.2), ("square-200x200", 0.25, 0.35)] {
        let (board, position) = scattered(grid.parse().unwrap(), density, open, 1);
        let analysis = position.analyse().unwrap();
        assert!(!analysis.counted && !analysis.exact && !analysis.safe.is_empty(), "{grid}");
        assert_sound(&analysis, &board);
        assert!(analysis.safe.contains(&analysis.best_move(&position).unwrap()));

        let error = |chance: &dyn Fn(Cell) -> f64| -> f64 {
            let miss = |cell: Cell| chance(cell) - f64::from(board.is_mine(cell));
            covered(&position).into_iter().map(|cell| miss(cell).powi(2)).sum()
        };
        let blind = board.mine_count() as f64 / covered(&position).len() as f64;
        assert!(error(&|cell| analysis.probabilities[cell]) < 0.85 * error(&|_| blind), "{grid}");
    }
}

#[test]
fn past_the_budget_every_cell_that_a_persons_logic_proves_safe_is_known() {
    let mut proofs = 0;
    for seed in 0..4 {
        let (board, position) = scattered("cube-7x7x7".parse().unwrap(), 0.1, 0.15, seed);
        let analysis = position.analyse().unwrap();
        for near in [None, Some(0), Some(171), Some(342)] {
            let Some(proof) = Proof::of(&position, Target::Safe { near }) else { continue };
            assert!(proof.last().safe.iter().all(|cell| analysis.safe.contains(cell)), "{seed}");
            proofs += usize::from(!analysis.counted);
        }
        assert_sound(&analysis, &board);
    }
    assert!(proofs > 0, "no position was both past the budget and provable");
}
