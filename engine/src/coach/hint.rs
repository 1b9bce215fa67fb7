//! The easiest way on from a position.

use crate::generate::Spare;
use crate::logic::{self, Step};
use crate::rules::{Action, Cell, Position, Start, Tile};
use crate::solver::{self, Analysis};

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// Nothing is revealed, and this cell is a safe place to begin.
    Opening(Cell),
    /// A flag on a cell that is provably safe.
    WrongFlag(Cell),
    /// A number with more flags around it than it allows.
    TooManyFlags(Cell),
    /// Deductions that end in a safe cell.
    Steps(Vec<Step>),
    /// A safe cell that takes more numbers to prove than a person can be asked to follow.
    Deep(Cell),
    /// No cell is known to be safe. If not `exact`, the risk is an estimate and one still may be.
    Guess { cell: Cell, risk: f64, exact: bool },
}

/// Advice for a player: a mistake in the flags comes before any move.
pub fn hint(position: &Position, start: Start) -> Option<Hint> {
    if !position.tiles().contains(&Tile::Flag) || !position.is_begun() {
        return plan(position, start);
    }
    let analysis = solver::analyse(position).ok()?;
    let wrong = analysis.safe.iter().copied().find(|&cell| position[cell] == Tile::Flag);
    let crowded =
        |&cell: &Cell| position[cell].number().is_some_and(|n| position.flags_around(cell) > n);
    wrong
        .map(Hint::WrongFlag)
        .or_else(|| (0..position.grid().cells()).find(crowded).map(Hint::TooManyFlags))
        .or_else(|| logic::next_steps(position).map(Hint::Steps))
        .or_else(|| beyond_logic(position, &analysis))
}

/// The computer's next move, with its reason.
pub fn plan(position: &Position, start: Start) -> Option<Hint> {
    if !position.is_begun() {
        let spare = if start == Start::Anywhere { Spare::Opening } else { Spare::Classic };
        let cell = solver::first_move(position.grid(), position.mines(), spare);
        return Some(Hint::first_move(position, start, cell));
    }
    let steps = logic::next_steps(position).map(Hint::Steps);
    steps.or_else(|| beyond_logic(position, &solver::analyse(position).ok()?))
}

fn beyond_logic(position: &Position, analysis: &Analysis) -> Option<Hint> {
    let cell = solver::best_move(position, analysis)?;
    Some(match analysis.safe.contains(&cell) {
        true => Hint::Deep(cell),
        false => Hint::Guess { cell, risk: analysis.probabilities[cell], exact: analysis.exact },
    })
}

impl Hint {
    /// What can truly be said of beginning with `cell`. A marked start comes first.
    pub fn first_move(position: &Position, start: Start, cell: Cell) -> Self {
        let risk = position.mines() as f64 / position.grid().cells() as f64;
        match start {
            Start::At(marked) => Self::Opening(marked),
            Start::Unprotected if risk > 0.0 => Self::Guess { cell, risk, exact: true },
            Start::Anywhere | Start::Unprotected => Self::Opening(cell),
        }
    }
    /// The actions that follow the hint's first step.
    pub fn actions(&self, position: &Position) -> Vec<(Action, Cell)> {
        let reveal = |&cell: &Cell| {
            let unflag = (position[cell] == Tile::Flag).then_some((Action::Unflag, cell));
            unflag.into_iter().chain([(Action::Reveal, cell)])
        };
        match self {
            Self::Opening(cell)
            | Self::Deep(cell)
            | Self::Guess { cell, .. }
            | Self::WrongFlag(cell) => reveal(cell).collect(),
            Self::TooManyFlags(_) => Vec::new(),
            Self::Steps(steps) if steps[0].mines => {
                steps[0].cells.iter().map(|&cell| (Action::Flag, cell)).collect()
            }
            Self::Steps(steps) => steps[0].cells.iter().flat_map(reveal).collect(),
        }
    }
}
