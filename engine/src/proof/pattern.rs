//! The names that players have for deductions. They go by needs and shared cells, so each holds in
//! any rotation or mirror, and once known mines are taken off.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use super::Premise;
use super::clue::{Clue, Known};
use crate::Error;
use crate::logic::Technique;
use crate::rules::{Cell, Grid, Position, Shape};

/// Those from [`Self::OneOne`] to [`Self::TPattern`] are found on squares alone.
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
    B1,
    B2,
    #[strum(serialize = "1-1")]
    OneOne,
    #[strum(serialize = "1-1+")]
    OneOnePlus,
    #[strum(serialize = "1-1R")]
    OneOneReduced,
    #[strum(serialize = "1-2")]
    OneTwo,
    #[strum(serialize = "1-2+")]
    OneTwoPlus,
    #[strum(serialize = "1-2C")]
    OneTwoClassic,
    #[strum(serialize = "1-2C+")]
    OneTwoClassicPlus,
    #[strum(serialize = "1-2R")]
    OneTwoReduced,
    #[strum(serialize = "1-2-1")]
    OneTwoOne,
    #[strum(serialize = "1-2-1R")]
    OneTwoOneReduced,
    #[strum(serialize = "1-2-2-1")]
    OneTwoTwoOne,
    H1,
    H2,
    H3,
    T1,
    T2,
    T3,
    T4,
    T5,
    #[strum(serialize = "1-3-1 corner")]
    OneThreeOneCorner,
    #[strum(serialize = "2-2-2 corner")]
    TwoTwoTwoCorner,
    #[strum(serialize = "1>2<1")]
    TwoBetweenOnes,
    #[strum(serialize = "T-pattern")]
    TPattern,
    #[strum(serialize = "two numbers")]
    TwoNumbers,
    #[strum(serialize = "dependency chain")]
    Chain,
    #[strum(serialize = "mine counting")]
    MineCounting,
    #[strum(serialize = "combinations")]
    Combinations,
    #[strum(serialize = "50/50 pair")]
    CoinPair,
    #[strum(serialize = "50/50 box")]
    CoinBox,
    #[strum(serialize = "50/50 chain")]
    CoinChain,
}

