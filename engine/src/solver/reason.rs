//! Why the best guess is worth more risk than the safest one.

use super::analysis::Analysis;
use super::budget::Budget;
use super::coin_flips::unavoidable_chain;
use super::endgame;
use super::guess::{safest, unavoidable_guess};
use super::knowledge::{Fact, Knowledge};
use super::lookahead::Lookahead;
use super::survey::Survey;
use super::threats::traps;
use crate::rules::{Cell, Position};

/// The smallest difference that shows in a percentage.
const VISIBLE: f64 = 0.001;
/// About how many games are won for each gain in the chance of showing a safe cell.
const WINS_PER_PROGRESS: f64 = 0.15;

/// Why the best guess is not the safest cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuessReason {
    /// The cell with the lowest chance of a mine.
    pub safest: Cell,
    /// The safest cell's chance of a mine.
    pub min_risk: f64,
    /// What makes the best guess better.
    pub advantage: Advantage,
}

/// What the best guess has over the safest cell. In a pair of chances, the guess's comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advantage {
    /// It has a higher chance of winning, with perfect play.
    Wins(f64, f64),
    /// Nothing elsewhere can decide it, so it must be made some time.
    Due,
    /// The safest cell's number is known in advance.
    News,
    /// It has a higher chance of showing a safe cell, if it is survived.
    Progress(f64, f64),
    /// It decides a 50/50 that may form.
    Relief,
    /// It tends to leave an easier position.
    Prospects,
}

impl GuessReason {
    /// The reason for the `best` guess of a position with this `analysis`. `None` if no cell is
    /// safer, or the odds are not exact.
    pub fn of(position: &Position, analysis: &Analysis, best: Cell) -> Option<Self> {
        let mut known = analysis.knowledge(position)?;
        if !known.has_mine_count() || !analysis.counted || best >= position.grid().cells() {
            return None;
        }
        let survey = Survey::new(&mut known).ok()?;
        let safest = safest(&known, |cell| survey.odds.of(cell))?;
        let lowest = survey.odds.of(safest);
        if lowest + VISIBLE > survey.odds.of(best) {
            return None;
        }
        let edge = advantage(&known, &survey, best, safest)?;
        Some(Self { safest, min_risk: lowest, advantage: edge })
    }
}

/// What `best` has over `safest`. `None` if looking ahead runs past its budget.
fn advantage(known: &Knowledge, survey: &Survey, best: Cell, safest: Cell) -> Option<Advantage> {
    let Survey { clues, odds, .. } = survey;
    let cells: Vec<Cell> = known.cells(Fact::Unknown).collect();
    if endgame::is_small(&cells, odds) {
        let chances = endgame::chances(known, clues, &cells, &[best, safest], &mut Budget::guess());
        if let Some(&[own, other]) = chances.as_deref()
            && own >= other + VISIBLE
        {
            return Some(Advantage::Wins(own, other));
        }
    }

    let traps = traps(known, odds, &cells);
    let unavoidable = match unavoidable_chain(known, clues) {
        Some(cell) => Some(cell),
        None => unavoidable_guess(known, survey, &traps).map(|guess| guess.cell),
    };
    if unavoidable == Some(best) {
        return Some(Advantage::Due);
    }

    let mut lookahead = Lookahead::new(known, survey, &cells, &traps);
    let Some(other) = lookahead.score(safest, 0.0).ok()? else {
        return Some(Advantage::News);
    };
    let Some(own) = lookahead.score(best, 0.0).ok()? else {
        return Some(Advantage::Prospects);
    };
    let wins_by_progress = WINS_PER_PROGRESS * (own.progress - other.progress);
    let wins_by_relief = own.relief - other.relief;
    if wins_by_progress.max(wins_by_relief) < VISIBLE {
        Some(Advantage::Prospects)
    } else if wins_by_progress >= wins_by_relief {
        Some(Advantage::Progress(own.progress, other.progress))
    } else {
        Some(Advantage::Relief)
    }
}
