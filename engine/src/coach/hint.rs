//! The easiest way on from a position.

use crate::generate::Spare;
use crate::logic::{self, Step};
use crate::rules::{Action, Cell, Position, Tile};
use crate::solver::{self, Analysis};

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// Nothing is revealed, and this is a good cell to begin with.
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
pub fn hint(position: &Position) -> Option<Hint> {
    if !position.tiles().contains(&Tile::Flag) || !position.is_begun() {
        return plan(position, None);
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

/// The computer's next move, with its reason. `start` is the cell marked to begin with, if any.
pub fn plan(position: &Position, start: Option<Cell>) -> Option<Hint> {
    if !position.is_begun() {
        let best = || solver::first_move(position.grid(), position.mines(), Spare::Opening);
        return Some(Hint::Opening(start.unwrap_or_else(best)));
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
