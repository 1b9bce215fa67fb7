//! The slowest first clicks on the largest boards, in CPU time. The window makes them on its main
//! loop.

#[path = "../examples/support/mod.rs"]
mod support;

use flagstone_engine::play::{Device, GameId, Input, Options, Origin, Record, Round};
use flagstone_engine::rules::{Action, Setup};
use support::timed;

const MINES: [usize; 6] = [1, 20_000, 100_000, 500_000, 990_000, 999_999];
const SEEDS: usize = 11;

fn main() {
    for shape in ["square", "hex"] {
        for mines in MINES {
            measure(shape, mines, Options::default());
        }
        measure(shape, 20_000, Options { auto_flag: true, ..Options::default() });
    }
}

/// Prints a line about the first clicks on one kind of board.
fn measure(shape: &str, mines: usize, options: Options) {
    let setup: Setup = format!("{shape}-1000x1000-{mines}-random").parse().unwrap();
    let click = Input::Act(Device::Keyboard, Action::Reveal, setup.grid().centre());
    let mut times = Vec::new();
    let mut max_changed = 0;
    for seed in 0..SEEDS as u64 {
        let mut record = Record::new(GameId(0), setup, Origin::SEED, seed);
        record.options = options;
        let mut round = Round::new(record).unwrap();
        let (changed, time) = timed(|| round.submit(0, click));
        max_changed = max_changed.max(changed.len());
        times.push(time);
    }
    times.sort();
    println!(
        "{shape}, {mines} mines, auto-flag {}: up to {max_changed} cells, \
         median {:.1?}, worst {:.1?}",
        options.auto_flag,
        times[SEEDS / 2],
        times[SEEDS - 1]
    );
}
