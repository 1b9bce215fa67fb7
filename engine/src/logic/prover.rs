//! Playing a known layout by logic alone, always with the easiest deduction there is.
//!
//! The layout only steers the search: what gets decided is just what a player could decide.

use super::facts::{Facts, State, Walk};
use super::sum::Search;
use super::{Technique, longest_chain};
use crate::rules::{Board, Cell, Grid, Position, Tile};

/// Where a number waits after each kind of deduction has failed on it, until it next changes.
#[derive(Clone, Copy)]
enum Queue {
    Pairs,
    Chains,
    Stuck,
}

impl Queue {
    fn bit(self) -> u8 {
        2 << self as u8
    }
}

/// The work of deciding one cell, in the search's units.
const DECISION: i64 = 6;

pub struct Prover {
    facts: Facts,
    search: Search,
    queues: [Vec<Cell>; 3],
    hardest: Technique,
    /// The hardest technique that [`Self::deduce`] may use.
    ceiling: Technique,
}

impl Prover {
    /// Deductions stop once they have used up `fuel`.
    pub fn new(grid: Grid, fuel: i64) -> Self {
        Self {
            facts: Facts::new(grid),
            search: Search::new(true, fuel),
            queues: Default::default(),
            hardest: Technique::OneNumber,
            ceiling: Technique::Chain,
        }
    }

    /// Begins on a layout, with only `start` open.
    pub fn begin(&mut self, layout: &Board, start: Cell) {
        self.facts.reset(|cell, _| layout.is_mine(cell));
        self.open(start);
    }

    /// Begins again on the layout as it now is, but for the `flipped` cells.
    pub fn begin_again(&mut self, flipped: &[Cell], start: Cell) {
        flipped.iter().for_each(|&cell| self.facts.spots[cell].mine ^= true);
        self.facts.reset(|_, mine| mine);
        self.open(start);
    }

    /// Allows deductions up to a technique from now on. It must come before them, or once settled.
    pub fn allow(&mut self, ceiling: Technique) {
        if std::mem::replace(&mut self.ceiling, ceiling) < ceiling {
            while let Some(number) = self.pop(Queue::Stuck) {
                self.facts.touch(number);
            }
        }
    }

    /// Marks or opens a cell that has been proven in some other way, if it is undecided.
    pub fn decide(&mut self, cell: Cell) {
        if self.state(cell) == State::Undecided {
            self.facts.decide(cell, self.is_mine(cell));
            self.search.fuel -= DECISION;
        }
    }

    /// Once settled: the cells that chains and the mine count decide as things stand, by one sum
    /// for each number and sign.
    pub fn hard_moves(&mut self) -> Vec<Cell> {
        let (size, mut cells) = (longest_chain(self.facts.grid), Vec::new());
        for term in self.stuck().into_iter().flat_map(|number| [(number, 1), (number, -1)]) {
            if self.search.around(&mut self.facts, term, size) {
                cells.extend(self.search.verdicts.iter().map(|verdict| verdict.0));
            }
        }
        if self.search.with_count(&mut self.facts, size) {
            cells.extend(self.search.verdicts.iter().map(|verdict| verdict.0));
        }
        cells
    }

    /// What a player would see by now, with a flag on each marked mine.
    pub fn position(&self, layout: &Board) -> Position {
        let tile = |cell| match self.state(cell) {
            State::Open => Tile::Open(layout.mines_around(cell)),
            State::Mine => Tile::Flag,
            State::Undecided | State::Safe => Tile::Covered,
        };
        Position::with_mines(
            layout.grid(),
            layout.mine_count(),
            (0..layout.grid().cells()).map(tile).collect(),
        )
    }

    fn open(&mut self, start: Cell) {
        self.queues.iter_mut().for_each(Vec::clear);
        self.hardest = Technique::OneNumber;
        self.spend(self.facts.spots.len());
        self.facts.decide(start, false);
    }

    /// Deduces all it can, and returns the hardest technique that it took if that clears the board.
    pub fn clear(&mut self) -> Option<Technique> {
        self.deduce_until(Self::is_cleared)
    }

    /// As [`Self::clear`], but the board need only be brought to where it `is_done`.
    pub fn deduce_until(&mut self, is_done: fn(&Self) -> bool) -> Option<Technique> {
        loop {
            self.deduce();
            if is_done(self) {
                return Some(self.hardest);
            }
            let size = longest_chain(self.facts.grid);
            if !self.search.with_count(&mut self.facts, size) {
                return None;
            }
            self.apply(Technique::MineCount);
        }
    }

