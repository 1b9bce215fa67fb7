//! A board's grade: a matter of definition, and never a false claim that no guess is needed.

use std::collections::BTreeMap;

use flagstone_engine::generate::{Rule, grade, uniform};
use flagstone_engine::logic::Technique;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Minefield, State};

use crate::definition::{self, TECHNIQUES};
use crate::support::{layout, shared_lines};

/// Random boards, each with its start.
pub fn games(grid: &str, mines: usize, count: u64) -> impl Iterator<Item = (Board, Cell)> + use<> {
    let grid: Grid = grid.parse().unwrap();
    (0..count).map(move |seed| {
        let rng = &mut Rng::new(seed);
        let start = rng.below(grid.cells());
        (uniform(grid, mines, start, Rule::Opening, rng), start)
    })
}

/// Whether the exact solver wins without a guess.
pub fn solver_clears(board: &Board, start: Cell) -> bool {
    let mut field = Minefield::with_board(board.clone());
    let mut safe = vec![start];
    while !safe.is_empty() {
        for &cell in &safe {
            field.apply(Action::Reveal, cell);
        }
        safe = field.position().analyse().unwrap().safe;
    }
    field.state() == State::Won
}

#[test]
fn the_grade_is_what_trying_every_sum_gives() {
    let families = [
        [("square-6x6", 8), ("square-12x3", 7)],
        [("hex-8x8", 17), ("hex-2x12", 5)],
        [("cube-4x3x3", 8), ("cube-5x3x2", 4)],
    ];
    for family in families {
        // Some grades are rare, and the definition is slow, so each has a quota.
        let mut seen = BTreeMap::new();
        for (grid, mines) in family {
            for (board, start) in games(grid, mines, 20_000) {
                let found = grade(&board, start);
                let count =
                    seen.entry(found).or_insert_with(BTreeMap::new).entry(grid).or_insert(0);
                *count += 1;
                let quota = if found.is_some() { 12 } else { 50 };
                if *count <= quota {
                    assert_eq!(found, definition::grade(&board, start), "{board} from {start}");
                }
            }
        }
        // Hex boards hardly ever need a chain.
        let (first_grid, _) = family[0];
        let lacking = usize::from(first_grid.starts_with("hex"));
        assert!(seen.len() + lacking > TECHNIQUES.len(), "only {seen:?}");
    }
}

#[test]
fn the_exact_solver_clears_every_graded_board() {
    for (grid, mines) in [("square-16x16", 50), ("hex-16x18", 56), ("cube-4x4x4", 14)] {
        let mut graded = 0;
        for (board, start) in games(grid, mines, 200) {
            if grade(&board, start).is_some() {
                assert!(solver_clears(&board, start), "{board}");
                graded += 1;
            }
        }
        assert!(graded > 20, "{grid}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_public_boards_are_graded_exactly_when_they_need_no_guess() {
    for line in shared_lines("boards.jsonl") {
        let shape = line["grid"].as_str().unwrap().parse().ok();
        let board = Board::from_text(line["board"].as_str().unwrap(), shape).unwrap();
        let graded = grade(&board, line["start"].as_u64().unwrap() as Cell).is_some();
        assert_eq!(line["no_guess"], graded, "{line}");
    }
}

/// The search goes in reading order, so turning the board turns the order of looking.
#[test]
fn the_grade_does_not_depend_on_the_order_of_looking() {
    for (grid, mines) in [("square-30x16", 95), ("hex-30x18", 105), ("cube-6x6x6", 40)] {
        for (board, start) in games(grid, mines, 400) {
            let turn = |cell: Cell| board.grid().cells() - 1 - cell;
            let turned = Board::from_mines(board.grid(), board.mines().map(turn));
            assert_eq!(grade(&board, start), grade(&turned, turn(start)), "{board} from {start}");
        }
    }
}

#[test]
fn well_known_patterns_have_their_grades() {
    assert_eq!(grade(&layout("... ... ..*"), 0), Some(Technique::OneNumber));
    assert_eq!(grade(&layout("..... ..... .*.*."), 0), Some(Technique::TwoNumbers));
    assert_eq!(grade(&layout("..*."), 0), Some(Technique::MineCount));
    assert_eq!(grade(&layout("..* ..."), 0), None);
    assert_eq!(grade(&layout("*.."), 0), None);
}
