//! Gathers cells that are in the same clues, splits them into components and orders each.

use std::ops::Range;

use super::clues::Clues;
use crate::rules::Cell;

/// The group of the cells that are in no clue.
pub const FREE: usize = 0;

/// With more clues than this begun and not finished, a component is beyond counting.
pub const WIDEST: usize = 512;

/// A set of clues: those of `parent`, and one more. Groups that lose all their cells stay as links.
#[derive(Clone, Copy)]
struct Group {
    parent: u32,
    clue: u32,
    /// The group that was last split from this one.
    child: u32,
    size: u32,
}

pub struct Groups {
    of_cell: Vec<u32>,
    groups: Vec<Group>,
    /// The groups that have cells, except [`FREE`], one component after another.
    pub order: Vec<u32>,
    /// Stretches of `order` that share no clue, shortest first.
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
        groups.push(Group { parent: 0, clue: u32::MAX, child: 0, size: clues.unknown as u32 });
        for (clue, (members, _)) in (0..).zip(clues.iter()) {
            crate::work::checkpoint_at(clue as usize);
            let first_new = groups.len() as u32;
            for &cell in members {
                let parent = of_cell[cell as usize];
                let old = parent as usize;
                if groups[old].child < first_new {
                    groups[old].child = groups.len() as u32;
                    groups.push(Group { parent, clue, child: 0, size: 0 });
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
        let mut waiting = vec![0u8; clues.len()];
        for group in (1..self.len()).filter(|&group| self.size(group) > 0) {
            self.clues_of(group).for_each(|clue| waiting[clue] += 1);
        }
        let mut begun = vec![false; clues.len()];
        let mut placed = vec![false; self.len()];
        let mut open = Vec::with_capacity(32);
        for first in 0..clues.len() {
            if std::mem::replace(&mut begun[first], true) {
                continue;
            }
            let start = order.len();
            open.push(first);
            let mut hopeless = false;
            while let Some(last) = open.len().checked_sub(1) {
                hopeless |= last > WIDEST || order.len() > 100_000;
                // The search is quadratic at worst, so it looks at recent clues only when large.
                let from = if hopeless { last.saturating_sub(16) } else { 0 };
                let next = (from..=last).min_by_key(|&at| waiting[open[at]]).unwrap_or(last);
                for &cell in clues.members(open.remove(next)) {
                    let group = self.of(cell as Cell);
                    if std::mem::replace(&mut placed[group], true) {
                        continue;
                    }
                    crate::work::checkpoint_at(order.len());
                    order.push(group as u32);
                    for clue in self.clues_of(group) {
                        waiting[clue] -= 1;
                        if !std::mem::replace(&mut begun[clue], true) {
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

    /// The group of an unknown cell.
    pub fn of(&self, cell: Cell) -> usize {
        self.of_cell[cell] as usize
    }

    pub fn size(&self, group: usize) -> usize {
        self.groups[group].size as usize
    }

    pub fn clues_of(&self, mut group: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::from_fn(move || {
            let Group { parent, clue, .. } = self.groups[group];
            (std::mem::replace(&mut group, parent as usize) != FREE).then_some(clue as usize)
        })
    }

    /// The cells of any group but [`FREE`].
    pub fn cells<'a>(&'a self, group: usize, clues: &'a Clues) -> impl Iterator<Item = Cell> + 'a {
        let members = clues.members(self.groups[group].clue as usize);
        members.iter().map(|&cell| cell as Cell).filter(move |&cell| self.of(cell) == group)
    }
}
