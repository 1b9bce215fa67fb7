//! Games for the tests: real ones from `../shared`, and random ones played with every device.

use flagstone_engine::formats::{self, Content};
use flagstone_engine::play::{Button, Device, Input, Options, Point, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Grid, Shape};
use serde_json::Value;

use crate::support::{round_on, shared, shared_lines};

/// A real file, and its line of `expected.jsonl`.
pub struct Sample {
    pub name: String,
    pub bytes: Vec<u8>,
    pub expected: Value,
}

/// The real files of `../shared/replays`.
pub fn samples() -> Vec<Sample> {
    let folder = shared("replays");
    let load = |expected: Value| {
        let name = expected["file"].as_str().unwrap().to_owned();
        Sample { bytes: std::fs::read(folder.join(&name)).unwrap(), name, expected }
    };
    shared_lines("replays/expected.jsonl").into_iter().map(load).collect()
}

/// Those of the real files that hold a game.
pub fn real_replays() -> impl Iterator<Item = Sample> {
    samples().into_iter().filter(|sample| !sample.name.ends_with("mbf"))
}

#[track_caller]
pub fn record(bytes: &[u8], name: &str) -> Record {
    match formats::read(bytes, name, None) {
        Ok((_, Content::Replay(record))) => record,
        other => panic!("{name}: {other:?}"),
    }
}

#[track_caller]
pub fn played(bytes: &[u8], name: &str) -> Round {
    Round::new(record(bytes, name)).unwrap()
}

/// A game of at least one click that is won, lost or left. A `tidy` player lets go of the mouse
/// between moves; any other mixes buttons, keys and pauses at will.
pub fn random_game(seed: u64, shape: Shape, tidy: bool) -> Round {
    let rng = &mut Rng::new(seed);
    let layers = if shape == Shape::Cube { 3 } else { 1 };
    let grid = Grid::new(shape, 3 + rng.below(8), 3 + rng.below(8), layers).unwrap();
    let mines: Vec<_> =
        (0..1 + grid.cells() / 8).map(|_| 1 + rng.below(grid.cells() - 1)).collect();
    let board = Board::from_mines(grid, mines);
    let mut round = round_on(board.clone(), options(rng));
    let mut now = 0;
    for _ in 0..5 + rng.below(300) {
        for input in gesture(rng, &board, tidy) {
            now += [0, 1, 30, 255, 256, 900, 70_000][rng.below(7)];
            round.submit(now, input);
        }
    }
    round.submit(now, Input::Act(Device::Keyboard, Action::Reveal, 0));
    round.set_start_time(1_700_000_000_123);
    round
}

fn options(rng: &mut Rng) -> Options {
    let [question_marks, left_chord, auto_flag, click_flags] =
        [2, 2, 5, 5].map(|odds| rng.below(odds) == 0);
    Options { question_marks, left_chord, auto_flag, click_flags, ..Options::default() }
}

fn gesture(rng: &mut Rng, board: &Board, tidy: bool) -> Vec<Input> {
    use Button::{Left, Middle, Right, ShiftLeft};
    use Input::{Act, Press, Release};
    let cell = rng.below(board.grid().cells());
    let at = match rng.below(12) {
        0 => Point(-30, 250),
        _ => Point::within(board.grid(), cell, rng.fraction(), rng.fraction()),
    };
    let device = [Device::Keyboard, Device::Touch][rng.below(2)];
    let button = [Left, ShiftLeft, Middle, Right][rng.below(4)];
    // The player is mostly right, so that games last.
    let flags = board.is_mine(cell) != (rng.below(25) == 0);
    match (rng.below(if tidy { 10 } else { 16 }), flags) {
        (0..=2, true) => vec![Press(Right, at), Release(Right, at)],
        (0..=2, false) => vec![Press(Left, at), Input::Move(at), Release(Left, at)],
        (3, true) => {
            let action = [Action::Flag, Action::Flag, Action::Question, Action::Unflag];
            vec![Act(device, action[rng.below(4)], cell)]
        }
        (3, false) => vec![Act(device, Action::Reveal, cell)],
        (4, _) => vec![Act(device, Action::Chord, cell)],
        (5, _) => vec![Press(Left, at), Press(Right, at), Release(Right, at), Release(Left, at)],
        (6, _) => vec![Press(Middle, at), Release(Middle, at)],
        (7, _) => vec![Press(ShiftLeft, at), Release(Left, at)],
        (8, _) => vec![Press(Left, at), Input::Pause, Input::Resume, Input::Cancel],
        (9, _) => vec![Input::Options(options(rng)), Input::Move(at)],
        (10..=12, _) => vec![Press(button, at)],
        (13 | 14, false) => vec![Release(button, at)],
        _ => vec![Input::Cancel],
    }
}
