//! Finds the cells that can wait: small regions that mines and open cells cut off from the main one.
//! Only the mine count ties such a region to the rest, and that says the most when the rest is done.

use super::knowledge::Knowledge;
use crate::rules::Cell;

/// A region of so many cells is not small.
const ROOMY: usize = 40;

/// Those among `cells`, which are all that are unknown.
pub fn outliers(known: &Knowledge, cells: &[Cell]) -> Vec<Cell> {
    let (mut seen, mut found) = (vec![false; known.grid().cells()], Vec::new());
    for &first in cells {
        let start = found.len();
        if !std::mem::replace(&mut seen[first], true) {
            found.push(first);
        }
        let mut at = start;
        while let Some(&cell) = found.get(at) {
            crate::work::checkpoint_at(at);
            known.grid().each_neighbour(cell, |other| {
                if known.is_unknown(other) && !std::mem::replace(&mut seen[other], true) {
                    found.push(other);
                }
            });
            at += 1;
        }
        if at - start >= ROOMY.min(cells.len().div_ceil(2)) {
            found.truncate(start);
        }
    }
    // With no main region, none can wait for it.
    if found.len() < cells.len() { found } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::knowledge::Fact;

    /// On a board that has mines all down some columns.
    fn beside(walls: &[usize]) -> Vec<Cell> {
        let mut known = Knowledge::covered("square-11x2".parse().unwrap(), 8);
        walls.iter().flat_map(|&wall| [wall, wall + 11]).for_each(|cell| known.decide(cell, true));
        let mut found = outliers(&known, &known.cells(Fact::Unknown).collect::<Vec<_>>());
        found.sort_unstable();
        found
    }

    #[test]
    fn a_small_region_waits_only_for_a_main_one() {
        assert_eq!(beside(&[2]), [0, 1, 11, 12]);
        assert_eq!(beside(&[1, 9]), [0, 10, 11, 21]);
        for walls in [&[][..], &[5], &[3, 7]] {
            assert!(beside(walls).is_empty(), "{walls:?}");
        }
    }
}
