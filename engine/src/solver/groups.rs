//! Gathers cells that are in the same clues, splits them into components and orders each.

use std::ops::Range;

use super::clues::Clues;
use crate::rules::Cell;

/// The group of the cells that are in no clue.
pub(super) const FREE: usize = 0;

/// With more clues than this begun and not finished, a component is beyond counting.
pub(super) const MAX_OPEN_CLUES: usize = 512;

/// With more groups than this, the ordering stops looking for the best clue.
const MAX_ORDERED_GROUPS: usize = 100_000;

/// A set of clues: those of `parent`, and one more. Groups that lose all their cells stay as links.
#[derive(Clone, Copy)]
struct GroupNode {
    parent: u32,
    clue: u32,
    /// The group that was last split from this one.
    child: u32,
    /// How many cells are in exactly these clues.
    size: u32,
}

/// A *group* is the unknown cells that are in the same clues. Each is known by its index.
pub(super) struct Groups {
    of_cell: Vec<u32>,
    groups: Vec<GroupNode>,
    /// The groups that have cells, except [`FREE`], one component after another.
    pub order: Vec<u32>,
    /// The ranges of `order` that share no clue, shortest first.
    pub components: Vec<Range<usize>>,
}

impl Groups {
    pub fn new(clues: &Clues) -> Self {
        let mut groups = Self::unordered(clues);
        groups.arrange(clues);
        groups
    }

    /// The groups alone, with no order and no components.
    pub fn unordered(clues: &Clues) -> Self {
        let mut of_cell = vec![FREE as u32; clues.cells];
        let mut groups = Vec::with_capacity(clues.size() + 1);
        groups.push(GroupNode { parent: 0, clue: u32::MAX, child: 0, size: clues.unknown as u32 });
        for (clue, (members, _)) in (0..).zip(clues.iter()) {
            crate::work::checkpoint_at(clue as usize);
            let first_new = groups.len() as u32;
            for &cell in members {
                let parent = of_cell[cell as usize];
                let old = parent as usize;
                if groups[old].child < first_new {
                    groups[old].child = groups.len() as u32;
                    groups.push(GroupNode { parent, clue, child: 0, size: 0 });
                }
                let new = groups[old].child;
                groups[old].size -= 1;
                groups[new as usize].size += 1;
                of_cell[cell as usize] = new;
            }
        }
        Self { of_cell, groups, order: Vec::new(), components: Vec::new() }
    }

    /// Always finishes the clue that is nearest to finished. That keeps few clues half done, and
    /// the cost of counting is exponential in their number.
    fn arrange(&mut self, clues: &Clues) {
        let mut order = Vec::with_capacity(self.len());
        // For each clue, this is how many of its groups have no place in the order yet.
        let mut waiting = vec![0u8; clues.len()];
        for group in self.occupied() {
            for clue in self.clues_of(group) {
                waiting[clue] += 1;
            }
        }
        let mut begun = vec![false; clues.len()];
        let mut placed = vec![false; self.len()];
        let mut open = Vec::with_capacity(32);
        for first in 0..clues.len() {
            if begun[first] {
                continue;
            }
            begun[first] = true;
            let start = order.len();
            open.push(first);
            let mut hopeless = false;
            while let Some(last) = open.len().checked_sub(1) {
                hopeless |= last > MAX_OPEN_CLUES || order.len() > MAX_ORDERED_GROUPS;
                // The search is quadratic at worst, so it looks at recent clues only when large.
                let from = if hopeless { last.saturating_sub(16) } else { 0 };
                let next = (from..=last).min_by_key(|&index| waiting[open[index]]).unwrap_or(last);
                for &cell in clues.members(open.remove(next)) {
                    let group = self.of(cell as Cell);
                    if placed[group] {
                        continue;
                    }
                    placed[group] = true;
                    crate::work::checkpoint_at(order.len());
                    order.push(group as u32);
                    for clue in self.clues_of(group) {
                        waiting[clue] -= 1;
                        if !begun[clue] {
                            begun[clue] = true;
                            open.push(clue);
                        }
                    }
                }
            }
            self.components.push(start..order.len());
        }
        // A component that exhausts the budget then costs the smaller ones nothing.
        self.components.sort_by_key(Range::len);
        self.order = order;
    }

    /// One more than the highest group.
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// The groups that have cells, ascending.
    pub fn occupied(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.len()).filter(|&group| self.size(group) > 0)
    }

    /// The group of an unknown cell.
    pub fn of(&self, cell: Cell) -> usize {
        self.of_cell[cell] as usize
    }

    pub fn size(&self, group: usize) -> usize {
        self.groups[group].size as usize
    }

    /// The clues that a group's cells are in, the latest first.
    pub fn clues_of(&self, mut group: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::from_fn(move || {
            if group == FREE {
                return None;
            }
            let GroupNode { parent, clue, .. } = self.groups[group];
            group = parent as usize;
            Some(clue as usize)
        })
    }

    /// The cells of any group but [`FREE`].
    pub fn cells<'a>(&'a self, group: usize, clues: &'a Clues) -> impl Iterator<Item = Cell> + 'a {
        let clue = self.groups[group].clue as usize;
        clues.cells_in(clue).filter(move |&cell| self.of(cell) == group)
    }
}
