//! Chooses the move: the first, a safe one, or the guess most likely to win the game.

use super::analysis::{Analysis, Survey};
use super::budget::Budget;
use super::clues::Clues;
use super::coin_flips::{twins, unavoidable_chain};
use super::count::Odds;
use super::endgame;
use super::knowledge::{Fact, Knowledge};
use super::lookahead::best_guess;
use super::pocket::pockets;
use crate::generate::Spare;
use crate::rules::{Cell, Grid, Position};

/// The cell to open a game with.
pub fn first_move(grid: Grid, mines: usize, spare: Spare) -> Cell {
    // A little way in from a corner, an opening has the most edge to work along.
    let inset = if grid.cells() > 256 { 3 } else { 2 };
    let along = |side: usize| inset.min((side - 1) / 2);
    let inside = grid.cell(along(grid.width()), along(grid.height()), along(grid.layers()));
    // With no opening promised, a corner is the likeliest zero.
    let opens = |&cell: &Cell| mines < grid.cells() - grid.neighbours(cell).len();
    inside.filter(|cell| spare == Spare::Opening && opens(cell)).unwrap_or(0)
}

/// A safe cell if there is one, or else the best guess. `None` if no covered cell can be safe.
/// `analysis` must be that of `position`.
pub fn best_move(position: &Position, analysis: &Analysis) -> Option<Cell> {
    if let Some(&cell) = analysis.safe.first() {
        return Some(cell);
    }
    let mut known = Knowledge::of(position).ok()?;
    analysis.mines.iter().for_each(|&cell| known.decide(cell, true));
    known.propagate().ok()?;
    if !analysis.exact {
        return safest(&known, |cell| analysis.probabilities[cell]);
    }
    let survey = Survey::new(&mut known).ok()?;
    guess(&known, &survey)
}

/// Each guess's chance of winning with perfect play after it, if every layout can be searched.
/// `analysis` must be that of `position`, and have no safe cell.
pub fn winning_chances(position: &Position, analysis: &Analysis) -> Option<Vec<(Cell, f64)>> {
    let mut known =
        Knowledge::of(position).ok().filter(|known| known.is_counted() && analysis.exact)?;
    analysis.mines.iter().for_each(|&cell| known.decide(cell, true));
    known.propagate().ok()?;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let clues = Some(known.clues()).filter(|_| cells.len() <= endgame::MOST_CELLS)?;
    let budget = &mut Budget::full();
    (super::count::layouts(&clues, budget).ok()?.narrow() <= 10.0 * endgame::MOST_LAYOUTS)
        .then_some(())?;
    Some(cells.iter().copied().zip(endgame::chances(&known, &clues, &cells, budget)?).collect())
}

/// The best guess, where no unknown cell is certain.
pub fn guess(known: &Knowledge, survey: &Survey) -> Option<Cell> {
    let Survey { clues, odds, exact, .. } = survey;
    let planned = if *exact && known.is_counted() { plan(known, clues, odds) } else { None };
    planned.or_else(|| safest(known, |cell| odds.of(cell)))
}

fn plan(known: &Knowledge, clues: &Clues, odds: &Odds) -> Option<Cell> {
    if let Some(cell) = unavoidable_chain(known, clues) {
        return Some(cell);
    }
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let budget = &mut Budget::endgame();
    if cells.len() <= endgame::MOST_CELLS
        && odds.layouts.narrow() <= endgame::MOST_LAYOUTS
        && let Some(cell) = endgame::search(known, clues, &cells, budget)
    {
        return Some(cell);
    }
    let twins = twins(known, odds, &cells);
    (twins.iter().find_map(|twins| twins.unavoidable(clues, odds)))
        .or_else(|| pocket_guess(known, clues, odds))
        .or_else(|| best_guess(known, clues, odds, &cells, &twins))
}

fn pocket_guess(known: &Knowledge, clues: &Clues, odds: &Odds) -> Option<Cell> {
    let budget = &mut Budget::endgame();
    pockets(known, clues, odds).find_map(|pocket| pocket.best_guess(known, budget))
}

/// The unknown cell with the lowest chance of a mine; of equals, the likeliest to be a zero.
fn safest(known: &Knowledge, chance: impl Fn(Cell) -> f64) -> Option<Cell> {
    let lowest = known.cells(Fact::Unknown).map(&chance).fold(1.0, f64::min);
    let equals = known.cells(Fact::Unknown).filter(|&cell| chance(cell) == lowest);
    equals.min_by_key(|&cell| known.unknown_around(cell).len())
}
