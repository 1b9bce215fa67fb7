//! Whether the move that lost a game could have been avoided.

use crate::rules::{Cell, Luck, Position};
use crate::{logic, solver};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The numbers proved that the cell held a mine.
    ProvenMine,
    /// A guess while this cell was provably safe; `hard` if that took more than a person's logic.
    Needless { safe: Cell, hard: bool },
    /// No cell was known to be safe. The risks are this cell's, and the lowest on the board.
    Forced { risk: f64, lowest: f64, exact: bool },
}

/// Judges revealing `cell` in the position as it was just before.
pub fn verdict(before: &Position, cell: Cell, luck: Luck) -> Option<Verdict> {
    let analysis = solver::analyse(before).ok()?;
    if analysis.mines.contains(&cell) {
        return Some(Verdict::ProvenMine);
    }
    // A coin flip that no later move could have settled is no worse for being taken early, unless
    // waiting would have had it forgiven.
    if luck != Luck::Forgiving
        && let Some(lowest) = solver::Tracker::of(before).ok()?.unavoidable(cell)
    {
        return Some(Verdict::Forced { risk: analysis.probabilities[cell], lowest, exact: true });
    }
    let easy = logic::next_steps(before).and_then(|steps| Some(steps.last()?.cells[0]));
    if let Some(safe) = easy.or(analysis.safe.first().copied()) {
        return Some(Verdict::Needless { safe, hard: easy.is_none() });
    }
    let covered = (0..before.grid().cells()).filter(|&other| !before[other].is_open());
    let lowest = covered.map(|other| analysis.probabilities[other]).fold(1.0, f64::min);
    Some(Verdict::Forced { risk: analysis.probabilities[cell], lowest, exact: analysis.exact })
}
