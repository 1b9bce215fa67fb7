//! The easiest way on from a position.

use flagstone_engine::generate::Rule;
use flagstone_engine::proof::{CoinFlip, Proof, Target};
use flagstone_engine::rules::{Action, Cell, Position, Start, Tile};
use flagstone_engine::solver::{self, Analysis, GuessReason};

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// Nothing is revealed, and this cell is a safe place to begin.
    Opening(Cell),
    /// A flag on a cell that is provably safe, and why, if a person can follow that.
    WrongFlag(Cell, Option<Proof>),
    /// No cell is safe, and here is a number with more flags around it than it allows.
    TooManyFlags(Cell),
    /// Its last step has a safe cell.
    Proof(Proof),
    /// A safe cell that takes more numbers to prove than a person can be asked to follow.
    Deep(Cell),
    /// No cell is safe, and this one is in a 50/50 that will never get better.
    CoinFlip(Cell, CoinFlip),
    /// No cell is known to be safe. If not `exact`, the risk is an estimate and one still may be.
    /// There is a `reason` if another cell is safer.
    Guess { cell: Cell, risk: f64, exact: bool, reason: Option<GuessReason> },
}

/// Advice for a player who is working `near` a cell: a flag that is proven wrong comes first.
pub fn hint(position: &Position, start: Start, near: Option<Cell>) -> Option<Hint> {
    if !position.tiles().contains(&Tile::Flag) || !position.is_begun() {
        return plan(position, start, near);
    }
    let analysis = solver::analyse(position).ok()?;
    let wrong = analysis.safe.iter().copied().filter(|&cell| position[cell] == Tile::Flag);
    let crowded =
        |&cell: &Cell| position[cell].number().is_some_and(|n| position.flags_around(cell) > n);
    let prove = |goal| Proof::after(position, &analysis, goal);
    nearest(position, wrong, near)
        .map(|cell| Hint::WrongFlag(cell, prove(Target::Cell(cell))))
        .or_else(|| prove(Target::Safe { near }).map(Hint::Proof))
        .or_else(|| {
            (0..position.grid().cells())
                .find(crowded)
                .filter(|_| analysis.safe.is_empty())
                .map(Hint::TooManyFlags)
        })
        .or_else(|| beyond_logic(position, &analysis, near))
}

/// The computer's next move, with its reason.
pub fn plan(position: &Position, start: Start, near: Option<Cell>) -> Option<Hint> {
    if !position.is_begun() {
        let spare = if start == Start::Anywhere { Rule::Opening } else { Rule::Classic };
        let cell = solver::first_move(position.grid(), position.assumed_mines(), spare);
        return Some(Hint::first_move(position, start, cell));
    }
    let proof = Proof::of(position, Target::Safe { near }).map(Hint::Proof);
    proof.or_else(|| beyond_logic(position, &solver::analyse(position).ok()?, near))
}

fn beyond_logic(position: &Position, analysis: &Analysis, near: Option<Cell>) -> Option<Hint> {
    if let Some(cell) = nearest(position, analysis.safe.iter().copied(), near) {
        let proof = Proof::after(position, analysis, Target::Cell(cell));
        return Some(proof.map_or(Hint::Deep(cell), Hint::Proof));
    }
    let cell = solver::best_move(position, analysis)?;
    let (risk, exact) = (analysis.probabilities[cell], analysis.counted);
    let even = exact && (risk - 0.5).abs() < 1e-9;
    Some(match even.then(|| CoinFlip::at(position, cell)).flatten() {
        Some(flip) => Hint::CoinFlip(cell, flip),
        None => {
            Hint::Guess { cell, risk, exact, reason: GuessReason::of(position, analysis, cell) }
        }
    })
}

fn nearest(
    position: &Position,
    cells: impl Iterator<Item = Cell>,
    to: Option<Cell>,
) -> Option<Cell> {
    cells.min_by_key(|&cell| to.map(|to| position.grid().distance(cell, to)))
}

impl Hint {
    /// What can truly be said of beginning with `cell`. A marked start comes first.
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
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Proof(proof) | Self::WrongFlag(_, Some(proof)) => Some(proof),
            _ => None,
        }
    }

    /// The actions that follow from the hint or, for a proof, from its first step that decides a cell.
    pub fn actions(&self, position: &Position) -> Vec<(Action, Cell)> {
        let reveal = |&cell: &Cell| {
            let unflag = (position[cell] == Tile::Flag).then_some((Action::Unflag, cell));
            unflag.into_iter().chain([(Action::Reveal, cell)])
        };
        match self {
            Self::Opening(cell)
            | Self::Deep(cell)
            | Self::Guess { cell, .. }
            | Self::CoinFlip(cell, _)
            | Self::WrongFlag(cell, _) => reveal(cell).collect(),
            Self::TooManyFlags(_) => Vec::new(),
            Self::Proof(proof) => {
                let step = proof.first_move();
                let flags = step.mines.iter().map(|&cell| (Action::Flag, cell));
                flags.chain(step.safe.iter().flat_map(reveal)).collect()
            }
        }
    }
}
