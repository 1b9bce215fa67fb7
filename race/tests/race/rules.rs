//! What a race changes in the engine's rules.

use flagstone_coach::review::{Grade, review};
use flagstone_engine::formats::{Content, FileError, Format, write};
use flagstone_engine::generate::grade;
use flagstone_engine::play::{Aid, Button, Device, Event, Input, Point, Record, Round};
use flagstone_engine::rules::{Action, Level, Luck, Setup, Shape, State, Tile};
use flagstone_race::{Course, CourseError};
use strum::VariantArray;

use crate::support::{course, mines, reveal, solution};

#[test]
fn every_preset_begins_open_and_needs_no_guess() {
    for &shape in Shape::VARIANTS {
        for &level in Level::VARIANTS {
            let setup = Setup::preset(shape, level, Luck::Random);
            let round = Course::generate(setup, 1).unwrap().opened();
            let centre = setup.grid().centre();
            assert_eq!((round.state(), round.position()[centre]), (State::Playing, Tile::Open(0)));
            assert!(grade(round.record().board.as_ref().unwrap(), centre).is_some());
        }
    }
}

#[test]
fn a_board_that_its_opening_clears_is_refused() {
    let empty = "square-9x9-0-random".parse().unwrap();
    assert_eq!(Course::generate(empty, 1), Err(CourseError::NothingToRace));
}

#[test]
fn a_mine_is_flagged_and_freezes_for_exactly_five_seconds() {
    let mut round = course().opened();
    let mine = mines(&round)[0];
    let Event(_, next) = solution(&course(), 0)[0];
    round.run_from(0);
    assert_eq!(round.submit(1000, reveal(mine)), [mine]);
    assert_eq!(
        (round.state(), round.position()[mine], round.flags()),
        (State::Playing, Tile::Flag, 1)
    );
    assert!(round.submit(5999, next).is_empty());
    assert!(!round.submit(6000, next).is_empty());

    let again = Round::new(Record::from_json(&round.record().to_json()).unwrap()).unwrap();
    assert_eq!((again.position(), again.struck()), (round.position(), &[mine][..]));
}

#[test]
fn a_review_knows_the_mines_that_were_hit() {
    let mines = mines(&course().opened());
    let mut inputs: Vec<Input> = mines.iter().map(|&mine| reveal(mine)).collect();
    inputs.extend(solution(&course(), 0).into_iter().map(|Event(_, input)| input));
    let moves: Vec<Event> = (1..).zip(inputs).map(|(n, input)| Event(5000 * n, input)).collect();
    let graded = review(course().round(&moves).unwrap().record()).unwrap();
    let (hits, rest) = graded.moves[1..].split_at(mines.len());
    assert!(hits.iter().all(|hit| hit.grade != Grade::Proven && !hit.fatal));
    assert!(!rest.is_empty() && rest.iter().all(|judged| judged.grade == Grade::Proven));
}

#[test]
fn a_button_pressed_during_a_freeze_does_nothing_after_it() {
    let mut round = course().opened();
    let grid = round.setup().grid();
    let mines = mines(&round);
    let at = Point::within(grid, mines[1], 0.5, 0.5);
    round.replay(Event(0, reveal(mines[0])));
    round.replay(Event(4000, Input::Press(Button::Left, at)));
    assert!(round.replay(Event(5100, Input::Release(Button::Left, at))).is_empty());
}

#[test]
fn a_chord_on_a_wrong_flag_pays_for_its_mine() {
    let mut round = course().opened();
    let grid = round.setup().grid();
    let mines = mines(&round);
    let position = round.position().clone();
    let covered_and_safe = |cell: &usize| position[*cell].can_open() && !mines.contains(cell);
    let (number, wrong) = (0..grid.cells())
        .filter(|&cell| position[cell] == Tile::Open(1))
        .find_map(|cell| Some((cell, grid.neighbours(cell).into_iter().find(covered_and_safe)?)))
        .unwrap();
    round.replay(Event(0, Input::Act(Device::Keyboard, Action::Flag, wrong)));
    round.replay(Event(10, Input::Act(Device::Keyboard, Action::Chord, number)));
    assert_eq!(
        (round.struck().len(), round.frozen_for(10), round.state()),
        (1, 5000, State::Playing)
    );
}

#[test]
fn there_is_no_pause_and_no_help_and_no_move_before_the_start() {
    let mut round = course().opened();
    round.submit(0, Input::Pause);
    round.submit(0, Input::Assist(Aid::Hint));
    assert_eq!((round.is_paused(), round.record().events.len()), (false, 1));

    let mut waiting = Course::covered(course().setup());
    waiting.submit(0, reveal(0));
    assert!(waiting.state() == State::Ready && waiting.job().is_none());
}

#[test]
fn other_programs_formats_take_a_race_only_if_no_mine_was_hit() {
    let replay = |moves: &[Event]| Content::Replay(course().round(moves).unwrap().record().clone());
    let hit = [Event(5, reveal(mines(&course().opened())[0]))];
    for format in [Format::Evf, Format::Rawvf] {
        assert!(write(&replay(&solution(&course(), 9000)), format).is_ok());
        assert!(matches!(write(&replay(&hit), format), Err(FileError::Survived(_))));
    }
}