    /// Deduces all that follows without the mine count.
    pub fn deduce(&mut self) {
        while !self.is_cleared() && self.has_fuel() {
            if let Some(number) = self.facts.changed.pop() {
                crate::work::checkpoint_at(number);
                self.look_alone(number);
            } else if let Some(number) = self.pop(Queue::Pairs) {
                self.look_around(number, 2, self.queue(Technique::Chain, Queue::Chains));
            } else if let Some(number) = self.pop(Queue::Chains) {
                self.look_around(number, longest_chain(self.facts.grid), Queue::Stuck);
            } else {
                return;
            }
        }
    }

    #[inline]
    fn look_alone(&mut self, number: Cell) {
        self.facts.spots[number].queued &= !1;
        let spot = self.facts.spots[number];
        if spot.left != 0 && spot.spare() != 0 {
            return self.push(self.queue(Technique::TwoNumbers, Queue::Pairs), number);
        }
        let mut walk = Walk::new(number, spot.undecided);
        // It is about to have nothing left, so there is no call to queue it again.
        self.facts.spots[number].undecided = 0;
        while let Some((cell, _)) = walk.next(&self.facts) {
            self.facts.decide(cell, spot.left != 0);
            self.search.fuel -= DECISION;
        }
    }

    /// A technique's queue, if it is allowed.
    #[inline]
    fn queue(&self, technique: Technique, queue: Queue) -> Queue {
        if technique <= self.ceiling { queue } else { Queue::Stuck }
    }

    fn look_around(&mut self, number: Cell, size: usize, otherwise: Queue) {
        if [1, -1].iter().any(|&sign| self.search.around(&mut self.facts, (number, sign), size)) {
            self.apply(Technique::with_numbers(size));
            self.facts.touch(number);
        } else {
            self.push(otherwise, number);
        }
    }

    fn apply(&mut self, technique: Technique) {
        self.hardest = self.hardest.max(technique);
        for &(cell, mine) in &self.search.verdicts {
            self.facts.decide(cell, mine);
            self.search.fuel -= DECISION;
        }
    }

    #[inline]
    fn push(&mut self, queue: Queue, number: Cell) {
        let spot = &mut self.facts.spots[number];
        if spot.queued & queue.bit() == 0 {
            spot.queued |= queue.bit();
            self.queues[queue as usize].push(number);
        }
    }

    /// The next number that still has undecided neighbours.
    #[inline]
    fn pop(&mut self, queue: Queue) -> Option<Cell> {
        loop {
            let number = self.queues[queue as usize].pop()?;
            let spot = &mut self.facts.spots[number];
            spot.queued &= !queue.bit();
            if spot.undecided != 0 {
                return Some(number);
            }
        }
    }

    /// Whether every safe cell is open.
    pub fn is_cleared(&self) -> bool {
        self.facts.undecided as isize == self.facts.mines_left
    }

    /// Whether every safe cell is open, or else every mine is marked. A board's difficulty does not
    /// count it as a step to see that.
    pub fn is_settled(&self) -> bool {
        self.is_cleared() || self.facts.mines_left == 0
    }

    pub fn fuel(&self) -> i64 {
        self.search.fuel
    }

    pub fn has_fuel(&self) -> bool {
        self.search.fuel > 0
    }

    pub fn spend(&mut self, work: usize) {
        self.search.fuel -= work as i64;
    }

    pub fn state(&self, cell: Cell) -> State {
        self.facts.spots[cell].state
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.facts.spots[cell].mine
    }

    /// Once settled, the numbers that have undecided neighbours, in reading order.
    pub fn stuck(&mut self) -> Vec<Cell> {
        let stuck = &mut self.queues[Queue::Stuck as usize];
        stuck.retain(|&number| self.facts.spots[number].undecided != 0);
        stuck.sort_unstable();
        stuck.clone()
    }

    /// How many mines, and how many safe cells, are among a number's undecided neighbours.
    pub fn undecided_around(&self, number: Cell) -> (usize, usize) {
        let spot = self.facts.spots[number];
        if spot.undecided == 0 { (0, 0) } else { (spot.left as usize, spot.spare() as usize) }
    }

    /// Lays a mine on an undecided cell, or takes one off it. Every deduction so far still holds,
    /// because a sum decides each cell that it gives any weight.
    pub fn flip(&mut self, cell: Cell) {
        self.facts.flip(cell);
    }

    /// Takes a marked mine off the board and opens its cell. Deductions so far may no longer hold.
    pub fn breach(&mut self, cell: Cell) {
        self.facts.breach(cell);
    }
}
