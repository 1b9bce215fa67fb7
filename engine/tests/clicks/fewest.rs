//! The sweep against known answers, and against a search of every way to click.

use std::collections::HashSet;

use flagstone_engine::clicks::{Solution, fewest, zini};
use flagstone_engine::counters::Counter;
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Minefield, State};

use crate::support::shared_lines;

pub fn random(grid: &str, mines: usize, seed: u64) -> Board {
    uniform(grid.parse().unwrap(), mines, 0, Rule::Classic, &mut Rng::new(seed))
}

/// The fewest clicks that win from here, by trying them all under the game's own rules.
pub fn by_search(field: Minefield, board: &Board) -> usize {
    let mut fields = vec![field];
    let mut seen = HashSet::new();
    let mut clicks = 0;
    while fields.iter().all(|field| field.state() != State::Won) {
        fields = fields.iter().flat_map(|field| after_each_click(field, board)).collect();
        fields.retain(|field| {
            let tiles = field.position().tiles().iter();
            seen.insert(tiles.map(|tile| (tile.is_open(), tile.can_open())).collect::<Vec<_>>())
        });
        clicks += 1;
    }
    clicks
}

/// What each click leads to that changes something and does not lose.
fn after_each_click(field: &Minefield, board: &Board) -> Vec<Minefield> {
    let mut fields = Vec::new();
    for cell in 0..board.grid().cells() {
        let safe: &[_] = &[Action::Reveal, Action::Chord, Action::Unflag];
        for &action in if board.is_mine(cell) { &[Action::Flag] } else { safe } {
            let mut after = field.clone();
            if !after.apply(action, cell).is_empty() && after.state() != State::Lost {
                fields.push(after);
            }
        }
    }
    fields
}

/// Its length, once it has been seen to win in so many clicks.
#[track_caller]
fn played(solution: &Solution, board: &Board) -> usize {
    let round = Round::new(solution.record(GameId(1), board)).unwrap();
    assert_eq!(
        (round.state(), round.moves() as usize),
        (State::Won, solution.clicks.len()),
        "{board}"
    );
    round.clicks().total() as usize
}

#[test]
fn no_way_to_click_is_shorter() {
    for (grid, mines) in
        [("square-4x4", 2), ("square-5x3", 3), ("square-7x2", 2), ("hex-4x4", 2), ("cube-3x2x3", 1)]
    {
        for board in (0..20).map(|seed| random(grid, mines, seed)) {
            let solution = fewest(&board);
            let searched = by_search(Minefield::with_board(board.clone()), &board);
            assert_eq!((played(&solution, &board), solution.proven), (searched, true), "{board}");
        }
    }
}

#[test]
fn a_board_has_the_same_answer_whichever_way_up() {
    for seed in 0..30 {
        let board = random("square-14x12", 33, seed);
        let mines = board.mines().map(|cell| cell % 14 * 12 + 11 - cell / 14);
        let turned = Board::from_mines("square-12x14".parse().unwrap(), mines);
        let clicks = played(&fewest(&board), &board);
        assert_eq!(clicks, turned.fewest_clicks().clicks, "{board}");
        assert!(clicks <= zini(&board).min(board.bbbv()));
    }
}

#[test]
fn past_the_budget_the_answer_still_wins_but_is_not_proven() {
    for board in [random("square-32x32", 230, 1), random("square-150x150", 4000, 1)] {
        let solution = fewest(&board);
        assert!(!solution.proven && played(&solution, &board) <= zini(&board));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_known_answers_are_proven() {
    let lines = [shared_lines("clicks-square.jsonl"), shared_lines("clicks-other.jsonl")].concat();
    assert!(lines.len() > 70);
    for line in lines {
        let shape = line["grid"].as_str().map(|shape| shape.parse().unwrap());
        let board = Board::from_text(line["board"].as_str().unwrap(), shape).unwrap();
        let solution = fewest(&board);
        assert!(solution.proven && line["fewest_clicks"] == played(&solution, &board), "{line}");
    }
}

#[test]
fn a_ring_around_one_mine_takes_five_clicks() {
    let board = Board::parse("...\n.*.\n...").unwrap();
    let solution = fewest(&board);
    assert_eq!((board.bbbv(), played(&solution, &board), solution.proven), (8, 5, true));
    assert_eq!(board.fewest_clicks(), solution.par());
    let counters =
        [(Counter::Openings, Some(0.0)), (Counter::Islands, Some(1.0)), (Counter::Zini, Some(5.0))];
    assert_eq!(board.counters(), counters);
}

#[test]
fn a_board_of_no_mines_takes_one_click_and_one_of_nothing_else_takes_none() {
    let grid = "square-2x2".parse().unwrap();
    assert_eq!(Board::from_mines(grid, []).fewest_clicks().clicks, 1);
    let full = Board::from_mines(grid, 0..4);
    assert_eq!((full.fewest_clicks().clicks, zini(&full)), (0, 0));
}
