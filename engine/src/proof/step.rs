//! The parts of a proof: its steps, their inferences, and the groups of cells that those speak of.

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use crate::rules::Cell;

/// One step of a proof. It follows from what it cites and the steps before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Step {
    /// The name that players have for it, such as `1-2-1`.
    pub pattern: &'static str,
    /// The pattern that has that name, to match on.
    #[serde(skip)]
    pub kind: Pattern,
    /// The open cells that it cites.
    pub numbers: Vec<Cell>,
    /// What it reads off the numbers. If the step decides cells and none of these does, it is a
    /// bare sum of their groups, which overlap in a ring.
    pub inferences: Vec<Inference>,
    /// The inferences of earlier steps that it rests on, as far as one picture can hold them.
    pub earlier: Vec<Inference>,
    /// The premises in the order of their letters. A step of very many numbers has none.
    pub letters: Vec<Premise>,
    /// The cells that it proves safe, ascending.
    pub safe: Vec<Cell>,
    /// The cells that it proves to be mines, ascending.
    pub mines: Vec<Cell>,
}

/// What says how many mines some cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Premise {
    /// The number in this open cell.
    Number(Cell),
    /// The total of mines on the board.
    Total,
}

/// One inference from one premise. The premise's covered cells are those of `mined`, `cleared`,
/// `given`, `rest` and any group that it concludes, and no cell is in two of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Inference {
    /// The number that it reads, or the total.
    pub source: Premise,
    /// The mines that it needs beyond `mined`.
    pub need: usize,
    /// Its cells that are known already to be mines.
    pub mined: Vec<Cell>,
    /// Its cells that are known already to be safe.
    pub cleared: Vec<Cell>,
    /// The groups of its cells that earlier inferences have concluded.
    pub given: Vec<Group>,
    /// Its other covered cells.
    pub rest: Vec<Cell>,
    /// What follows.
    pub conclusion: Conclusion,
}

/// What follows from an [`Inference`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    /// The `rest` are safe.
    Safe,
    /// The `rest` are mines.
    Mines,
    /// Some cells hold so many mines, which a later inference uses.
    Group(Group),
}

/// Some covered cells, and what is known of how many mines they hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Group {
    /// The number, or the total, that it comes from.
    pub source: Premise,
    /// The cells, ascending.
    pub cells: Vec<Cell>,
    /// Whether they hold exactly, at least or at most `mines`.
    pub bound: Bound,
    /// The number of mines that `bound` speaks of.
    pub mines: usize,
}

/// How the mines in a [`Group`] compare with its figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    /// It holds just so many.
    Exactly,
    /// It holds so many or more.
    AtLeast,
    /// It holds so many or fewer.
    AtMost,
}

impl Step {
    /// Whether it proves any cell, and does not only conclude a group.
    pub fn decides(&self) -> bool {
        !self.safe.is_empty() || !self.mines.is_empty()
    }

    /// Whether it uses the total of mines.
    pub fn uses_total(&self) -> bool {
        self.inferences.iter().any(|inference| inference.source == Premise::Total)
    }

    /// Every group that it takes or concludes. The cells that a lone number decides are one too.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for inference in &self.inferences {
            for group in &inference.given {
                if !groups.contains(group) {
                    groups.push(group.clone());
                }
            }
            if let Some(group) = inference.group() {
                groups.push(group.clone());
            } else if inference.given.is_empty() {
                groups.push(Group {
                    source: inference.source,
                    cells: inference.rest.clone(),
                    bound: Bound::Exactly,
                    mines: inference.need,
                });
            }
        }
        groups
    }
}

impl Premise {
    /// The cell of a number. `None` for the total.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Number(cell) => Some(cell),
            Self::Total => None,
        }
    }
}

impl Inference {
    /// The group that it concludes. `None` if it decides cells.
    pub fn group(&self) -> Option<&Group> {
        match &self.conclusion {
            Conclusion::Group(group) => Some(group),
            Conclusion::Safe | Conclusion::Mines => None,
        }
    }
}

impl Group {
    /// The fewest mines that it may hold.
    pub fn min_mines(&self) -> usize {
        if self.bound == Bound::AtMost { 0 } else { self.mines }
    }

    /// The most mines that it may hold.
    pub fn max_mines(&self) -> usize {
        if self.bound == Bound::AtLeast { self.cells.len() } else { self.mines }
    }
}