impl Pattern {
    /// A 50/50 counts as the hardest, since nothing decides it.
    pub fn technique(self) -> Technique {
        use Pattern::*;
        match self {
            B1 | B2 => Technique::OneNumber,
            OneThreeOneCorner | TwoTwoTwoCorner | TwoBetweenOnes | TPattern | Chain => {
                Technique::Chain
            }
            MineCounting | Combinations | CoinPair | CoinBox | CoinChain => Technique::MineCount,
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

/// The name of a sum that has no slack.
pub(super) fn name(grid: Grid, clues: &[Clue]) -> Pattern {
    let (added, taken): (Vec<&Clue>, Vec<&Clue>) = clues.iter().partition(|clue| clue.sign > 0);
    let named = match (&added[..], &taken[..]) {
        (_, [total]) if total.source == Premise::Total => {
            let apart = |at: usize| added[..at].iter().all(|it| it.shared(added[at]).is_empty());
            Some(if (0..added.len()).all(apart) {
                Pattern::MineCounting
            } else {
                Pattern::Combinations
            })
        }
        ([total], []) if total.source == Premise::Total => Some(Pattern::MineCounting),
        _ if clues.iter().any(|clue| clue.source == Premise::Total) => Some(Pattern::Combinations),
        ([_], []) => Some(Pattern::B1),
        ([], [_]) => Some(Pattern::B2),
        _ if grid.shape() != Shape::Square => None,
        ([greater], [lesser]) => pair(grid, lesser, greater),
        ([middle], [a, b]) | ([a, b], [middle]) => corner(middle, [a, b]),
        (&[a, b], &[c, d]) => [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]]
            .into_iter()
            .any(is_t_pattern)
            .then_some(Pattern::TPattern),
        _ => None,
    };
    named.unwrap_or(if clues.len() == 2 { Pattern::TwoNumbers } else { Pattern::Chain })
}

/// The greater's own cells are mines, and the lesser's are safe.
fn pair(grid: Grid, lesser: &Clue, greater: &Clue) -> Option<Pattern> {
    use Pattern::*;
    let (shared, front, rear) =
        (lesser.shared(greater), lesser.source.cell()?, greater.source.cell()?);
    let flank =
        |number: Cell| shared.len() == 2 && beyond(grid, shared[0], number) == Some(shared[1]);
    let (own, reduced) =
        (lesser.own(greater), !lesser.mined.is_empty() || !greater.mined.is_empty());
    Some(match (lesser.need, greater.need, shared.len()) {
        (1, 1, 2) if flank(front) => H1,
        (1, 1, 2) if flank(rear) => H2,
        (1, 1, 2) if grid.distance(front, rear) == 2 => H3,
        (1, 2, 2) if flank(rear) => T5,
        (1, 1, 3) => T1,
        (1, 2, 3) => T2,
        (2, 3, 3) => T3,
        (2, 4, 3) => T4,
        (1, 1, 2) if own > 1 => OneOnePlus,
        (1, 1, 2) if reduced => OneOneReduced,
        (1, 1, 2) => OneOne,
        (1, 2, 2) if reduced => OneTwoReduced,
        (1, 2, 2) if own == 0 => OneTwo,
        (1, 2, 2) => OneTwoClassic,
        (1, 3.., 2) if own == 0 => OneTwoPlus,
        (1, 3.., 2) => OneTwoClassicPlus,
        _ => return None,
    })
}

/// A number that shares a different pair of cells with each of two others.
fn corner(middle: &Clue, ends: [&Clue; 2]) -> Option<Pattern> {
    let [left, right] = ends.map(|end| end.shared(middle));
    if left.len() != 2 || right.len() != 2 || left.iter().any(|cell| right.contains(cell)) {
        return None;
    }
    match (ends[0].need, middle.need, ends[1].need, middle.cells.len(), middle.sign) {
        (1, 3, 1, 5, 1) => Some(Pattern::OneThreeOneCorner),
        (2, 2, 2, 5, -1) => Some(Pattern::TwoTwoTwoCorner),
        (1, 2, 1, 4, 1) => Some(Pattern::TwoBetweenOnes),
        _ => None,
    }
}

fn is_t_pattern([three, in_two, two, in_three]: [&Clue; 4]) -> bool {
    let is_left = |cell: Cell| !in_three.has(cell) && !in_two.has(cell);
    [three.need, in_three.need, two.need, in_two.need] == [3, 1, 2, 1]
        && (in_three.own(three), in_two.own(two)) == (0, 0)
        && three.shared(two).into_iter().filter(|&cell| is_left(cell)).count() == 2
}

/// A 1-2 from each end of a line of numbers.
pub(super) struct Line {
    pub pattern: Pattern,
    /// Each is the 1, and then the 2.
    pub ends: [[Clue; 2]; 2],
}

/// The 1-2-1 or 1-2-2-1 that a pair is one end of.
pub(super) fn line(position: &Position, known: &Known, clues: &[Clue]) -> Option<Line> {
    let (grid, [a, b]) = (position.grid(), clues) else { return None };
    let (one, two) = if a.sign < 0 { (a, b) } else { (b, a) };
    let is_end = |one: &Clue, two: &Clue| {
        (one.need, two.need, one.shared(two).len(), two.own(one)) == (1, 2, 2, 1)
    };
    let (first, second) = (one.source.cell()?, two.source.cell()?);
    let in_line =
        [1, grid.width()].contains(&first.abs_diff(second)) && grid.distance(first, second) == 1;
    if grid.shape() != Shape::Square || !in_line || !is_end(one, two) {
        return None;
    }
    let clue = |cell, sign| Clue::new(position, known, Premise::Number(cell), sign);
    let third = beyond(grid, first, second)?;
    let (far_one, far_two) = match clue(third, -1)? {
        next if next.need == 1 => (next, two.clone()),
        _ => (clue(beyond(grid, second, third)?, -1)?, clue(third, 1)?),
    };
    // Each end's mine is the one that the other end's 1 needs.
    let serves = |one: &Clue, two: &Clue, other: &Clue| {
        two.cells.iter().any(|&cell| !one.has(cell) && other.has(cell))
    };
    let reduced = [one, two, &far_one].iter().any(|clue| !clue.mined.is_empty());
    let pattern = match far_two.source == two.source {
        true if reduced => Pattern::OneTwoOneReduced,
        true => Pattern::OneTwoOne,
        false => Pattern::OneTwoTwoOne,
    };
    (is_end(&far_one, &far_two) && serves(one, two, &far_one) && serves(&far_one, &far_two, one))
        .then(|| Line { pattern, ends: [[one.clone(), two.clone()], [far_one, far_two]] })
}

/// The cell as far past `through` as `from` is before it.
fn beyond(grid: Grid, from: Cell, through: Cell) -> Option<Cell> {
    let (from, through) = (grid.coordinates(from), grid.coordinates(through));
    grid.cell((2 * through.0).checked_sub(from.0)?, (2 * through.1).checked_sub(from.1)?, 0)
}
