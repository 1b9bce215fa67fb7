//! The kinds of deduction, and how many numbers one may use.

use serde::{Deserialize, Serialize};

use crate::rules::{Grid, Shape};

/// The most numbers in a sum that explains a given cell. No board is made to need that many.
pub(super) const LONGEST_PROOF: usize = 6;

/// The most numbers that one deduction may use. A cube's are far harder to hold in mind.
pub(super) fn longest_chain(grid: Grid) -> usize {
    if grid.shape() == Shape::Cube { 3 } else { 4 }
}

/// The kinds of deduction, easiest first. As text, they have names such as `two-numbers`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Technique {
    /// One number has all its mines, or needs all its covered cells.
    OneNumber,
    /// Two numbers that share cells decide some together.
    TwoNumbers,
    /// Three or more numbers decide some cells together.
    Chain,
    /// It takes the total of mines, alone or with some numbers.
    MineCount,
}

impl Technique {
    /// The technique of a sum of so many numbers, without the mine count.
    pub(crate) fn with_numbers(numbers: usize) -> Self {
        match numbers {
            1 => Self::OneNumber,
            2 => Self::TwoNumbers,
            _ => Self::Chain,
        }
    }
}
