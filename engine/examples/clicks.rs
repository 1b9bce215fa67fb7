//! The time that the fewest clicks take, and how they compare with ZiNi.
//!
//! `clicks GRID MINES BOARDS`, on uniformly random boards.

use std::error::Error;

use cpu_time::ThreadTime;
use flagstone_engine::clicks::zini;
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Grid;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, boards] = args.as_slice() else {
        return Err("usage: clicks GRID MINES BOARDS".into());
    };
    let grid: Grid = grid.parse()?;
    let mines: usize = mines.parse()?;
    let boards: u64 = boards.parse()?;

    let mut times = Vec::new();
    let mut proven = 0;
    let mut bbbv_sum = 0;
    let mut zini_sum = 0;
    let mut fewest_sum = 0;
    for seed in 0..boards {
        let board = uniform(grid, mines, 0, Rule::Classic, &mut Rng::new(seed));
        let began = ThreadTime::now();
        let par = board.fewest_clicks();
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        proven += u64::from(par.proven);
        bbbv_sum += board.bbbv();
        zini_sum += zini(&board);
        fewest_sum += par.clicks;
    }

    times.sort_by(f64::total_cmp);
    let quantile = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    let mean = |sum: usize| sum as f64 / boards as f64;
    println!(
        "{grid}/{mines}: {proven} of {boards} proven; ms: median {:.2}, 99% {:.1}, most {:.1}; \
         means: 3BV {:.1}, ZiNi {:.1}, fewest {:.1}",
        quantile(0.5),
        quantile(0.99),
        quantile(1.0),
        mean(bbbv_sum),
        mean(zini_sum),
        mean(fewest_sum),
    );
    Ok(())
}
