//! What every guess of a position is worth, for a learner to copy.

use super::analysis::Analysis;
use super::budget::Budget;
use super::coin_flips::coin_flip;
use super::count::GroupOdds;
use super::endgame;
use super::knowledge::{Fact, Knowledge};
use super::lookahead::Lookahead;
use super::survey::Survey;
use super::threats::traps;
use crate::rules::{Cell, Position};

/// Guesses that score this much less than the best are judged by their safety alone.
const SLACK: f64 = 0.06;

/// About what each cell is worth as a guess, where the best is worth 1. A cell of a 50/50 that
/// nothing can decide gets −1, which marks it as due before all others. `None` if the layouts were
/// not counted.
///
/// `analysis` must be that of `position`, and have no safe cell.
pub fn worths(position: &Position, analysis: &Analysis) -> Option<Vec<f64>> {
    if !analysis.counted {
        return None;
    }
    let mut known = analysis.knowledge(position)?;
    let survey = Survey::new(&mut known).ok()?;
    let Survey { clues, odds, .. } = &survey;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let unknown_worths = if endgame::is_small(&cells, odds)
        && let Some(chances) =
            endgame::chances(&known, clues, &cells, &cells, &mut Budget::pocket())
    {
        chances
    } else {
        worths_by_lookahead(&known, &survey, &cells)
    };

    let mut worths = vec![0.0; position.grid().cells()];
    for (&cell, worth) in cells.iter().zip(unknown_worths) {
        worths[cell] = worth;
    }
    for &cell in &cells {
        if worths[cell] >= 0.0
            && let Some(sides) = coin_flip(&known, clues, odds, cell, &mut Budget::quick())
        {
            for member in sides.concat() {
                worths[member] = -1.0;
            }
        }
    }
    let max = worths.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Some(worths.into_iter().map(|worth| (worth / max).max(-1.0)).collect())
}

/// The worth of each of the unknown `cells`, in their order.
fn worths_by_lookahead(known: &Knowledge, survey: &Survey, cells: &[Cell]) -> Vec<f64> {
    let odds = &survey.odds;
    let traps = traps(known, odds, cells);
    let guesses = Lookahead::new(known, survey, cells, &traps).rivals(SLACK);
    let Some(best) = guesses.iter().max_by(|a, b| a.worth.total_cmp(&b.worth)) else {
        return cells.iter().map(|&cell| 1.0 - odds.of(cell)).collect();
    };
    let mut worths = Vec::with_capacity(cells.len());
    for &cell in cells {
        // Inland cells with the same number of neighbours are alike, and only a few are scored.
        let neighbours = inland_neighbours(known, odds, cell);
        let is_alike = |other: Cell| {
            other == cell
                || (neighbours.is_some() && inland_neighbours(known, odds, other) == neighbours)
        };
        let safety = 1.0 - odds.of(cell);
        worths.push(match guesses.iter().find(|guess| is_alike(guess.cell)) {
            Some(guess) => best.score + guess.worth - best.worth,
            None => (safety / best.safety).min(1.0) * (1.0 - SLACK) * best.score,
        });
    }
    worths
}

/// How many unknown neighbours a cell has, if no number touches it or any of them.
fn inland_neighbours(known: &Knowledge, odds: &GroupOdds, cell: Cell) -> Option<usize> {
    let around = known.unknown_around(cell);
    if odds.is_free(cell) && around.iter().all(|&other| odds.is_free(other)) {
        Some(around.len())
    } else {
        None
    }
}
