//! The time that the fewest clicks take, and how they compare with ZiNi.
//!
//! `clicks GRID MINES BOARDS`, on uniformly random boards.

use cpu_time::ThreadTime;
use flagstone_engine::clicks::{fewest, zini};
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Grid;

fn main() {
    let [grid, mines, boards] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return eprintln!("usage: clicks GRID MINES BOARDS");
    };
    let (grid, boards): (Grid, u64) = (grid.parse().unwrap(), boards.parse().unwrap());
    let (mut times, mut proven, mut sums) = (Vec::new(), 0, [0; 3]);
    for seed in 0..boards {
        let layout = uniform(grid, mines.parse().unwrap(), 0, Rule::Classic, &mut Rng::new(seed));
        let began = ThreadTime::now();
        let solution = fewest(&layout);
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        proven += u64::from(solution.proven);
        let counts = [layout.bbbv(), zini(&layout), solution.clicks.len()];
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    times.sort_by(f64::total_cmp);
    let [median, p99, most] =
        [0.5, 0.99, 1.0].map(|at| times[((times.len() - 1) as f64 * at) as usize]);
    let [bbbv, zini, fewest] = sums.map(|sum| sum as f64 / boards as f64);
    println!(
        "{grid}/{mines}: {proven} of {boards} proven; ms: median {median:.2}, 99% {p99:.1}, most {most:.1}; \
         means: 3BV {bbbv:.1}, ZiNi {zini:.1}, fewest {fewest:.1}"
    );
}
