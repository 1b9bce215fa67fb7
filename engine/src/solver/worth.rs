//! What every guess of a position is worth, for a learner to copy.

use super::analysis::{Analysis, Survey};
use super::budget::Budget;
use super::coin_flips::coin_flip;
use super::endgame;
use super::groups::FREE;
use super::guess::knowledge;
use super::knowledge::Fact;
use super::lookahead::Judge;
use super::threats::traps;
use crate::rules::{Cell, Position};

/// Guesses that score this much less than the best are judged by their safety alone.
const SLACK: f64 = 0.06;

/// About what each cell is worth as a guess, where the best is worth 1. A cell of a 50/50 that
/// nothing can decide gets −1: it is due before them all.
/// `analysis` must be that of `position`, and have no safe cell.
pub fn worths(position: &Position, analysis: &Analysis) -> Option<Vec<f64>> {
    let mut known = knowledge(position, analysis).filter(|_| analysis.counted)?;
    let survey = &Survey::new(&mut known).ok()?;
    let Survey { clues, odds, .. } = survey;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let mut worths = vec![0.0; position.grid().cells()];
    if endgame::is_small(&cells, odds)
        && let Some(chances) =
            endgame::chances(&known, clues, (&cells, &cells), &mut Budget::pocket())
    {
        cells.iter().zip(chances).for_each(|(&cell, chance)| worths[cell] = chance);
    } else {
        let guesses =
            Judge::new(&known, survey, &cells, &traps(&known, odds, &cells)).rivals(SLACK);
        let best = guesses.iter().max_by(|a, b| a.worth.total_cmp(&b.worth));
        let is_free = |cell: &Cell| odds.groups.of(*cell) == FREE;
        let inland = |cell: Cell| {
            let around = known.unknown_around(cell);
            (is_free(&cell) && around.iter().all(is_free)).then_some(around.len())
        };
        for &cell in &cells {
            let room = inland(cell);
            let is_like = |other: Cell| other == cell || room.is_some() && inland(other) == room;
            let safety = 1.0 - odds.of(cell);
            worths[cell] = match (guesses.iter().find(|guess| is_like(guess.cell)), best) {
                (Some(guess), Some(best)) => best.score + guess.worth - best.worth,
                (None, Some(best)) => (safety / best.safety).min(1.0) * (1.0 - SLACK) * best.score,
                (_, None) => safety,
            };
        }
    }
    for &cell in &cells {
        if worths[cell] >= 0.0
            && let Some(sides) = coin_flip(&known, clues, odds, cell, &mut Budget::quick())
        {
            sides.concat().into_iter().for_each(|cell| worths[cell] = -1.0);
        }
    }
    let most = worths.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Some(worths.into_iter().map(|worth| (worth / most).max(-1.0)).collect())
}
