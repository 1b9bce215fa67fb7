//! A date's board is the same for ever, and as hard as its weekday says.

use std::collections::HashSet;

use flagstone_coach::daily::Challenge;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::rules::{Action, Minefield, Shape, State};
use flagstone_engine::share::LaidBoard;
use jiff::ToSpan;
use jiff::civil::{Date, date};

/// Lines of a date and a code. A change here breaks a promise to players: mend the code instead.
const YEAR: &str = include_str!("year.txt");

fn days(first: Date, count: usize) -> impl Iterator<Item = Challenge> {
    first.series(1.day()).take(count).map(Challenge::of)
}

#[test]
fn a_year_of_boards_and_their_codes_never_changes() {
    let mut boards = HashSet::new();
    for line in YEAR.lines() {
        let (day, code) = line.split_once(' ').unwrap();
        let puzzle = Challenge::of(day.parse().unwrap()).puzzle();
        assert_eq!(puzzle.code(), code, "{day}");
        assert_eq!(LaidBoard::find(code).unwrap(), puzzle, "{day}");
        boards.insert(serde_json::to_string(&puzzle.board).unwrap());
    }
    assert_eq!(boards.len(), 365);
}

#[test]
fn hints_alone_clear_a_board_from_its_start() {
    for challenge in days(date(2028, 2, 21), 28) {
        let LaidBoard { board, start } = challenge.puzzle();
        let mut field = Minefield::new(board.grid(), board.mine_count());
        field.lay(board);
        assert!(field.apply(Action::Reveal, start.unwrap()).len() > 1, "it begins with an opening");
        while field.state() == State::Playing {
            let proof = Proof::of(field.position(), Target::Safe { near: None })
                .expect("no guess is needed");
            for &cell in &proof.last().safe {
                field.apply(Action::Reveal, cell);
            }
        }
        assert_eq!(field.state(), State::Won, "{challenge:?}");
    }
}

#[test]
fn the_week_runs_from_easy_to_hard_on_every_grid() {
    let week: Vec<_> = days(date(2027, 1, 4), 7).collect();
    assert!(week.is_sorted_by_key(|day| day.difficulty));
    assert!(week[0].difficulty < week[6].difficulty);
    let shapes: HashSet<_> = week.iter().map(|day| day.setup.grid().shape()).collect();
    assert_eq!(shapes, [Shape::Square, Shape::Hex, Shape::Cube].into());
}
