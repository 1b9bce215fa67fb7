//! Why no layout fits a position: as few numbers as cannot all be right.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Failure};
use super::clues::Clues;
use super::count::layouts;
use crate::rules::{Cell, Neighbours, Position};

/// The sets of numbers that are tried in search of a smaller conflict than the first.
const TRIES: usize = 40_000;

/// No number can be left out of it, unless the rest are too tangled to be counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Ascending. It is empty if the count alone is too high.
    pub numbers: Vec<Cell>,
    /// Whether they conflict only with the mine count, and not among themselves.
    pub with_count: bool,
}

struct Trial<'a> {
    position: &'a Position,
    /// The mines, and the covered cells that they are in, if the count is part of it.
    count: Option<(usize, usize)>,
}

impl Conflict {
    /// `None` if a layout fits, or that cannot be worked out.
    pub fn of(position: &Position) -> Option<Self> {
        let (cells, alone) = (0..position.grid().cells(), Trial { position, count: None });
        let says_anything = |&cell: &Cell| match position[cell].number() {
            Some(number) => number > 0 || !alone.covered(cell).is_empty(),
            None => false,
        };
        let mut numbers = Vec::from_iter(cells.clone().filter(says_anything));
        // High numbers come first, since fewer of them use up a count.
        numbers.sort_by_key(|&cell| std::cmp::Reverse(position[cell].number()));
        let covered = cells.filter(|&cell| !position[cell].is_open()).count();
        let counted =
            position.mines().map(|mines| Trial { position, count: Some((mines, covered)) });
        let trial =
            [Some(alone), counted].into_iter().flatten().find(|trial| trial.fails(&numbers))?;
        let mut least = trial.narrow(&mut Vec::new(), &numbers);
        if trial.count.is_none() {
            least = trial.smaller(&numbers, &least).unwrap_or(least);
        }
        least.sort_unstable();
        Some(Self { numbers: least, with_count: trial.count.is_some() })
    }
}

impl Trial<'_> {
    fn covered(&self, number: Cell) -> Neighbours {
        let around = self.position.grid().neighbours(number).into_iter();
        around.filter(|&cell| !self.position[cell].is_open()).collect()
    }

    /// Whether it is proven that no layout fits these numbers.
    fn fails(&self, numbers: &[Cell]) -> bool {
        crate::work::checkpoint();
        let (mut places, mut clues) = (FxHashMap::default(), Clues::new(0, 0, 0));
        for &number in numbers {
            let (cells, mines) =
                (self.covered(number), self.position[number].number().unwrap_or(0).into());
            if mines > cells.len() {
                return true;
            } else if !cells.is_empty() {
                let place = |cell| {
                    let next = places.len();
                    *places.entry(cell).or_insert(next)
                };
                clues.push(cells.into_iter().map(place), mines);
            }
        }
        // With no count, there is room beside the numbers for whatever they leave of this one.
        clues.cells = places.len();
        (clues.mines, clues.unknown) = self.count.unwrap_or((places.len(), 2 * places.len()));
        clues.mines > clues.unknown
            || layouts(&clues, &mut Budget::full()).err() == Some(Failure::Impossible)
    }

    /// Those of `numbers` that are needed to fail beside the `kept`, found by halving.
    fn narrow(&self, kept: &mut Vec<Cell>, numbers: &[Cell]) -> Vec<Cell> {
        if self.fails(kept) {
            return Vec::new();
        } else if numbers.len() <= 1 {
            return numbers.to_vec();
        }
        let ((first, second), before) = (numbers.split_at(numbers.len() / 2), kept.len());
        kept.extend(first);
        let later = self.narrow(kept, second);
        kept.truncate(before);
        kept.extend(&later);
        let earlier = self.narrow(kept, first);
        kept.truncate(before);
        [earlier, later].concat()
    }

    /// A conflict of fewer numbers than `found`, and of the fewest. Its numbers hang together by
    /// their covered cells, and it has any number without which nothing would fail.
    fn smaller(&self, numbers: &[Cell], found: &[Cell]) -> Option<Vec<Cell>> {
        let without = |number| Vec::from_iter(numbers.iter().copied().filter(|&it| it != number));
        let culprit = found.iter().take(20).find(|&&number| !self.fails(&without(number)));
        let (firsts, mut tries) =
            (culprit.map_or(numbers, std::slice::from_ref), TRIES.max(numbers.len()));
        (1..found.len()).find_map(|size| {
            firsts.iter().find_map(|&first| {
                self.grow(&mut vec![first], &[], &mut vec![first], size, &mut tries)
            })
        })
    }

    /// Tries each way to add to a set from `beside` it, or from beside what is added, once.
    fn grow(
        &self,
        set: &mut Vec<Cell>,
        beside: &[Cell],
        seen: &mut Vec<Cell>,
        size: usize,
        tries: &mut usize,
    ) -> Option<Vec<Cell>> {
        *tries = tries.checked_sub(1)?;
        if set.len() == size {
            return self.fails(set).then(|| set.clone());
        }
        let (grid, before) = (self.position.grid(), seen.len());
        for cell in
            self.covered(set[set.len() - 1]).into_iter().flat_map(|cell| grid.neighbours(cell))
        {
            if self.position[cell].is_open() && !seen.contains(&cell) {
                seen.push(cell);
            }
        }
        let beside = [beside, &seen[before..]].concat();
        let found = (0..beside.len()).find_map(|at| {
            set.push(beside[at]);
            let found = self.grow(set, &beside[at + 1..], seen, size, tries);
            set.pop();
            found
        });
        seen.truncate(before);
        found
    }
}
