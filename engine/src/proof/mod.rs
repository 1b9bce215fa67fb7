//! Proofs that a person can check, a step at a time.
//!
//! [`logic`](crate::logic) finds sums of numbers that decide cells. Here each sum becomes a series
//! of [`Reading`]s, which are all one inference: of the mines that a number needs, some groups of
//! its cells are known to hold so many, and so its other cells hold the rest.

mod chain;
mod clue;
mod coin_flip;
mod pattern;
mod writer;

use std::ops::Index;

pub use self::coin_flip::CoinFlip;
pub use self::pattern::Pattern;
use crate::Error;
pub use crate::logic::Target;
use crate::logic::{self, Technique};
use crate::rules::{Cell, Position, Tile};
use crate::solver::Analysis;

/// Steps in order. The last reaches the goal.
///
/// ```
/// use flagstone_engine::proof::{Pattern, Proof, Target};
/// use flagstone_engine::rules::Position;
///
/// let position = Position::from_text("####\n####\n112#\n001#", None, 3).unwrap();
/// let proof = Proof::of(&position, Target::Safe { near: None }).unwrap();
/// assert_eq!((proof.pattern(), &proof.last().safe[..]), (Pattern::OneOne, &[6][..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The name that players have for it, such as `1-2-1`. It is the name of `kind`.
    pub pattern: &'static str,
    /// The open cells that it cites.
    pub numbers: Vec<Cell>,
    pub kind: Pattern,
    /// What it reads off the numbers. If it decides cells and none of these does, it is a bare sum
    /// of their groups, which overlap in a ring.
    pub inferences: Vec<Inference>,
    /// The readings of earlier steps that it rests on, as far as one picture can hold them.
    pub earlier: Vec<Inference>,
    /// The sources in the order of their letters. A step of very many numbers has none.
    pub letters: Vec<Premise>,
    pub safe: Vec<Cell>,
    pub mines: Vec<Cell>,
}

/// What says how many mines some cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    Number(Cell),
    Total,
}

/// One inference from one source. Its covered cells are those of `mined`, `cleared`, `given`,
/// `rest` and any group that it yields, and no cell is in two of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    pub source: Premise,
    /// The mines that it needs beyond `mined`.
    pub need: usize,
    /// Known already to be mines, and to be safe.
    pub mined: Vec<Cell>,
    pub cleared: Vec<Cell>,
    pub given: Vec<Group>,
    pub rest: Vec<Cell>,
    pub conclusion: Conclusion,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// The `rest` are safe.
    Safe,
    /// The `rest` are mines.
    Mines,
    Group(Group),
}

/// Covered cells, and what is known of how many mines they hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub source: Premise,
    pub cells: Vec<Cell>,
    pub bound: Bound,
    pub mines: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

impl Position {
    /// The steps by which a person can see that a cell is safe, or a mine. `None` if it is neither
    /// for certain, or the reason is too deep to follow.
    ///
    /// ```
    /// use flagstone_engine::Position;
    ///
    /// let position = Position::from_text("####\n112#\n001#", None, 3).unwrap();
    /// let proof = position.prove(2)?.expect("two numbers show it");
    /// assert_eq!(proof[0].pattern, "1-1");
    /// assert_eq!(proof[0].numbers, [4, 5]);
    /// assert_eq!(position.prove(7)?, None);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotCovered`] if the cell is open or not on the grid, or as [`Self::analyse`].
    pub fn prove(&self, cell: Cell) -> Result<Option<Proof>, Error> {
        if cell >= self.grid().cells() || self[cell].is_open() {
            return Err(Error::NotCovered(cell));
        }
        Ok(Proof::after(self, &self.analyse()?, Target::Cell(cell)))
    }

    /// The easiest proof that some cell is safe. `None` if no cell is safe for certain, or every
    /// reason is too deep to follow.
    ///
    /// ```
    /// use flagstone_engine::Position;
    ///
    /// let position = Position::from_text("####\n####\n112#\n001#", None, 3).unwrap();
    /// let proof = position.next_proof()?.expect("two numbers show a safe cell");
    /// assert_eq!(proof.last().safe, [6]);
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn next_proof(&self) -> Result<Option<Proof>, Error> {
        Ok(Proof::after(self, &self.analyse()?, Target::Safe { near: None }))
    }
}

