//! The deductions that a person can find, for hints and for boards that need no guess.
//!
//! Every deduction is a sum. Add some numbers and subtract others, and each undecided cell is
//! counted some number of times: its weight. If the sum is as large as those weights allow, cells
//! of positive weight are mines and cells of negative weight are safe. A sum holds at most
//! `longest_chain` numbers, and may also hold the mine count.
//!
//! Learning more never spoils such a sum, so what can be deduced does not depend on the order of
//! looking. The bound is frozen, because seeds depend on it; the search is free to change.

mod facts;
mod prover;
mod route;
mod sum;

pub(crate) use facts::State;
pub use prover::Prover;
pub(crate) use route::{Deduction, conclusions, easiest_safe_cell, route};
pub use route::{Target, has_safe_move};

use crate::rules::{Grid, Shape};

/// The most numbers in a sum that explains a given cell. No board is made to need that many.
const LONGEST_PROOF: usize = 6;

/// The most numbers that one deduction may use. A cube's are far harder to hold in mind.
fn longest_chain(grid: Grid) -> usize {
    if grid.shape() == Shape::Cube { 3 } else { 4 }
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
    pub(crate) fn with_numbers(numbers: usize) -> Self {
        match numbers {
            1 => Self::OneNumber,
            2 => Self::TwoNumbers,
            _ => Self::Chain,
        }
    }
}
