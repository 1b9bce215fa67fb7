//! Finds pockets: walled-in components whose number of mines is known.
//! No move elsewhere can tell anything about one.

use super::budget::Budget;
use super::clues::Clues;
use super::count::{GroupOdds, count_layouts};
use super::endgame::{self, MAX_CELLS, MAX_LAYOUTS};
use super::groups::Groups;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

pub(super) struct WalledPocket {
    /// Its cells, ascending.
    pub cells: Vec<Cell>,
    /// The pocket as a board of its own.
    clues: Clues,
}

/// The pockets of a position whose layouts were counted, smallest first.
pub(super) fn pockets(
    known: &Knowledge,
    clues: &Clues,
    odds: &GroupOdds,
) -> impl Iterator<Item = WalledPocket> {
    let groups = &odds.groups;
    groups.components.iter().zip(&odds.fixed_mines).filter_map(move |(component, &mines)| {
        WalledPocket::new(known, clues, groups, &groups.order[component.clone()], mines?)
    })
}

impl WalledPocket {
    /// The pocket that the groups of one `component` make. `None` if they are not walled in, or are
    /// too large to search.
    fn new(
        known: &Knowledge,
        clues: &Clues,
        groups: &Groups,
        component: &[u32],
        mines: usize,
    ) -> Option<Self> {
        let mut cells: Vec<Cell> =
            component.iter().flat_map(|&group| groups.cells(group as usize, clues)).collect();
        if cells.len() > MAX_CELLS {
            return None;
        }
        cells.sort_unstable();
        for &cell in &cells {
            for other in known.grid().neighbours(cell) {
                let is_wall = matches!(known.fact(other), Fact::Mine | Fact::Open);
                if !is_wall && cells.binary_search(&other).is_err() {
                    return None;
                }
            }
        }

        let mut indices: Vec<usize> =
            component.iter().flat_map(|&group| groups.clues_of(group as usize)).collect();
        indices.sort_unstable();
        indices.dedup();
        let mut own_clues = Clues::new(clues.cells, cells.len(), mines);
        for clue in indices {
            own_clues.push(clues.cells_in(clue), clues.mines_in(clue));
        }
        Some(Self { cells, clues: own_clues })
    }

    /// A pocket is a small game that must be won some time, so it is searched like an end game.
    pub fn best_guess(&self, known: &Knowledge, budget: &mut Budget) -> Option<Cell> {
        if count_layouts(&self.clues, budget).ok()?.narrow() > MAX_LAYOUTS {
            return None;
        }
        let (cell, _) = endgame::search(known, &self.clues, &self.cells, budget)?;
        Some(cell)
    }
}