impl Index<usize> for Proof {
    type Output = Step;

    fn index(&self, index: usize) -> &Step {
        &self.steps[index]
    }
}

impl<'a> IntoIterator for &'a Proof {
    type Item = &'a Step;
    type IntoIter = std::slice::Iter<'a, Step>;

    fn into_iter(self) -> Self::IntoIter {
        self.steps.iter()
    }
}

impl Proof {
    /// Flags are not trusted, but one that the position proves right takes no step.
    pub fn of(position: &Position, goal: Target) -> Option<Self> {
        match position.tiles().contains(&Tile::Flag) {
            true => Self::after(position, &position.analyse().ok()?, goal),
            false => Self::trusting(position, &[], goal),
        }
    }

    /// [`Self::of`] a position that has been analysed already. It proves only what the analysis
    /// knows, so the two can be shown side by side.
    pub fn after(position: &Position, analysis: &Analysis, goal: Target) -> Option<Self> {
        if !goal.is_proven_in(analysis) {
            return None;
        }
        let flagged = analysis.mines.iter().copied().filter(|&cell| position[cell] == Tile::Flag);
        Self::trusting(position, &Vec::from_iter(flagged), goal)
    }

    pub fn trusting(position: &Position, mines: &[Cell], goal: Target) -> Option<Self> {
        let route = logic::route(position, mines, goal)?;
        Some(Self { steps: writer::write(position, mines, goal, &route)? })
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn last(&self) -> &Step {
        self.steps.last().expect("a proof has a step")
    }

    /// The first step that decides a cell.
    pub fn first_move(&self) -> &Step {
        self.steps.iter().find(|step| step.decides()).unwrap_or(self.last())
    }

    /// What there was to see: the last of its hardest steps.
    pub fn pattern(&self) -> Pattern {
        let patterns = self.steps.iter().map(|step| step.kind);
        patterns.max_by_key(|pattern| pattern.technique()).unwrap_or(self.last().kind)
    }

    pub fn technique(&self) -> Technique {
        self.pattern().technique()
    }
}

impl Target {
    /// Whether it holds for certain, however hard that may be to show.
    pub fn is_proven_in(self, analysis: &Analysis) -> bool {
        match self {
            Self::Safe { .. } => !analysis.safe.is_empty(),
            Self::Cell(cell) => [0.0, 1.0].contains(&analysis.probabilities[cell]),
        }
    }
}

impl Step {
    pub fn decides(&self) -> bool {
        !self.safe.is_empty() || !self.mines.is_empty()
    }

    /// The revealed cells that it cites.
    pub fn numbers(&self) -> impl Iterator<Item = Cell> + '_ {
        self.numbers.iter().copied()
    }

    pub fn uses_total(&self) -> bool {
        self.inferences.iter().any(|reading| reading.source == Premise::Total)
    }

    /// Every group that it takes or yields. The cells that a lone number decides are one too.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for Inference { source, need, given, rest, conclusion: outcome, .. } in &self.inferences {
            groups.extend(
                given.iter().filter(|it| !groups.contains(*it)).cloned().collect::<Vec<_>>(),
            );
            groups.extend(match outcome {
                Conclusion::Group(group) => Some(group.clone()),
                _ => given.is_empty().then(|| Group {
                    source: *source,
                    cells: rest.clone(),
                    bound: Bound::Exactly,
                    mines: *need,
                }),
            });
        }
        groups
    }
}

impl Premise {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Number(cell) => Some(cell),
            Self::Total => None,
        }
    }
}

impl Inference {
    pub fn group(&self) -> Option<&Group> {
        match &self.conclusion {
            Conclusion::Group(group) => Some(group),
            Conclusion::Safe | Conclusion::Mines => None,
        }
    }
}

impl Group {
    pub fn least(&self) -> usize {
        if self.bound == Bound::AtMost { 0 } else { self.mines }
    }

    pub fn most(&self) -> usize {
        if self.bound == Bound::AtLeast { self.cells.len() } else { self.mines }
    }
}
