//! Proofs from two overlapping numbers or the bare mine count, for positions too hard to count.

use super::Impossible;
use super::budget::Budget;
use super::clues::Clues;
use super::groups::Groups;
use super::knowledge::{Fact, Knowledge};
use crate::rules::Cell;

/// Decides cells until no pair of numbers tells more, or a budget of its own is spent.
pub fn decide_overlaps(known: &mut Knowledge) -> Result<(), Impossible> {
    let mut budget = Budget::full();
    loop {
        let clues = known.clues();
        if clues.mines == 0 || clues.mines == clues.unknown {
            for cell in known.cells(Fact::Unknown).collect::<Vec<_>>() {
                known.decide(cell, clues.mines > 0);
            }
            return known.propagate();
        }
        let proofs = overlaps(&clues)?;
        proofs.iter().for_each(|&(cell, mine)| known.decide(cell, mine));
        known.propagate()?;
        if proofs.is_empty()
            || budget.spend(clues.cells + 4 * Budget::STORED * clues.size()).is_err()
        {
            return Ok(());
        }
    }
}

/// Cells, each with whether it is a mine.
fn overlaps(clues: &Clues) -> Result<Vec<(Cell, bool)>, Impossible> {
    let groups = Groups::unordered(clues);
    let mut proofs = Vec::new();
    let mut proven = vec![false; clues.cells];
    let mut shared = vec![0; clues.len()];
    let mut others = Vec::new();
    for (clue, (members, mines)) in clues.iter().enumerate() {
        crate::work::checkpoint_at(clue);
        for other in members.iter().flat_map(|&cell| groups.clues_of(groups.of(cell as Cell))) {
            if shared[other] == 0 {
                others.push(other);
            }
            shared[other] += 1;
        }
        for other in others.drain(..) {
            let shared = std::mem::take(&mut shared[other]);
            let (theirs, alone) = (clues.members(other), members.len() - shared);
            // This clue's own cells must hold all the mines by which it exceeds the other.
            let most = clues.mines_in(other) + alone;
            if mines > most {
                return Err(Impossible);
            }
            if mines == most {
                let mined = members.iter().filter(|cell| !theirs.contains(cell)).map(|c| (c, true));
                let safe = theirs.iter().filter(|cell| !members.contains(cell)).map(|c| (c, false));
                for (&cell, mine) in mined.chain(safe) {
                    if !std::mem::replace(&mut proven[cell as Cell], true) {
                        proofs.push((cell as Cell, mine));
                    }
                }
            }
        }
    }
    Ok(proofs)
}
