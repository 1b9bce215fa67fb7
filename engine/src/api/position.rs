//! A position, and what follows from it.

use std::fmt;

use super::{Error, Grid};
use crate::notation::Given;
use crate::proof::{self, Goal, Proof};
use crate::rules::{self, Tile};
use crate::solver;

/// What a player sees: the open numbers, and the total of mines if that is known.
///
/// A flag proves nothing, so it is a covered cell like any other. A position is displayed as a text
/// that [`Position::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(rules::Position);

/// What a position tells, if every layout that fits it is equally likely.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Each cell's chance of a mine, and 0 for an open one. A covered cell has 0 or 1 only if proven.
    pub probabilities: Vec<f64>,
    /// The covered cells that are proven safe, ascending.
    pub safe: Vec<usize>,
    /// The proven mines, ascending.
    pub mines: Vec<usize>,
    /// False if the chances are estimates. They are with no mine count, where they assume Expert's
    /// density, and on a position too tangled to count, where a cell may also go unproven if a
    /// person's logic does not decide it.
    pub exact: bool,
}

/// One step of a proof. It follows from what it cites and the steps before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The name that players have for it, such as `1-2-1`.
    pub pattern: &'static str,
    /// The open cells that it cites.
    pub numbers: Vec<usize>,
    /// Whether it uses the total of mines.
    pub mine_count: bool,
    /// What it takes or finds of how many mines some cells hold.
    pub groups: Vec<Group>,
    /// The cells that it proves safe.
    pub safe: Vec<usize>,
    /// The cells that it proves to be mines.
    pub mines: Vec<usize>,
}

/// Some covered cells, and how many mines they hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The cells.
    pub cells: Vec<usize>,
    /// The fewest mines among them.
    pub least: usize,
    /// The most.
    pub most: usize,
}

impl Position {
    /// From each cell's number, or `None` for a covered one. `mines` is the total, flagged or not.
    ///
    /// # Errors
    /// [`Error::Cells`] unless there is one entry for each cell, and [`Error::Impossible`] for a
    /// number above any that the grid can have.
    pub fn new(grid: Grid, mines: Option<usize>, numbers: &[Option<u8>]) -> Result<Self, Error> {
        if numbers.len() != grid.cells() {
            return Err(Error::Cells { found: numbers.len(), expected: grid.cells() });
        } else if numbers.iter().any(|&number| number > Some(grid.0.shape().neighbours())) {
            return Err(Error::Impossible);
        }
        let tiles = numbers.iter().map(|number| number.map_or(Tile::Covered, Tile::Open));
        Ok(Self(rules::Position::with_count(grid.0, mines, tiles.collect())))
    }

    /// Reads rows of `#` and numbers, and most other ways in which people and programs write them:
    /// other symbols, labels, Markdown, emoji, and JSMinesweeper's and Metasweeper's texts and links.
    ///
    /// It is of squares, unless a line `Grid: hex` or `Grid: cube` comes first. An empty line
    /// separates a cube's layers, and its numbers go on from `a`. `mines` is for a text that has no count.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is no position, can be read in two ways, or has another count.
    pub fn parse(text: &str, mines: Option<usize>) -> Result<Self, Error> {
        let given = Given { mines, wants_position: true, ..Given::default() };
        let read = super::read(text.as_bytes(), "", given)?.position();
        Ok(Self::of(&read.map_err(Error::unreadable)?.0))
    }

    pub(super) fn of(position: &rules::Position) -> Self {
        let tiles =
            position.tiles().iter().map(|tile| tile.number().map_or(Tile::Covered, Tile::Open));
        Self(rules::Position::with_count(position.grid(), position.count(), tiles.collect()))
    }

    /// Its grid.
    pub fn grid(&self) -> Grid {
        Grid(self.0.grid())
    }

    /// The total of mines, if it is known.
    pub fn mines(&self) -> Option<usize> {
        self.0.count()
    }

    /// A cell's number. `None` if it is covered, or not on the grid.
    pub fn number(&self, cell: usize) -> Option<u8> {
        self.0.tiles().get(cell)?.number()
    }

    /// The covered cells, ascending.
    pub fn covered(&self) -> impl Iterator<Item = usize> {
        (0..self.grid().cells()).filter(|&cell| self.number(cell).is_none())
    }

    /// Every proven cell, and each cell's chance of a mine.
    ///
    /// # Errors
    /// [`Error::Impossible`] if no layout fits. Where it is too tangled to count, that can go unnoticed.
    pub fn analyse(&self) -> Result<Analysis, Error> {
        let solver::Analysis { probabilities, safe, mines, exact } = self.solved()?;
        Ok(Analysis { probabilities, safe, mines, exact: exact && self.mines().is_some() })
    }

    /// A safe cell, or else the guess that is likeliest to win the game, which need not be the safest.
    /// `None` if only mines are covered.
    ///
    /// # Errors
    /// As [`Self::analyse`].
    pub fn best_move(&self) -> Result<Option<usize>, Error> {
        Ok(solver::best_move(&self.0, &self.solved()?))
    }

    /// The steps by which a person can see that a cell is safe, or a mine. `None` if it is neither
    /// for certain, or the reason is too deep to follow.
    ///
    /// # Errors
    /// [`Error::NotCovered`], or as [`Self::analyse`].
    pub fn prove(&self, cell: usize) -> Result<Option<Vec<Step>>, Error> {
        if cell >= self.grid().cells() || self.number(cell).is_some() {
            return Err(Error::NotCovered(cell));
        }
        let analysis = self.solved()?;
        let proof = Proof::after(&self.0, &analysis, Goal::Cell(cell));
        Ok(proof.map(|proof| proof.steps().iter().map(step).collect()))
    }

    fn solved(&self) -> Result<solver::Analysis, Error> {
        solver::analyse(&self.0).map_err(|_| Error::Impossible)
    }
}

fn step(step: &proof::Step) -> Step {
    let group = |it: proof::Group| Group { least: it.least(), most: it.most(), cells: it.cells };
    Step {
        pattern: step.pattern.into(),
        numbers: step.numbers().collect(),
        mine_count: step.uses_total(),
        groups: step.groups().into_iter().map(group).collect(),
        safe: step.safe.clone(),
        mines: step.mines.clone(),
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_whole_text())
    }
}
