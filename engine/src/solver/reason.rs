//! Why the best guess is worth more risk than the safest one.

use super::analysis::{Analysis, Survey};
use super::budget::Budget;
use super::coin_flips::unavoidable_chain;
use super::endgame;
use super::guess::{due, knowledge, safest};
use super::knowledge::Fact;
use super::lookahead::Judge;
use super::threats::traps;
use crate::rules::{Cell, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessReason {
    pub safest: Cell,
    /// That cell's chance of a mine.
    pub lowest: f64,
    pub edge: Edge,
}

/// A pair of chances is the guess's and the safest cell's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    /// Of winning, with perfect play.
    Wins(f64, f64),
    /// Nothing elsewhere can decide it, so it must be made some time.
    Due,
    /// The safest cell's number is known in advance.
    News,
    /// Of showing a safe cell, if survived.
    Progress(f64, f64),
    /// It settles a 50/50 that may form.
    Relief,
    /// It tends to leave an easier position.
    Prospects,
}

/// A difference that shows in a percentage.
const VISIBLE: f64 = 0.001;

impl GuessReason {
    /// For the `best` guess of a position with this `analysis`. `None` if no cell is safer.
    pub fn of(position: &Position, analysis: &Analysis, best: Cell) -> Option<Self> {
        let mut known =
            knowledge(position, analysis).filter(|known| known.is_counted() && analysis.counted)?;
        let survey = Survey::new(&mut known).ok()?;
        let Survey { clues, odds, .. } = &survey;
        let safest = safest(&known, |cell| odds.of(cell))?;
        let lowest = Some(odds.of(safest)).filter(|lowest| lowest + VISIBLE <= odds.of(best))?;
        let reason = |edge| Some(Self { safest, lowest, edge });
        let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
        let asked = (&cells[..], &[best, safest][..]);
        if endgame::is_small(&cells, odds)
            && let Some(&[own, other]) =
                endgame::chances(&known, clues, asked, &mut Budget::guess()).as_deref()
            && own >= other + VISIBLE
        {
            return reason(Edge::Wins(own, other));
        }
        let traps = traps(&known, odds, &cells);
        let due =
            unavoidable_chain(&known, clues).or_else(|| Some(due(&known, &survey, &traps)?.0));
        if due == Some(best) {
            return reason(Edge::Due);
        }
        let mut judge = Judge::new(&known, &survey, &cells, &traps);
        let Some(other) = judge.appraise(safest, 0.0).ok()? else { return reason(Edge::News) };
        let Some(own) = judge.appraise(best, 0.0).ok()? else { return reason(Edge::Prospects) };
        // By how much each of the two wins games.
        match (0.15 * (own.progress - other.progress), own.relief - other.relief) {
            (progress, relief) if progress.max(relief) < VISIBLE => reason(Edge::Prospects),
            (progress, relief) if progress >= relief => {
                reason(Edge::Progress(own.progress, other.progress))
            }
            _ => reason(Edge::Relief),
        }
    }
}
