//! Finds pockets: walled-in components whose number of mines is known.
//! No move elsewhere can tell anything about one.

use super::budget::Budget;
use super::clues::Clues;
use super::count::{Odds, layouts};
use super::endgame::{self, MOST_CELLS, MOST_LAYOUTS};
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

pub struct Pocket {
    /// Ascending.
    pub cells: Vec<Cell>,
    /// The pocket as a board of its own.
    clues: Clues,
}

impl Pocket {
    /// It is a small game of its own that must be won some time, so it is searched like an end game.
    pub fn best_guess(&self, known: &Knowledge, budget: &mut Budget) -> Option<Cell> {
        if layouts(&self.clues, budget).ok()?.narrow() > MOST_LAYOUTS {
            return None;
        }
        Some(endgame::search(known, &self.clues, &self.cells, budget)?.0)
    }
}

pub fn pockets(known: &Knowledge, clues: &Clues, odds: &Odds) -> impl Iterator<Item = Pocket> {
    odds.groups.components.iter().zip(&odds.fixed).filter_map(move |(component, &mines)| {
        let mines = mines?;
        let groups = || odds.groups.order[component.clone()].iter().map(|&group| group as usize);
        let mut cells: Vec<Cell> = groups().flat_map(|g| odds.groups.cells(g, clues)).collect();
        cells.sort_unstable();
        let is_blind = |cell: Cell| {
            matches!(known.fact(cell), Fact::Mine | Fact::Open)
                || cells.binary_search(&cell).is_ok()
        };
        let walled = |&cell: &Cell| known.grid().neighbours(cell).into_iter().all(is_blind);
        if cells.len() > MOST_CELLS || !cells.iter().all(walled) {
            return None;
        }
        let mut own: Vec<usize> = groups().flat_map(|group| odds.groups.clues_of(group)).collect();
        own.sort_unstable();
        own.dedup();
        let mut alone = Clues::new(clues.cells, cells.len(), mines);
        for clue in own {
            alone.push(clues.members(clue).iter().map(|&cell| cell as Cell), clues.mines_in(clue));
        }
        Some(Pocket { cells, clues: alone })
    })
}
