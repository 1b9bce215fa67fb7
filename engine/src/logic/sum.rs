//! The search for a sum of numbers that decides something.
//!
//! A sum's *slack* is how far it falls short of the most that its weights allow. In any layout
//! that fits, the slack is made up of safe cells of positive weight and mines of negative weight,
//! and only a number of the other sign can cancel such a cell. So the search grows a sum by those
//! numbers alone. Given the layout it follows one offending cell; otherwise any cell may offend,
//! and it follows them all. Both ways find a sum whenever there is one.

use arrayvec::ArrayVec;

use super::LONGEST_PROOF;
use super::facts::{Facts, State, Walk};
use crate::rules::Cell;

/// A number, and whether it is added (1) or subtracted (-1).
pub(crate) type Term = (Cell, i8);

#[derive(Default)]
pub(super) struct Search {
    /// The numbers of the sum that was last found.
    pub terms: ArrayVec<Term, LONGEST_PROOF>,
    /// The cells that it decides, and whether each is a mine.
    pub verdicts: Vec<(Cell, bool)>,
    /// The work that may still be done, in about one unit for each cell looked at.
    pub fuel: i64,
    /// Whether the facts hold the true layout.
    guided: bool,
    /// The sign of the mine count in the sum, which is every cell's weight before any number.
    pub base: i8,
    /// The most slack that one number can take up.
    reach: isize,
    /// The weighted cells that touch a number. Some appear twice.
    support: Vec<Cell>,
    /// The weighted cells that touch none.
    interior: Vec<Cell>,
    /// Terms that have been tried, so that no sum is tried again in another order.
    tried: Vec<Term>,
}

fn bar(sign: i8) -> u8 {
    if sign > 0 { 1 } else { 2 }
}

const IN_SUM: u8 = 4;

impl Search {
    pub fn new(guided: bool, fuel: i64) -> Self {
        Self { guided, fuel, ..Self::default() }
    }

    /// Looks for a sum of at most `size` numbers that includes `first`.
    pub fn around(&mut self, facts: &mut Facts, first: Term, size: usize) -> bool {
        self.begin(0, i8::MAX.into());
        self.add(facts, first, 0, size)
    }

    /// Looks for the shortest sum of the mine count and at most `size` numbers.
    pub fn with_count(&mut self, facts: &mut Facts, size: usize) -> bool {
        let safe_left = facts.undecided as isize - facts.mines_left;
        let slacks = [(-1, facts.mines_left), (1, safe_left)];
        let most_neighbours = if facts.grid.layers() > 1 { 26 } else { 8 };
        if facts.mines_left.min(safe_left) > (size * most_neighbours) as isize {
            return false;
        }
        self.begin(0, 0);
        crate::work::checkpoint();
        self.fuel -= facts.spots.len() as i64;
        for (cell, spot) in facts.spots.iter().enumerate() {
            match spot.state {
                State::Undecided if spot.numbers == 0 => self.interior.push(cell),
                State::Undecided => self.support.push(cell),
                State::Open if spot.undecided != 0 => {
                    self.reach = self.reach.max(spot.left.max(spot.spare()).into());
                }
                _ => {}
            }
        }
        (0..=size).any(|room| {
            slacks.iter().any(|&(base, slack)| {
                self.base = base;
                self.grow(facts, slack, room)
            })
        })
    }

    fn begin(&mut self, base: i8, reach: isize) {
        (self.base, self.reach) = (base, reach);
        self.terms.clear();
        self.support.clear();
        self.interior.clear();
    }

    /// Tries the sum with one more number. It leaves the facts as they were, and on success leaves
    /// the number in `terms`.
    fn add(&mut self, facts: &mut Facts, (number, sign): Term, slack: isize, room: usize) -> bool {
        let spot = facts.spots[number];
        let mut slack = slack + isize::from(if sign > 0 { spot.spare() } else { spot.left });
        let before = self.support.len();
        let mut walk = Walk::new(number, spot.undecided);
        while let Some((cell, _)) = walk.next(facts) {
            slack -= isize::from((self.base + facts.spots[cell].weight) * sign < 0);
            self.support.push(cell);
        }
        self.fuel -= (2 + self.support.len() - before) as i64;
        let mut found = false;
        if slack == 0 || room > 1 {
            self.support[before..].iter().for_each(|&cell| facts.spots[cell].weight += sign);
            facts.spots[number].barred |= IN_SUM;
            self.terms.push((number, sign));
            found = self.grow(facts, slack, room - 1);
            if !found {
                self.terms.pop();
            }
            facts.spots[number].barred &= !IN_SUM;
            self.support[before..].iter().for_each(|&cell| facts.spots[cell].weight -= sign);
        }
        self.support.truncate(before);
        found
    }

    /// Tries to take up the slack with at most `room` more numbers.
    fn grow(&mut self, facts: &mut Facts, slack: isize, room: usize) -> bool {
        if slack < 0 || slack > self.reach * room as isize || self.fuel <= 0 {
            return false;
        }
        if (self.fuel ^ (self.fuel - self.support.len() as i64)) >> 12 != 0 {
            crate::work::checkpoint();
        }
        self.fuel -= self.support.len() as i64;
        if slack == 0 {
            return self.conclude(facts);
        }
        let before = self.tried.len();
        let found = if self.guided {
            self.offender(facts).is_some_and(|cell| self.cancel(facts, cell, slack, room))
        } else {
            (0..self.support.len()).any(|i| self.cancel(facts, self.support[i], slack, room))
        };
        for (number, sign) in self.tried.drain(before..) {
            facts.spots[number].barred &= !bar(sign);
        }
        found
    }

    /// Of the cells that make up the slack, the one that the fewest numbers could cancel.
    fn offender(&self, facts: &Facts) -> Option<Cell> {
        let offends = |&cell: &Cell| {
            let spot = &facts.spots[cell];
            let weight = self.base + spot.weight;
            if spot.mine { weight < 0 } else { weight > 0 }
        };
        let choices = |&cell: &Cell| facts.spots[cell].numbers.count_ones();
        self.support.iter().copied().filter(offends).min_by_key(choices)
    }

    /// Tries each number that would bring a cell's weight nearer to zero.
    fn cancel(&mut self, facts: &mut Facts, cell: Cell, slack: isize, room: usize) -> bool {
        let sign = -(self.base + facts.spots[cell].weight).signum();
        if sign == 0 {
            return false;
        }
        let mut walk = Walk::new(cell, facts.spots[cell].numbers);
        while let Some((number, _)) = walk.next(facts) {
            self.fuel -= 1;
            let spot = facts.spots[number];
            if spot.barred & (IN_SUM | bar(sign)) != 0 {
                continue;
            }
            let takes_up = if sign > 0 { spot.left } else { spot.spare() };
            if room == 1 && isize::from(takes_up) < slack {
                continue;
            }
            if self.add(facts, (number, sign), slack, room) {
                return true;
            }
            facts.spots[number].barred |= bar(sign);
            self.tried.push((number, sign));
        }
        false
    }

    /// Lists what a sum with no slack decides, which is nothing if its numbers cancel out.
    fn conclude(&mut self, facts: &Facts) -> bool {
        self.verdicts.clear();
        for &cell in self.support.iter().chain(&self.interior) {
            let weight = self.base + facts.spots[cell].weight;
            if weight != 0 {
                self.verdicts.push((cell, weight > 0));
            }
        }
        self.verdicts.sort_unstable();
        self.verdicts.dedup();
        !self.verdicts.is_empty()
    }
}
