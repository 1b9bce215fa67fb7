//! Times hints and losses' proofs over whole Expert games, and counts what they are made of.

#[path = "../../engine/examples/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::time::Duration;

use flagstone_coach::hint::{Hint, hint};
use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{
    Action, Cell, Level, Luck, Minefield, Position, Setup, Shape, Start, State,
};

use support::timed;

fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [median, p99, max] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("{:6}: median {median:.2?}, p99 {p99:.2?}, longest {max:.2?}", times.len())
}

/// What was measured on one shape of grid.
#[derive(Default)]
struct Measurements {
    /// The times of the hints that were proofs.
    hints: Vec<Duration>,
    /// The times to prove a mine, as after a loss.
    mines: Vec<Duration>,
    /// The times of the odds and a proof together, as after an edit.
    answers: Vec<Duration>,
    kinds: BTreeMap<&'static str, usize>,
}

impl Measurements {
    /// Plays a game by hints. With an even seed it also flags the mines that they prove.
    fn play(&mut self, setup: Setup, seed: u64) {
        let grid = setup.grid();
        let rng = &mut Rng::new(seed);
        let mut near = grid.centre();
        let board = uniform(grid, setup.mines(), near, Rule::Opening, rng);
        let mut field = Minefield::with_board(board);
        field.apply(Action::Reveal, near);
        while field.state() == State::Playing {
            let position = field.position().clone();
            self.time_proofs(&position, rng);
            let (hint, time) = timed(|| hint(&position, Start::Anywhere, Some(near)));
            let hint = hint.expect("a game in play has a hint");
            *self.kinds.entry(kind(&hint)).or_default() += 1;
            let actions = if let Hint::Proof(proof) = &hint {
                self.hints.push(time);
                let mut actions = if seed.is_multiple_of(2) { flags(proof) } else { Vec::new() };
                actions.extend(proof.last().safe.iter().map(|&cell| (Action::Reveal, cell)));
                actions
            } else {
                hint.actions(&position)
            };
            for (action, cell) in actions {
                field.apply(action, cell);
                near = cell;
            }
        }
    }

    /// Times the odds with the easiest proof, and then the proof of a random mine.
    fn time_proofs(&mut self, position: &Position, rng: &mut Rng) {
        let (mines, time) = timed(|| {
            let analysis = position.analyse().expect("the game's board fits");
            std::hint::black_box(Proof::after(position, &analysis, Target::Safe { near: None }));
            analysis.mines
        });
        self.answers.push(time);
        if let Some(&mine) = mines.get(rng.below(mines.len() + 1)) {
            let (proof, time) = timed(|| Proof::of(position, Target::Cell(mine)));
            self.mines.push(time);
            *self.kinds.entry("mines with no proof").or_default() += usize::from(proof.is_none());
        }
    }
}

fn kind(hint: &Hint) -> &'static str {
    match hint {
        Hint::Proof(proof) => {
            let is_sum =
                proof.last().inferences.iter().all(|inference| inference.group().is_some());
            if is_sum { "bare sums" } else { proof.pattern().into() }
        }
        Hint::Deep(_) => "safe cells with no proof",
        _ => "guesses",
    }
}

/// The actions that flag every mine of a proof.
fn flags(proof: &Proof) -> Vec<(Action, Cell)> {
    proof.steps().iter().flat_map(|step| &step.mines).map(|&cell| (Action::Flag, cell)).collect()
}

fn main() {
    for shape in [Shape::Square, Shape::Hex, Shape::Cube] {
        let setup = Setup::preset(shape, Level::Expert, Luck::Random);
        let mut measurements = Measurements::default();
        for seed in 0..200 {
            measurements.play(setup, seed);
        }
        let Measurements { hints, mines, answers, kinds } = measurements;
        println!("{setup}\n  hints {}\n  mines {}\n  {kinds:?}", summary(hints), summary(mines));
        println!("  odds and a proof, as after an edit {}", summary(answers));
    }
}
