//! The slowest moves on the largest board. The window makes them on its main loop.

use std::time::Instant;

use flagstone_engine::play::{Device, GameId, Input, Origin, Record, Round};
use flagstone_engine::rules::{Action, Setup};

fn main() {
    for (mines, auto_flag) in
        [(1, false), (20_000, false), (20_000, true), (500_000, false), (999_999, false)]
    {
        let setup: Setup = format!("square-1000x1000-{mines}-random").parse().unwrap();
        let (mut times, mut changed) = (Vec::new(), 0);
        for seed in 0..11 {
            let mut record = Record::new(GameId(0), setup, Origin::Seed, seed);
            record.options.auto_flag = auto_flag;
            let mut round = Round::new(record).unwrap();
            let began = Instant::now();
            changed = round
                .submit(0, Input::Act(Device::Keyboard, Action::Reveal, setup.grid().centre()))
                .len();
            times.push(began.elapsed());
        }
        times.sort();
        println!(
            "{mines} mines, auto-flag {auto_flag}: {changed} cells, median {:.1?}, worst {:.1?}",
            times[5], times[10]
        );
    }
}
