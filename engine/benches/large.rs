//! The slowest first clicks on the largest boards, in CPU time. The window makes them on its main
//! loop.

#[path = "../examples/support/mod.rs"]
mod support;

use flagstone_engine::play::{Device, GameId, Input, Origin, Record, Round};
use flagstone_engine::rules::{Action, Setup};
use support::timed;

const MINES: [usize; 6] = [1, 20_000, 100_000, 500_000, 990_000, 999_999];

fn main() {
    for shape in ["square", "hex"] {
        for (mines, auto_flag) in
            MINES.map(|mines| (mines, false)).into_iter().chain([(20_000, true)])
        {
            let setup: Setup = format!("{shape}-1000x1000-{mines}-random").parse().unwrap();
            let click = Input::Act(Device::Keyboard, Action::Reveal, setup.grid().centre());
            let (mut times, mut changed) = (Vec::new(), 0);
            for seed in 0..11 {
                let mut record = Record::new(GameId(0), setup, Origin::SEED, seed);
                record.options.auto_flag = auto_flag;
                let mut round = Round::new(record).unwrap();
                let (cells, time) = timed(|| round.submit(0, click));
                changed = changed.max(cells.len());
                times.push(time);
            }
            times.sort();
            println!(
                "{shape}, {mines} mines, auto-flag {auto_flag}: up to {changed} cells, \
                 median {:.1?}, worst {:.1?}",
                times[5], times[10]
            );
        }
    }
}
