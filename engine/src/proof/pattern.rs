//! The names that players have for deductions.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use crate::Error;
use crate::logic::Technique;

/// A deduction that players have a name for. As text it is that name, such as `1-2-1`.
///
/// A pattern goes by the mines that its numbers still need and the covered cells that they share.
/// So it holds in any rotation or mirror, and once known mines are taken off. Those from
/// [`Self::OneOne`] to [`Self::TPattern`] are found on squares alone.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
pub enum Pattern {
    /// A number needs all its covered cells, so they are mines.
    B1,
    /// A number has all its mines, so its other cells are safe.
    B2,
    /// A 1 has only two cells, which it shares with another 1. That one's other cell is safe.
    #[strum(serialize = "1-1")]
    OneOne,
    /// A 1-1 that shows more than one safe cell.
    #[strum(serialize = "1-1+")]
    OneOnePlus,
    /// A 1-1 once known mines are taken off.
    #[strum(serialize = "1-1R")]
    OneOneReduced,
    /// A 1 has only two cells, which it shares with a 2. The 2's other cell is a mine.
    #[strum(serialize = "1-2")]
    OneTwo,
    /// A 1-2 with a higher number in place of the 2, which shows more mines.
    #[strum(serialize = "1-2+")]
    OneTwoPlus,
    /// A 1-2 in which the 1 has other cells too, and those are safe.
    #[strum(serialize = "1-2C")]
    OneTwoClassic,
    /// A 1-2C with a higher number in place of the 2.
    #[strum(serialize = "1-2C+")]
    OneTwoClassicPlus,
    /// A 1-2 once known mines are taken off.
    #[strum(serialize = "1-2R")]
    OneTwoReduced,
    /// A 2 between two 1s in a line, which is a 1-2 from each end.
    #[strum(serialize = "1-2-1")]
    OneTwoOne,
    /// A 1-2-1 once known mines are taken off.
    #[strum(serialize = "1-2-1R")]
    OneTwoOneReduced,
    /// Two 2s between two 1s in a line, which is a 1-2 from each end.
    #[strum(serialize = "1-2-2-1")]
    OneTwoTwoOne,
    /// A hole: a 1 lies between its only two cells, and another 1 touches both.
    H1,
    /// A hole: a 1 lies between the only two cells of another 1.
    H2,
    /// A hole: two 1s that are two cells apart share the only two cells of one of them.
    H3,
    /// A triangle: two 1s share three cells.
    T1,
    /// A triangle: a 1 and a 2 share three cells.
    T2,
    /// A triangle: a 2 and a 3 share three cells.
    T3,
    /// A triangle: a 2 and a 4 share three cells.
    T4,
    /// A triangle: a 2 lies between the two cells that it shares with a 1.
    T5,
    /// A 3 with five cells shares a different pair with each of two 1s, so the fifth is a mine.
    #[strum(serialize = "1-3-1 corner")]
    OneThreeOneCorner,
    /// A 2 with five cells shares a different pair with each of two 2s, so the fifth is safe.
    #[strum(serialize = "2-2-2 corner")]
    TwoTwoTwoCorner,
    /// A 2 with four cells shares a different pair with each of two 1s.
    #[strum(serialize = "1>2<1")]
    TwoBetweenOnes,
    /// A 3 and a 2 each cover all the cells of a 1, and share two cells besides.
    #[strum(serialize = "T-pattern")]
    TPattern,
    /// Two numbers in an arrangement that has no other name.
    #[strum(serialize = "two numbers")]
    TwoNumbers,
    /// Three or more numbers in an arrangement that has no other name.
    #[strum(serialize = "dependency chain")]
    Chain,
    /// The total of mines, alone or less some numbers that share no cell.
    #[strum(serialize = "mine counting")]
    MineCounting,
    /// The total of mines, with numbers that overlap or are added to it.
    #[strum(serialize = "combinations")]
    Combinations,
    /// A 50/50 of two cells.
    #[strum(serialize = "50/50 pair")]
    CoinPair,
    /// A 50/50 of four squares in a block.
    #[strum(serialize = "50/50 box")]
    CoinBox,
    /// Any other 50/50.
    #[strum(serialize = "50/50 chain")]
    CoinChain,
}

impl Pattern {
    /// The kind of deduction that it is. A 50/50 counts as the hardest, since nothing decides it.
    pub fn technique(self) -> Technique {
        match self {
            Self::B1 | Self::B2 => Technique::OneNumber,
            Self::OneThreeOneCorner
            | Self::TwoTwoTwoCorner
            | Self::TwoBetweenOnes
            | Self::TPattern
            | Self::Chain => Technique::Chain,
            Self::MineCounting
            | Self::Combinations
            | Self::CoinPair
            | Self::CoinBox
            | Self::CoinChain => Technique::MineCount,
            _ => Technique::TwoNumbers,
        }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        for &pattern in Self::VARIANTS {
            if <&str>::from(pattern) == name {
                return Ok(pattern);
            }
        }
        Err(Error::unreadable(format!("no pattern is named {name:?}")))
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.into())
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
