//! Finds pockets: walled-in components whose number of mines is known.
//! No move elsewhere can tell anything about one.

use super::clues::Clues;
use super::count::Odds;
use super::endgame::MOST_CELLS;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

pub struct Pocket {
    /// Ascending.
    pub cells: Vec<Cell>,
    /// The pocket as a board of its own.
    pub clues: Clues,
}

pub fn pockets(known: &Knowledge, clues: &Clues, odds: &Odds) -> impl Iterator<Item = Pocket> {
    odds.groups.components.iter().filter_map(move |component| {
        let groups = || odds.groups.order[component.clone()].iter().map(|&group| group as usize);
        let mut cells: Vec<Cell> = groups().flat_map(|g| odds.groups.cells(g, clues)).collect();
        cells.sort_unstable();
        let is_blind = |cell: Cell| {
            matches!(known.fact(cell), Fact::Mine | Fact::Open)
                || cells.binary_search(&cell).is_ok()
        };
        let walled = |&cell: &Cell| known.grid().neighbours(cell).into_iter().all(is_blind);
        // A whole mean stands in for a fixed count. Little else gives one.
        let mines: f64 = cells.iter().map(|&cell| odds.of(cell)).sum();
        if cells.len() > MOST_CELLS
            || (mines - mines.round()).abs() > 1e-9
            || !cells.iter().all(walled)
        {
            return None;
        }
        let mut own: Vec<usize> = groups().flat_map(|group| odds.groups.clues_of(group)).collect();
        own.sort_unstable();
        own.dedup();
        let mut alone = Clues::new(clues.cells, cells.len(), mines.round() as usize);
        for clue in own {
            alone.push(clues.members(clue).iter().map(|&cell| cell as Cell), clues.mines_in(clue));
        }
        Some(Pocket { cells, clues: alone })
    })
}
