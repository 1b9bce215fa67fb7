//! Proofs from two overlapping numbers or the bare mine count, for positions too hard to count.

use super::budget::Budget;
use super::clues::Clues;
use super::groups::Groups;
use super::impossible::Impossible;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

/// Decides cells until no pair of numbers tells more, or a budget of its own is spent.
pub(super) fn decide_overlaps(known: &mut Knowledge) -> Result<(), Impossible> {
    let mut budget = Budget::full();
    loop {
        let clues = known.clues();
        if clues.mines == 0 || clues.mines == clues.unknown {
            let unknown: Vec<Cell> = known.cells(Fact::Unknown).collect();
            for cell in unknown {
                known.decide(cell, clues.mines > 0);
            }
            return known.propagate();
        }
        let proofs = overlaps(&clues)?;
        for &(cell, is_mine) in &proofs {
            known.decide(cell, is_mine);
        }
        known.propagate()?;
        let steps = clues.cells + 4 * Budget::STORED * clues.size();
        if proofs.is_empty() || budget.spend(steps).is_err() {
            return Ok(());
        }
    }
}

/// The cells that pairs of clues decide, each with whether it is a mine.
fn overlaps(clues: &Clues) -> Result<Vec<(Cell, bool)>, Impossible> {
    let groups = Groups::unordered(clues);
    let mut proofs = Vec::new();
    let mut proven = vec![false; clues.cells];
    let mut prove = |cell: u32, is_mine: bool| {
        let cell = cell as Cell;
        if !proven[cell] {
            proven[cell] = true;
            proofs.push((cell, is_mine));
        }
    };
    // For each clue, this is how many cells it shares with the current one.
    let mut shared = vec![0; clues.len()];
    let mut overlapping = Vec::new();
    for (clue, (members, mines)) in clues.iter().enumerate() {
        crate::work::checkpoint_at(clue);
        for &cell in members {
            for other in groups.clues_of(groups.of(cell as Cell)) {
                if shared[other] == 0 {
                    overlapping.push(other);
                }
                shared[other] += 1;
            }
        }
        for other in overlapping.drain(..) {
            let own_cells = members.len() - shared[other];
            shared[other] = 0;
            // This clue's own cells must hold all the mines by which it exceeds the other.
            let max_mines = clues.mines_in(other) + own_cells;
            if mines > max_mines {
                return Err(Impossible);
            }
            if mines < max_mines {
                continue;
            }
            let other_members = clues.members(other);
            for &cell in members {
                if !other_members.contains(&cell) {
                    prove(cell, true);
                }
            }
            for &cell in other_members {
                if !members.contains(&cell) {
                    prove(cell, false);
                }
            }
        }
    }
    Ok(proofs)
}
