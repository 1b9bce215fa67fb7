//! Small boards and settings that the tests share.

use std::path::{Path, PathBuf};

use flagstone_engine::play::{Device, GameId, Input, Options, Origin, Record, Round};
use flagstone_engine::rules::{Action, Board, Cell, Grid, Luck, Setup, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Property tests are seeded, so a failure repeats.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Any grid of up to `side` cells a side; cubes stay smaller.
pub fn grids(side: usize) -> impl Strategy<Value = Grid> {
    (0..3, 1..=side, 1..=side, 1..=3usize).prop_map(|(shape, width, height, layers)| {
        match shape {
            0 => Grid::new(Shape::Square, width, height, 1),
            1 => Grid::new(Shape::Hex, width, height, 1),
            _ => Grid::new(Shape::Cube, width.div_ceil(2), height.div_ceil(2), layers),
        }
        .unwrap()
    })
}

/// A square board from rows of `*` and `.`, separated by spaces.
pub fn layout(rows: &str) -> Board {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let grid = Grid::new(Shape::Square, rows[0].len(), rows.len(), 1).unwrap();
    Board::from_mines(grid, rows.concat().match_indices('*').map(|(cell, _)| cell))
}

/// A fresh game on a board.
pub fn round_on(board: Board, options: Options) -> Round {
    let setup = Setup::new(board.grid(), board.mine_count(), Luck::Random).unwrap();
    let mut record = Record::new(GameId(1), setup, Origin::FRESH, 0);
    record.board = Some(board);
    record.options = options;
    Round::new(record).unwrap()
}

/// A public test file in `../shared`, which is not part of the project. Tests that read one are
/// marked `ignore`, and `./run test` runs them where that folder is.
pub fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(name)
}

/// The lines of a JSON Lines file in `../shared`.
pub fn shared_lines(name: &str) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(shared(name)).expect(name);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A game whose mines are still to be laid.
pub fn fresh(setup: &str, seed: u64) -> Round {
    Round::new(Record::new(GameId(1), setup.parse().unwrap(), Origin::FRESH, seed)).unwrap()
}

/// Makes a move by keyboard, and does any search that it waits for.
pub fn act(round: &mut Round, action: Action, cell: Cell) {
    round.submit(0, Input::Act(Device::Keyboard, action, cell));
    round.run_jobs(0).unwrap();
}
