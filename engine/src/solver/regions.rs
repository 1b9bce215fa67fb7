//! Finds the cells that can wait: small regions that mines and open cells cut off from the main
//! one. Only the mine count ties such a region to the rest, and that says the most when the rest is
//! done.

use super::knowledge::Knowledge;
use crate::rules::Cell;

/// A region of so many cells is not small.
const MIN_MAIN_CELLS: usize = 40;

/// The cells that can wait, among `cells`, which are all that are unknown.
pub(super) fn outliers(known: &Knowledge, cells: &[Cell]) -> Vec<Cell> {
    let mut seen = vec![false; known.grid().cells()];
    let mut found = Vec::new();
    for &first in cells {
        if seen[first] {
            continue;
        }
        seen[first] = true;
        let start = found.len();
        found.push(first);
        let mut next = start;
        while let Some(&cell) = found.get(next) {
            crate::work::checkpoint_at(next);
            known.grid().each_neighbour(cell, |other| {
                if known.is_unknown(other) && !seen[other] {
                    seen[other] = true;
                    found.push(other);
                }
            });
            next += 1;
        }
        let is_main = next - start >= MIN_MAIN_CELLS.min(cells.len().div_ceil(2));
        if is_main {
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

    /// The outliers of a board that has mines all down some columns.
    fn beside(walls: &[usize]) -> Vec<Cell> {
        let mut known = Knowledge::covered("square-11x2".parse().unwrap(), 8);
        for &wall in walls {
            known.decide(wall, true);
            known.decide(wall + 11, true);
        }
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
