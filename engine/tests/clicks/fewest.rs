//! The sweep against known answers, and against a search of every way to click.

use std::collections::HashSet;

use flagstone_engine::clicks::{Solution, fewest, zini};
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::play::{GameId, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Minefield, State};

use crate::support::shared_lines;

pub fn random(grid: &str, mines: usize, seed: u64) -> Board {
    uniform(grid.parse().unwrap(), mines, 0, Rule::Classic, &mut Rng::new(seed))
}

/// The fewest clicks that win from here, by trying them all under the game's own rules.
pub fn by_search(board: Minefield, layout: &Board) -> usize {
    let (mut boards, mut seen, mut clicks) = (vec![board], HashSet::new(), 0);
    while boards.iter().all(|board| board.state() != State::Won) {
        let mut next = Vec::new();
        for (board, cell) in
            boards.iter().flat_map(|it| (0..layout.grid().cells()).map(move |cell| (it, cell)))
        {
            let safe: &[_] = &[Action::Reveal, Action::Chord, Action::Unflag];
            for &action in if layout.is_mine(cell) { &[Action::Flag] } else { safe } {
                let mut after = board.clone();
                if !after.apply(action, cell).is_empty() && after.state() != State::Lost {
                    let tiles =
                        after.position().tiles().iter().map(|it| (it.is_open(), it.can_open()));
                    next.extend(seen.insert(Vec::from_iter(tiles)).then_some(after));
                }
            }
        }
        (boards, clicks) = (next, clicks + 1);
    }
    clicks
}

/// Its length, once it has been seen to win in so many clicks.
#[track_caller]
fn played(solution: &Solution, layout: &Board) -> usize {
    let round = Round::new(solution.record(GameId(1), layout)).unwrap();
    assert_eq!(
        (round.state(), round.moves() as usize),
        (State::Won, solution.clicks.len()),
        "{layout}"
    );
    round.clicks().total() as usize
}

#[test]
fn no_way_to_click_is_shorter() {
    for (grid, mines) in
        [("square-4x4", 2), ("square-5x3", 3), ("square-7x2", 2), ("hex-4x4", 2), ("cube-3x2x3", 1)]
    {
        for layout in (0..20).map(|seed| random(grid, mines, seed)) {
            let (solution, least) =
                (fewest(&layout), by_search(Minefield::with_layout(layout.clone()), &layout));
            assert_eq!((played(&solution, &layout), solution.proven), (least, true), "{layout}");
        }
    }
}

#[test]
fn a_board_has_the_same_answer_whichever_way_up() {
    for (layout, turned) in (0..30).map(|seed| random("square-14x12", 33, seed)).map(|layout| {
        let turned = layout.mines().map(|cell| cell % 14 * 12 + 11 - cell / 14);
        (layout.clone(), Board::from_mines("square-12x14".parse().unwrap(), turned))
    }) {
        let clicks = played(&fewest(&layout), &layout);
        assert_eq!(clicks, fewest(&turned).clicks.len(), "{layout}");
        assert!(clicks <= zini(&layout).min(layout.bbbv()));
    }
}

#[test]
fn past_the_budget_the_answer_still_wins_but_is_not_proven() {
    for layout in [random("square-32x32", 230, 1), random("square-150x150", 4000, 1)] {
        let solution = fewest(&layout);
        assert!(!solution.proven && played(&solution, &layout) <= zini(&layout));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_known_answers_are_proven() {
    let lines = [shared_lines("clicks-square.jsonl"), shared_lines("clicks-other.jsonl")].concat();
    assert!(lines.len() > 70);
    for line in lines {
        let shape = line["grid"].as_str().map(|shape| shape.parse().unwrap());
        let layout = Board::from_text(line["board"].as_str().unwrap(), shape).unwrap();
        let solution = fewest(&layout);
        assert!(solution.proven && line["fewest_clicks"] == played(&solution, &layout), "{line}");
    }
}
