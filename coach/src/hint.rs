//! The easiest way on from a position.

use flagstone_engine::generate::Rule;
use flagstone_engine::proof::{CoinFlip, Proof, Target};
use flagstone_engine::rules::{Action, Cell, Position, Start, Tile};
use flagstone_engine::solver::{self, Analysis, GuessReason};

use crate::argument;

/// Advice on one position.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// Nothing is revealed, and this cell is a safe place to begin.
    Opening(Cell),
    /// A flag on a cell that is provably safe, and why, if a person can follow that.
    WrongFlag(Cell, Option<Proof>),
    /// No cell is safe, and here is a number with more flags around it than it allows.
    TooManyFlags(Cell),
    /// The easiest proof. Its last step has a safe cell.
    Proof(Proof),
    /// A safe cell that takes more numbers to prove than a person can be asked to follow.
    Deep(Cell),
    /// No cell is safe, and this one is in a 50/50 that will never get better.
    CoinFlip(Cell, CoinFlip),
    /// No cell is known to be safe.
    Guess {
        /// The best cell to try.
        cell: Cell,
        /// Its chance of holding a mine.
        risk: f64,
        /// If false, the risk is an estimate, and some cell may be safe after all.
        exact: bool,
        /// Why it beats a safer cell, if there is one.
        reason: Option<GuessReason>,
    },
}

/// Advice for a player who is working `near` a cell. A flag that is proven wrong comes first.
///
/// `start` says how the first click is protected, and matters only before it. Returns `None` if no
/// board fits the position, or no cell is left to open.
pub fn hint(position: &Position, start: Start, near: Option<Cell>) -> Option<Hint> {
    if !position.tiles().contains(&Tile::Flag) || !position.is_begun() {
        return next_move(position, start, near);
    }
    let analysis = position.analyse().ok()?;
    let wrong_flags = analysis.safe.iter().copied().filter(|&cell| position[cell] == Tile::Flag);
    if let Some(cell) = nearest(position, wrong_flags, near) {
        let proof = Proof::after(position, &analysis, Target::Cell(cell));
        return Some(Hint::WrongFlag(cell, proof));
    }
    if let Some(proof) = Proof::after(position, &analysis, Target::Safe { near }) {
        return Some(Hint::Proof(proof));
    }
    if analysis.safe.is_empty()
        && let Some(cell) = overflagged_number(position)
    {
        return Some(Hint::TooManyFlags(cell));
    }
    beyond_logic(position, &analysis, near)
}

/// The first number that has more flags around it than it allows.
fn overflagged_number(position: &Position) -> Option<Cell> {
    (0..position.grid().cells()).find(|&cell| {
        position[cell].number().is_some_and(|number| position.flags_around(cell) > number)
    })
}

/// The computer's next move, with its reason. Unlike [`hint`](fn@hint), it points out no wrong
/// flags.
pub fn next_move(position: &Position, start: Start, near: Option<Cell>) -> Option<Hint> {
    if !position.is_begun() {
        let rule = if start == Start::Anywhere { Rule::Opening } else { Rule::Classic };
        let cell = solver::first_move(position.grid(), position.assumed_mines(), rule);
        return Some(Hint::first_move(position, start, cell));
    }
    if let Some(proof) = Proof::of(position, Target::Safe { near }) {
        return Some(Hint::Proof(proof));
    }
    let analysis = position.analyse().ok()?;
    beyond_logic(position, &analysis, near)
}

/// The hint where a search for the easiest proof has found none.
fn beyond_logic(position: &Position, analysis: &Analysis, near: Option<Cell>) -> Option<Hint> {
    if let Some(cell) = nearest(position, analysis.safe.iter().copied(), near) {
        let proof = Proof::after(position, analysis, Target::Cell(cell));
        return Some(proof.map_or(Hint::Deep(cell), Hint::Proof));
    }
    let cell = analysis.best_move(position)?;
    let risk = analysis.probabilities[cell];
    let exact = analysis.counted;
    if exact
        && (risk - 0.5).abs() < 1e-9
        && let Some(flip) = CoinFlip::at(position, cell)
    {
        return Some(Hint::CoinFlip(cell, flip));
    }
    Some(Hint::Guess { cell, risk, exact, reason: GuessReason::of(position, analysis, cell) })
}

/// The cell that is nearest to another, or else the first.
fn nearest(
    position: &Position,
    cells: impl Iterator<Item = Cell>,
    to: Option<Cell>,
) -> Option<Cell> {
    cells.min_by_key(|&cell| to.map(|to| position.grid().distance(cell, to)))
}

impl Hint {
    /// The hint for beginning with `cell`, which calls it safe only if `start` makes it so. A
    /// marked start is advised in its place.
    pub fn first_move(position: &Position, start: Start, cell: Cell) -> Self {
        let risk = position.assumed_mines() as f64 / position.grid().cells() as f64;
        match start {
            Start::At(marked) => Self::Opening(marked),
            Start::Unprotected if risk > 0.0 => {
                Self::Guess { cell, risk, exact: true, reason: None }
            }
            Start::Anywhere | Start::Unprotected => Self::Opening(cell),
        }
    }

    /// The proof behind the hint, if it has one.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Proof(proof) | Self::WrongFlag(_, Some(proof)) => Some(proof),
            _ => None,
        }
    }

    /// How many [arguments](crate::argument) there are to walk through after the hint's answer.
    pub fn arguments(&self) -> usize {
        match self {
            Self::Proof(proof) => argument::count_beyond_answer(proof),
            Self::WrongFlag(_, Some(proof)) => argument::count(proof),
            Self::CoinFlip(..) => argument::OF_COIN_FLIP,
            Self::Guess { reason: Some(_), .. } => 1,
            _ => 0,
        }
    }

    /// The actions that follow from the hint or, for a proof, from its first step that decides a
    /// cell.
    pub fn actions(&self, position: &Position) -> Vec<(Action, Cell)> {
        let mut actions = Vec::new();
        let to_reveal = match self {
            Self::Opening(cell)
            | Self::Deep(cell)
            | Self::Guess { cell, .. }
            | Self::CoinFlip(cell, _)
            | Self::WrongFlag(cell, _) => std::slice::from_ref(cell),
            Self::TooManyFlags(_) => &[],
            Self::Proof(proof) => {
                let step = proof.first_move();
                actions.extend(step.mines.iter().map(|&cell| (Action::Flag, cell)));
                &step.safe[..]
            }
        };
        for &cell in to_reveal {
            if position[cell] == Tile::Flag {
                actions.push((Action::Unflag, cell));
            }
            actions.push((Action::Reveal, cell));
        }
        actions
    }
}
