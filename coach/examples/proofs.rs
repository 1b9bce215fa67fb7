//! Times hints and losses' proofs over whole Expert games, and counts what they are made of.

#[path = "../../engine/examples/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::time::Duration;

use flagstone_coach::hint::{Hint, hint};
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Level, Luck, Minefield, Setup, Shape, Start, State};
use flagstone_engine::solver::analyse;
use support::timed;

fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [median, p99, most] = [50, 99, 100].map(|at| times[(times.len() - 1) * at / 100]);
    format!("{:6}: median {median:.2?}, p99 {p99:.2?}, longest {most:.2?}", times.len())
}

fn main() {
    for shape in [Shape::Square, Shape::Hex, Shape::Cube] {
        let setup = Setup::preset(shape, Level::Expert, Luck::Random);
        let (mut hints, mut mines, mut kinds) =
            (Vec::new(), Vec::new(), BTreeMap::<&str, usize>::new());
        let mut answers = Vec::new();
        for seed in 0..200 {
            let (grid, rng, flags) = (setup.grid(), &mut Rng::new(seed), seed % 2 == 0);
            let layout = uniform(grid, setup.mines(), grid.centre(), Rule::Opening, rng);
            let (mut board, mut near) = (Minefield::with_layout(layout), grid.centre());
            board.apply(Action::Reveal, near);
            while board.state() == State::Playing {
                let position = board.position().clone();
                let (proven, time) = timed(|| {
                    let analysis = analyse(&position).expect("it has a layout");
                    std::hint::black_box(Proof::after(
                        &position,
                        &analysis,
                        Target::Safe { near: None },
                    ));
                    analysis.mines
                });
                answers.push(time);
                if let Some(&mine) = proven.get(rng.below(proven.len() + 1)) {
                    let (proof, time) = timed(|| Proof::of(&position, Target::Cell(mine)));
                    mines.push(time);
                    *kinds.entry("mines with no proof").or_default() +=
                        usize::from(proof.is_none());
                }
                let (hint, time) = timed(|| hint(&position, Start::Anywhere, Some(near)));
                let hint = hint.expect("a game in play has a hint");
                let (kind, actions) = match &hint {
                    Hint::Proof(proof) => {
                        hints.push(time);
                        let (last, steps) = (proof.last(), proof.steps().iter());
                        let mined = steps.flat_map(|step| &step.mines).filter(|_| flags);
                        let actions = mined
                            .map(|&cell| (Action::Flag, cell))
                            .chain(last.safe.iter().map(|&cell| (Action::Reveal, cell)));
                        let is_sum =
                            last.inferences.iter().all(|reading| reading.group().is_some());
                        (
                            if is_sum { "bare sums" } else { proof.pattern().into() },
                            actions.collect(),
                        )
                    }
                    Hint::Deep(_) => ("safe cells with no proof", hint.actions(&position)),
                    _ => ("guesses", hint.actions(&position)),
                };
                *kinds.entry(kind).or_default() += 1;
                for (action, cell) in actions {
                    board.apply(action, cell);
                    near = cell;
                }
            }
        }
        println!("{setup}\n  hints {}\n  mines {}\n  {kinds:?}", summary(hints), summary(mines));
        println!("  odds and a proof, as after an edit {}", summary(answers));
    }
}
