//! Times the review of long games that are full of guesses, its slowest case.

#[path = "../../engine/examples/support/mod.rs"]
mod support;

use flagstone_coach::review;
use flagstone_engine::play::{Device, GameId, Input, Origin, Record, Round};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Setup, Tile};
use support::timed;

/// Wins, or makes `max_moves` moves, mostly beside an open cell. It peeks, so that games are long,
/// and so it makes far more guesses than a person survives.
fn play(setup: Setup, seed: u64, max_moves: u32) -> Record {
    let grid = setup.grid();
    let rng = &mut Rng::new(seed);
    let record = Record::new(GameId(1), setup, Origin::SEED, seed);
    let mut round = Round::new(record).expect("a new record is sound");
    round.submit(0, Input::Act(Device::Keyboard, Action::Reveal, grid.centre()));
    let board = round.record().board.clone().expect("the first reveal lays the mines");
    while !round.state().is_over() && round.moves() < max_moves {
        let cell = rng.below(grid.cells());
        let position = round.position();
        let near = position.count_around(cell, Tile::is_open) > 0;
        if position[cell] == Tile::Covered && (near || rng.below(100) == 0) {
            let action = if board.is_mine(cell) { Action::Flag } else { Action::Reveal };
            round.submit(0, Input::Act(Device::Keyboard, action, cell));
        }
    }
    round.record().clone()
}

fn main() {
    for (setup, games) in [
        ("square-30x16-99-random", 200),
        ("square-30x16-99-forgiving", 20),
        ("hex-30x16-99-random", 20),
        ("cube-7x7x7-28-random", 5),
        ("square-100x100-2000-random", 1),
        ("square-1000x1000-200000-random", 1),
        ("cube-32x32x32-3000-random", 1),
    ] {
        let mut times = Vec::new();
        let mut moves = 0;
        let mut guesses = 0;
        let mut complete = 0;
        for seed in 0..games {
            let record = play(setup.parse().expect("a setup"), seed as u64, 20_000);
            let (review, time) = timed(|| review(&record));
            let review = review.expect("the record is sound");
            times.push(time);
            moves += record.events.len();
            guesses += review.guesses();
            complete += usize::from(review.complete);
        }
        times.sort_unstable();
        println!(
            "{setup:31} {:5} moves, {:4} guesses: median {:.1?}, longest {:.1?}, \
             {complete}/{games} complete",
            moves / games,
            guesses / games,
            times[games / 2],
            times[games - 1],
        );
    }
}
