//! Gets the odds of the unknown cells by the best means that the work budget allows.

use super::bounds::check_count;
use super::budget::{Budget, CountError};
use super::clues::Clues;
use super::count::{GroupOdds, Shares, shares};
use super::diagram::Diagram;
use super::estimate::estimate;
use super::groups::Groups;
use super::impossible::Impossible;
use super::knowledge::{Fact, Knowledge};
use super::overlap::decide_overlaps;
use super::weight::Wide;
use crate::rules::Cell;

/// The chances of the cells that are still unknown.
pub(super) struct Survey {
    pub clues: Clues,
    pub odds: GroupOdds,
    /// Whether the layouts were counted. If not, the odds are estimates and have no count of
    /// layouts.
    pub counted: bool,
    /// The steps that it took.
    pub work: usize,
}

impl Survey {
    /// May decide cells on the way. Where the layouts are too many to count, it decides all that a
    /// person's logic does, so that no hint can prove what the solver does not know.
    pub fn new(known: &mut Knowledge) -> Result<Self, Impossible> {
        let first = Self::by_counting(known)?;
        if first.counted {
            return Ok(first);
        }
        let conclusions = known.decide_by_logic()?;
        let work = first.work + conclusions.work;
        if conclusions.cells.is_empty() {
            return Ok(Self { work, ..first });
        }
        // With fewer cells left to count, the count may be within the budget.
        let second = Self::by_counting(known)?;
        Ok(Self { work: work + second.work, ..second })
    }

    /// Tries a quick count, then a full count of what pairs of numbers leave, and then an estimate.
    pub fn by_counting(known: &mut Knowledge) -> Result<Self, Impossible> {
        let clues = known.clues();
        let mut budget = Budget::quick();
        match GroupOdds::new(&clues, &mut budget) {
            Ok(odds) => {
                let work = Budget::quick().left() - budget.left();
                return Ok(Self { clues, odds, counted: true, work });
            }
            Err(CountError::Impossible) => return Err(Impossible),
            Err(CountError::OverBudget) => decide_overlaps(known)?,
        }

        let clues = known.clues();
        let mut budget = Budget::full();
        let groups = Groups::new(&clues);
        let diagram = Diagram::new(&clues, &groups, &mut budget)?;
        let count = shares(&clues, &groups, &diagram, &mut budget);
        let counted = count.is_ok();
        let Shares { chances, layouts, fixed_mines } = match count {
            Ok(shares) => shares,
            Err(CountError::Impossible) => return Err(Impossible),
            Err(CountError::OverBudget) => {
                check_count(&clues)?;
                let chances = estimate(&clues, &groups, &diagram);
                Shares { chances, layouts: Wide::from(0.0), fixed_mines: Vec::new() }
            }
        };
        let odds = GroupOdds { groups, chances, layouts, fixed_mines };
        let work = Budget::quick().left() + Budget::full().left() - budget.left();
        Ok(Self { clues, odds, counted, work })
    }

    /// Decides the cells that it proves, and returns whether there were any.
    pub fn decide(&self, known: &mut Knowledge) -> Result<bool, Impossible> {
        let is_certain = |&cell: &Cell| [0.0, 1.0].contains(&self.odds.of(cell));
        let certain: Vec<Cell> = known.cells(Fact::Unknown).filter(is_certain).collect();
        for &cell in &certain {
            known.decide(cell, self.odds.of(cell) == 1.0);
        }
        known.propagate()?;
        Ok(!certain.is_empty())
    }
}
