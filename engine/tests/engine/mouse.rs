//! The mouse table of the manual, row by row.

use flagstone_engine::play::{Button, Clicks, Input, Options, Point, Round};
use flagstone_engine::rules::{State, Tile};

use crate::support::{layout, round_on};

const NO_LEFT_CHORD: Options = Options {
    question_marks: false,
    left_chord: false,
    auto_flag: false,
    minus_flags: false,
    flag_chord: false,
    click_flags: false,
};

/// Runs steps such as `lc5`: an event, as replay formats name it, and a cell or `-` for outside.
fn run(round: &mut Round, script: &str) {
    for step in script.split_whitespace() {
        let (event, cell) = step.split_at(2);
        let grid = round.setup().grid();
        let at = match cell.parse() {
            Ok(cell) => Point::within(grid, cell, 0.5, 0.5),
            Err(_) => Point::OUTSIDE,
        };
        let button = match &event[..1] {
            "l" => Button::Left,
            "s" => Button::ShiftLeft,
            "r" => Button::Right,
            _ => Button::Middle,
        };
        let input = match &event[1..] {
            "v" => Input::Move(at),
            "c" => Input::Press(button, at),
            _ => Input::Release(button, at),
        };
        round.submit(0, input);
    }
}

/// A board whose cell 6 shows a 1 for the mine in cell 0; a chord on it opens cell 1.
fn played(options: Options, script: &str) -> Round {
    let mut round = round_on(layout("*..*. ...*. ...*. ****."), options);
    run(&mut round, "lc6 lr6");
    run(&mut round, script);
    round
}

fn chorded(round: &Round) -> bool {
    round.position()[1].is_open()
}

fn clicks(left: u32, right: u32, double: u32) -> Clicks {
    Clicks { left, right, double }
}

#[test]
fn a_left_press_only_looks_pressed_and_the_look_follows_a_drag() {
    let mut round = played(NO_LEFT_CHORD, "lc1");
    assert_eq!((round.pressed(), round.moves()), (vec![1], 1));
    run(&mut round, "mv2");
    assert_eq!(round.pressed(), [2]);
    run(&mut round, "mv-");
    assert!(round.pressed().is_empty() && round.is_armed());
}

#[test]
fn a_left_release_reveals_the_cell_now_under_the_pointer() {
    let round = played(NO_LEFT_CHORD, "lc1 mv2 lr2");
    assert_eq!((round.position()[1], round.position()[2]), (Tile::Covered, Tile::Open(2)));
    assert!(round.pressed().is_empty());
}

#[test]
fn a_left_release_outside_cancels_but_counts() {
    let round = played(NO_LEFT_CHORD, "lc0 lr-");
    assert_eq!(
        (round.state(), round.moves(), round.clicks()),
        (State::Playing, 1, clicks(2, 0, 0))
    );
}

#[test]
fn a_flag_guards_against_a_left_click() {
    assert_eq!(played(NO_LEFT_CHORD, "rc0 rr0 lc0 lr0").state(), State::Playing);
}

#[test]
fn a_right_press_cycles_the_mark_without_waiting_for_the_release() {
    let marks = Options { question_marks: true, ..NO_LEFT_CHORD };
    assert_eq!(played(marks, "rc0").position()[0], Tile::Flag);
    assert_eq!(played(marks, "rc0 rr0 rc0").position()[0], Tile::Question);
    assert_eq!(played(marks, "rc0 rr0 rc0 rr0 rc0").position()[0], Tile::Covered);
    assert_eq!(played(NO_LEFT_CHORD, "rc0 rr0 rc0").position()[0], Tile::Covered);
}

#[test]
fn a_right_press_with_left_down_never_flags() {
    assert_eq!(played(NO_LEFT_CHORD, "lc1 rc1").flags(), 0);
}

#[test]
fn both_buttons_press_the_unflagged_neighbours() {
    assert_eq!(played(NO_LEFT_CHORD, "rc0 rr0 lc6 rc6").pressed(), [1, 2, 5, 7, 10, 11, 12]);
}

#[test]
fn the_first_release_chords_and_the_other_does_nothing() {
    for presses in ["lc6 rc6", "rc6 lc6"] {
        for releases in ["lr6 rr4", "rr6 lr4"] {
            let round = played(NO_LEFT_CHORD, &format!("rc0 rr0 {presses} {releases}"));
            assert!(chorded(&round));
            assert_eq!((round.position()[4], round.clicks()), (Tile::Covered, clicks(1, 1, 1)));
        }
    }
    assert!(played(NO_LEFT_CHORD, "lc6 rc6 rr6 mv4").pressed().is_empty());
}

#[test]
fn the_one_and_a_half_click_chords_on_each_left_release() {
    let mut round = played(NO_LEFT_CHORD, "rc0 mv6 lc6 lr6");
    assert!(chorded(&round));
    run(&mut round, "lc5 lr5 rr5");
    assert_eq!(round.clicks(), clicks(1, 1, 2));
}

#[test]
fn middle_and_shift_left_chord() {
    for chord in ["mc6 mr6", "sc6 lr6"] {
        let round = played(NO_LEFT_CHORD, &format!("rc0 rr0 {chord}"));
        assert!(chorded(&round));
        assert_eq!(round.clicks(), clicks(1, 1, 1));
    }
    assert_eq!(played(NO_LEFT_CHORD, "sc0 lr0").state(), State::Playing);
}

#[test]
fn left_on_a_number_chords_only_with_the_preference() {
    let round = played(Options::default(), "rc0 rr0 lc6 lr6");
    assert!(chorded(&round));
    assert_eq!(round.clicks(), clicks(1, 1, 1));
    assert!(!chorded(&played(NO_LEFT_CHORD, "rc0 rr0 lc6 lr6")));
}

#[test]
fn a_chord_needs_exactly_as_many_flags_as_the_number() {
    assert!(!chorded(&played(NO_LEFT_CHORD, "mc6 mr6")));
    assert!(!chorded(&played(NO_LEFT_CHORD, "rc0 rr0 rc2 rr2 mc6 mr6")));
    assert_eq!(played(NO_LEFT_CHORD, "rc2 rr2 mc6 mr6").position()[0], Tile::Exploded);
}

#[test]
fn a_release_with_no_press_is_ignored() {
    let round = played(NO_LEFT_CHORD, "lr0 rr0 mr6");
    assert_eq!((round.state(), round.clicks()), (State::Playing, clicks(1, 0, 0)));
}

#[test]
fn cancelling_lets_go_of_the_buttons() {
    let mut round = played(NO_LEFT_CHORD, "lc0");
    round.submit(0, Input::Cancel);
    run(&mut round, "lr0");
    assert_eq!(round.state(), State::Playing);
}
