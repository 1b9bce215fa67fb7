//! Generates no-guess boards from random starts and prints figures as JSON, for
//! `benches/generate.py`.
//!
//! Usage: `no_guess GRID MINES BOARDS [--print]`, as in `no_guess square-30x16 99 1000`.
//! With `--print` it prints the boards instead, one JSON object a line.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::atomic::AtomicBool;

use flagstone_engine::generate::{Spare, grade, no_guess, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::Grid;
use serde_json::json;

/// This thread's CPU time. Linux brings the figure up to date when the thread yields.
fn cpu_ms() -> Result<f64, Box<dyn Error>> {
    std::thread::yield_now();
    let text = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(text.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e6)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [grid, mines, boards, options @ ..] = &arguments[..] else {
        return Err("usage: no_guess GRID MINES BOARDS [--print]".into());
    };
    let (grid, mines, boards): (Grid, usize, u64) =
        (grid.parse()?, mines.parse()?, boards.parse()?);
    let print = options.iter().any(|option| option == "--print");

    let (mut times, mut outcomes) = (Vec::new(), BTreeMap::<String, usize>::new());
    let (mut made, mut bbbv, mut random_bbbv, mut random_passed) = (0, 0, 0, 0);
    for seed in 0..boards {
        let mut rng = Rng::new(seed);
        let start = rng.below(grid.cells());
        let before = cpu_ms()?;
        let result = no_guess(grid, mines, start, &mut rng, &AtomicBool::new(false));
        times.push(cpu_ms()? - before);
        let outcome = match result {
            Ok(layout) => {
                if print {
                    let (shape, board) = (grid.shape(), layout.to_text());
                    println!("{}", json!({"grid": shape, "board": board, "start": start}));
                }
                (made, bbbv) = (made + 1, bbbv + layout.bbbv());
                grade(&layout, start).ok_or("a board needs a guess")?.to_string()
            }
            Err(error) => format!("{error:?}"),
        };
        *outcomes.entry(outcome).or_default() += 1;
        let random = uniform(grid, mines, start, Spare::Opening, &mut rng);
        random_bbbv += random.bbbv();
        random_passed += usize::from(grade(&random, start).is_some());
    }
    if print || times.is_empty() {
        return Ok(());
    }
    times.sort_by(f64::total_cmp);
    let mean = |total: f64, count: usize| (total / count.max(1) as f64 * 1e3).round() / 1e3;
    let figures = json!({
        "failed": times.len() - made,
        "mean_ms": mean(times.iter().sum(), times.len()),
        "p99_ms": mean(times[times.len() * 99 / 100], 1),
        "max_ms": mean(times[times.len() - 1], 1),
        "bbbv": mean(bbbv as f64, made),
        "random_bbbv": mean(random_bbbv as f64, times.len()),
        "random_passed": mean(random_passed as f64, times.len()),
        "outcomes": outcomes,
    });
    println!("{figures}");
    Ok(())
}
