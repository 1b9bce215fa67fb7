//! The deductions that a person can find, for hints and for boards that need no guess.
//!
//! Every deduction is a sum. Add some numbers and subtract others, and each undecided cell is
//! counted some number of times: its weight. If the sum is as large as those weights allow, cells
//! of positive weight are mines and cells of negative weight are safe. A sum holds at most
//! [`longest_chain`] numbers, and may also hold the mine count.
//!
//! Learning more never spoils such a sum, so what can be deduced does not depend on the order of
//! looking. The bound is frozen, because seeds depend on it; the search is free to change.

mod facts;
mod prover;
mod steps;
mod sum;

pub(crate) use facts::State;
pub(crate) use prover::Prover;
pub use steps::next_steps;

use crate::rules::{Cell, Grid, Shape};

/// The most numbers in a sum on any grid.
const MAX_NUMBERS: usize = 4;

/// The most numbers that one deduction may use. A cube's are far harder to hold in mind.
fn longest_chain(grid: Grid) -> usize {
    if grid.shape() == Shape::Cube { 3 } else { MAX_NUMBERS }
}

/// The kinds of deduction, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Technique {
    OneNumber,
    TwoNumbers,
    Chain,
    MineCount,
}

impl Technique {
    fn with_numbers(numbers: usize) -> Self {
        match numbers {
            1 => Self::OneNumber,
            2 => Self::TwoNumbers,
            _ => Self::Chain,
        }
    }
}

/// One deduction, with what is needed to explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub technique: Technique,
    /// Whether `cells` are mines, rather than safe.
    pub mines: bool,
    /// The covered cells that this step decides. Never empty.
    pub cells: Vec<Cell>,
    /// The revealed numbers that prove it. For two numbers they are `[other, own]`, where `cells`
    /// touch `own` and not `other`.
    pub numbers: Vec<Cell>,
    /// The mines proven earlier that it relies on: those that touch `numbers`, or, for the mine
    /// count, all of them.
    pub known: Vec<Cell>,
    /// For two numbers, the mines beyond `known` that `other` forces into the shared cells: at
    /// least this many if `cells` are safe, at most this many if they are mines. For the mine
    /// count, the mines left beyond `known`. Otherwise 0.
    pub count: usize,
}
