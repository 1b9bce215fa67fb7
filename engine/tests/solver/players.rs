//! Choosing moves and playing games.

use std::collections::{BTreeMap, HashSet};

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Minefield, Position, State};
use flagstone_engine::solver::{
    Edge, GuessReason, Played, Policy, analyse, best_move, first_move, play_policy, play_with_luck,
    worths,
};
use proptest::prelude::*;

use crate::positions::{covered, fitting, position, shown, small_games};
use crate::support::{grids, seeded};

fn best(position: &Position) -> Option<Cell> {
    best_move(position, &analyse(position).unwrap())
}

/// The layouts that perfect play wins after opening `cell`, by trying every line of play.
fn wins_after(cell: Cell, layouts: &[&Board], cells: &[Cell]) -> usize {
    let mut by_number: BTreeMap<u8, Vec<&Board>> = BTreeMap::new();
    for layout in layouts.iter().filter(|layout| !layout.is_mine(cell)) {
        by_number.entry(layout.mines_around(cell)).or_default().push(layout);
    }
    let rest: Vec<Cell> = cells.iter().copied().filter(|&other| other != cell).collect();
    by_number.values().map(|layouts| most_wins(layouts, &rest)).sum()
}

fn most_wins(layouts: &[&Board], cells: &[Cell]) -> usize {
    if layouts.len() == 1 {
        return 1;
    }
    cells.iter().map(|&cell| wins_after(cell, layouts, cells)).max().unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_end_game_is_played_perfectly((_, position) in small_games()) {
        let analysis = analyse(&position).unwrap();
        let mut cells = covered(&position);
        cells.retain(|cell| !analysis.mines.contains(cell));
        if analysis.safe.is_empty() && (1..=8).contains(&cells.len()) {
            let layouts = fitting(&position);
            let layouts: Vec<&Board> = layouts.iter().collect();
            let wins = wins_after(best(&position).unwrap(), &layouts, &cells);
            prop_assert_eq!(wins, most_wins(&layouts, &cells));
            if let Some(GuessReason { safest, edge: Edge::Wins(own, other), .. }) =
                GuessReason::of(&position, &analysis, best(&position).unwrap())
            {
                let counts = [own, other].map(|share| (share * layouts.len() as f64).round() as usize);
                prop_assert_eq!(counts, [wins, wins_after(safest, &layouts, &cells)]);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_board_is_played_to_an_end(grid in grids(7), share in 0.0..1.0, seed: u64) {
        let mines = (grid.cells() as f64 * share * share) as usize;
        for player in [Policy::Solver, Policy::Basic] {
            for spare in [Rule::Classic, Rule::Opening] {
                let play = || play_policy(player, grid, mines, spare, seed, 0);
                prop_assert_eq!(play(), play());
            }
        }
    }
}

#[test]
fn there_is_no_move_when_only_mines_are_covered() {
    for position in [position("1#", 1), position("## ##", 4), position("00", 0)] {
        assert_eq!(best(&position), None);
        for player in [Policy::Solver, Policy::Basic] {
            assert_eq!(player.choose(&position, Rule::Opening, &mut Rng::new(1)), None);
        }
    }
}

#[test]
fn an_unavoidable_coin_flip_is_taken_before_safer_guesses() {
    // Mines wall in the two cells at the top left; beyond a wall of mines the board is untouched.
    let grid = "square-30x5".parse().unwrap();
    let mines = [0, 60, 61, 4, 34, 64, 94, 124].into_iter().chain(140..150);
    let position = shown(&Board::from_mines(grid, mines), |cell| cell % 30 < 4 && cell != 30);
    let analysis = analyse(&position).unwrap();
    assert!(analysis.safe.is_empty() && analysis.probabilities[29] < 0.1);
    assert!(matches!(best(&position), Some(0 | 30)));
    let worths = worths(&position, &analysis).unwrap();
    assert_eq!(Vec::from_iter((0..150).filter(|&cell| worths[cell] < 0.0)), [0, 30]);
}

#[test]
fn a_guess_that_is_not_the_safest_has_a_reason() {
    let grid: Grid = "square-16x16".parse().unwrap();
    let mut kinds = HashSet::new();
    for game in 0..400 {
        let mut board =
            Minefield::with_layout(uniform(grid, 54, 0, Rule::Classic, &mut Rng::new(game)));
        board.apply(Action::Reveal, 0);
        while !board.state().is_over() {
            let analysis = analyse(board.position()).unwrap();
            let mut cells = analysis.safe.clone();
            if cells.is_empty() {
                let (position, odds) = (board.position(), &analysis.probabilities);
                let best = best_move(position, &analysis).unwrap();
                let lowest =
                    covered(position).into_iter().map(|cell| odds[cell]).fold(1.0, f64::min);
                let reason = GuessReason::of(position, &analysis, best);
                assert_eq!(reason.is_some(), odds[best] >= lowest + 0.001);
                assert!(reason.is_none_or(|it| (it.lowest - lowest).abs() < 1e-9));
                if let Some(Edge::Wins(own, other) | Edge::Progress(own, other)) =
                    reason.map(|it| it.edge)
                {
                    assert!(0.0 <= other && other < own && own < 1.0 + 1e-9);
                }
                kinds.extend(reason.map(|it| std::mem::discriminant(&it.edge)));
                cells.push(best);
            }
            cells.into_iter().for_each(|cell| drop(board.apply(Action::Reveal, cell)));
        }
    }
    assert_eq!(kinds.len(), 6, "every kind of reason came up");
}

#[test]
fn the_first_move_suits_the_rule() {
    let expert: Grid = "square-30x16".parse().unwrap();
    assert_eq!(first_move(expert, 99, Rule::Classic), 0);
    assert_eq!(Some(first_move(expert, 99, Rule::Opening)), expert.cell(3, 3, 0));
    assert_eq!(first_move(expert, 475, Rule::Opening), 0);
}

#[test]
fn a_measured_game_is_the_game_played_from_positions_alone() {
    for (grid, mines) in [("square-16x16", 50), ("hex-9x9", 16), ("cube-4x4x3", 9)] {
        let grid: Grid = grid.parse().unwrap();
        for game in 0..40 {
            let rng = &mut Rng::stream(1, game);
            let start =
                Policy::Solver.choose(&Position::blank(grid, mines), Rule::Opening, rng).unwrap();
            let mut board = Minefield::with_layout(uniform(grid, mines, start, Rule::Opening, rng));
            while !board.state().is_over() {
                board.apply(
                    Action::Reveal,
                    Policy::Solver.choose(board.position(), Rule::Opening, rng).unwrap(),
                );
            }
            let won = play_policy(Policy::Solver, grid, mines, Rule::Opening, 1, game);
            assert_eq!(board.state() == State::Won, won, "{grid}, game {game}");
        }
    }
}

#[test]
fn luck_averages_out_and_explains_most_of_a_result() {
    let (grid, games) = ("square-12x12".parse().unwrap(), 2000);
    let played = Vec::from_iter((0..games).map(|n| play_with_luck(grid, 30, Rule::Classic, 1, n)));
    let spread = |value: fn(&Played) -> f64| {
        let mean = played.iter().map(value).sum::<f64>() / games as f64;
        (mean, played.iter().map(|it| (value(it) - mean).powi(2)).sum::<f64>() / games as f64)
    };
    let (mean, variance) = spread(|it| it.luck);
    assert!(mean.abs() < 3.0 * (variance / games as f64).sqrt(), "{mean}");
    let (_, plain) = spread(|it| u8::from(it.won).into());
    let (_, less_luck) = spread(|it| f64::from(u8::from(it.won)) - it.luck);
    assert!(less_luck < plain / 2.0, "{less_luck} against {plain}");
}

#[test]
fn the_solver_wins_far_more_than_the_basic_player() {
    let grid = "square-30x16".parse().unwrap();
    let wins =
        |player| (0..400).filter(|&n| play_policy(player, grid, 99, Rule::Opening, 1, n)).count();
    assert!(wins(Policy::Solver) > 190);
    assert!((1..60).contains(&wins(Policy::Basic)));
}
