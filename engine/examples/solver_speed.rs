//! Analyses the JSON positions on stdin, `ROUNDS` times each, for `benches/solver.py`.
//! Prints the last answers, one JSON line each.

use std::error::Error;
use std::hint::black_box;

use flagstone_engine::rules::{Position, Shape};

use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Case {
    grid: Shape,
    mines: usize,
    position: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let rounds: usize = std::env::args().nth(1).ok_or("usage: solver_speed ROUNDS")?.parse()?;
    let mut cases = Vec::new();
    for line in std::io::stdin().lines() {
        cases.push(serde_json::from_str::<Case>(&line?)?);
    }
    for round in 1..=rounds {
        for case in &cases {
            // The peer's time includes reading its input, so ours does too.
            let position = Position::from_text(&case.position, Some(case.grid), case.mines)?;
            let answer = black_box(position.analyse()?);
            if round == rounds {
                let line = json!({"exact": answer.counted, "probabilities": answer.probabilities});
                println!("{line}");
            }
        }
    }
    Ok(())
}
