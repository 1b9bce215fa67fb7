//! What every guess of a position is worth, for a learner to copy.

use super::analysis::{Analysis, Survey};
use super::budget::Budget;
use super::coin_flips::twins;
use super::endgame;
use super::groups::FREE;
use super::guess::knowledge;
use super::knowledge::Fact;
use super::lookahead::appraise;
use crate::rules::{Cell, Position};

/// Guesses that score this much less than the best are judged by their safety alone.
const SLACK: f64 = 0.06;

/// About what each cell is worth as a guess, where the best is worth 1. It leaves 50/50s for last.
/// `analysis` must be that of `position`, and have no safe cell.
pub fn worths(position: &Position, analysis: &Analysis) -> Option<Vec<f64>> {
    let mut known = knowledge(position, analysis).filter(|_| analysis.exact)?;
    let Survey { clues, odds, .. } = &Survey::new(&mut known).ok()?;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    let mut worths = vec![0.0; position.grid().cells()];
    if endgame::is_small(&cells, odds)
        && let Some(chances) =
            endgame::chances(&known, clues, (&cells, &cells), &mut Budget::pocket())
    {
        cells.iter().zip(chances).for_each(|(&cell, chance)| worths[cell] = chance);
    } else {
        let guesses = appraise(&known, clues, odds, &cells, &twins(&known, odds, &cells), SLACK);
        let best = guesses.iter().max_by(|a, b| a.score.total_cmp(&b.score))?;
        let is_free = |cell: &Cell| odds.groups.of(*cell) == FREE;
        let inland = |cell: Cell| {
            let around = known.unknown_around(cell);
            (is_free(&cell) && around.iter().all(is_free)).then_some(around.len())
        };
        for &cell in &cells {
            let room = inland(cell);
            let is_like = |other: Cell| other == cell || room.is_some() && inland(other) == room;
            let outdone =
                ((1.0 - odds.of(cell)) / best.safety).min(1.0) * (1.0 - SLACK) * best.score;
            worths[cell] = guesses
                .iter()
                .find(|guess| is_like(guess.cell))
                .map_or(outdone, |guess| guess.score);
        }
    }
    let most = worths.iter().copied().fold(0.0, f64::max);
    (most > 0.0).then(|| worths.into_iter().map(|worth| worth / most).collect())
}
