//! Playing a known board by logic alone, always with the easiest deduction there is.
//!
//! The board only steers the search: what gets decided is just what a player could decide.

use super::facts::{CellState, Facts, IN_CHANGED, NeighbourWalk};
use super::sum::{SumSearch, Term};
use super::technique::{Technique, longest_chain};
use crate::rules::{Board, Cell, Grid, Position, Tile};

/// Where a number waits once a kind of deduction has failed on it, until it next changes.
#[derive(Clone, Copy)]
enum Queue {
    /// It has yet to be tried with one other number.
    Pairs,
    /// It has yet to be tried in a chain.
    Chains,
    /// Every allowed deduction has failed on it.
    Stuck,
}

impl Queue {
    /// Its bit in a cell's `queued`, above [`IN_CHANGED`].
    fn bit(self) -> u8 {
        2 << self as u8
    }
}

/// The work of deciding one cell, in the search's units.
const DECISION_COST: i64 = 6;

/// Plays a known board by a person's logic, to find what it takes to clear it.
pub struct Prover {
    facts: Facts,
    search: SumSearch,
    queues: [Vec<Cell>; 3],
    /// The hardest technique used since the board was begun.
    hardest: Technique,
    /// The hardest technique that [`Self::deduce`] may use.
    max_technique: Technique,
}

impl Prover {
    /// A prover with no board yet. Deductions stop once they have used up `fuel`, which is about
    /// one unit for each cell looked at.
    pub fn new(grid: Grid, fuel: i64) -> Self {
        Self {
            facts: Facts::new(grid),
            search: SumSearch::guided(fuel),
            queues: Default::default(),
            hardest: Technique::OneNumber,
            max_technique: Technique::Chain,
        }
    }

    /// Begins on a board, with only `start` open.
    pub fn begin(&mut self, board: &Board, start: Cell) {
        self.facts.reset(|cell, _| board.is_mine(cell));
        self.open(start);
    }

    /// Begins again on the board as it stands, with a mine added to or taken off each `flipped`
    /// cell.
    pub(crate) fn begin_again(&mut self, flipped: &[Cell], start: Cell) {
        for &cell in flipped {
            self.facts.cells[cell].is_mine ^= true;
        }
        self.facts.reset(|_, is_mine| is_mine);
        self.open(start);
    }

    /// Allows deductions up to a technique from now on. Call it before any deduction, or once
    /// [`Self::deduce`] has returned.
    pub fn allow(&mut self, max_technique: Technique) {
        let is_raised = max_technique > self.max_technique;
        self.max_technique = max_technique;
        if is_raised {
            while let Some(number) = self.pop(Queue::Stuck) {
                self.facts.mark_changed(number);
            }
        }
    }

    /// Marks or opens a cell that has been proven in some other way, if it is undecided.
    pub fn decide(&mut self, cell: Cell) {
        if self.state(cell) == CellState::Undecided {
            self.facts.decide(cell, self.is_mine(cell));
            self.search.fuel -= DECISION_COST;
        }
    }

    /// The cells that chains and the mine count decide as things stand, by one sum for each number
    /// and sign. Call it once [`Self::deduce`] has returned.
    pub(crate) fn hard_moves(&mut self) -> Vec<Cell> {
        let size = longest_chain(self.facts.grid);
        let mut cells = Vec::new();
        for number in self.stuck() {
            for sign in [1, -1] {
                if self.search.around(&mut self.facts, Term { number, sign }, size) {
                    cells.extend(self.search.decided.iter().map(|&(cell, _)| cell));
                }
            }
        }
        if self.search.with_count(&mut self.facts, size) {
            cells.extend(self.search.decided.iter().map(|&(cell, _)| cell));
        }
        cells
    }

    /// What a player would see by now, with a flag on each marked mine.
    pub fn position(&self, board: &Board) -> Position {
        let tile = |cell| match self.state(cell) {
            CellState::Open => Tile::Open(board.mines_around(cell)),
            CellState::Mine => Tile::Flag,
            CellState::Undecided | CellState::Safe => Tile::Covered,
        };
        let tiles = (0..board.grid().cells()).map(tile).collect();
        Position::with_mines(board.grid(), board.mine_count(), tiles)
    }

    fn open(&mut self, start: Cell) {
        for queue in &mut self.queues {
            queue.clear();
        }
        self.hardest = Technique::OneNumber;
        self.spend(self.facts.cells.len());
        self.facts.decide(start, false);
    }

    /// Deduces all it can, and returns the hardest technique that it took if that clears the board.
    pub fn clear(&mut self) -> Option<Technique> {
        self.deduce_until(Self::is_cleared)
    }

    /// As [`Self::clear`], but it stops as soon as `is_done` returns true.
    pub(crate) fn deduce_until(&mut self, is_done: fn(&Self) -> bool) -> Option<Technique> {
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

    /// Decides the cells that a number decides by itself, or else queues it for pairs.
    #[inline]
    fn look_alone(&mut self, number: Cell) {
        self.facts.cells[number].queued &= !IN_CHANGED;
        let entry = self.facts.cells[number];
        if entry.mines_left != 0 && entry.safe_left() != 0 {
            self.push(self.queue(Technique::TwoNumbers, Queue::Pairs), number);
            return;
        }
        let mut walk = NeighbourWalk::new(number, entry.undecided);
        // It is about to have nothing left, so it need not be queued again.
        self.facts.cells[number].undecided = 0;
        while let Some((cell, _)) = walk.next(&self.facts) {
            self.facts.decide(cell, entry.mines_left != 0);
            self.search.fuel -= DECISION_COST;
        }
    }

    /// A technique's queue, if it is allowed.
    #[inline]
    fn queue(&self, technique: Technique, queue: Queue) -> Queue {
        if technique <= self.max_technique { queue } else { Queue::Stuck }
    }

    /// Applies a sum of at most `size` numbers that includes this one, or else queues it.
    fn look_around(&mut self, number: Cell, size: usize, next_queue: Queue) {
        for sign in [1, -1] {
            if self.search.around(&mut self.facts, Term { number, sign }, size) {
                self.apply(Technique::with_numbers(size));
                self.facts.mark_changed(number);
                return;
            }
        }
        self.push(next_queue, number);
    }

    /// Decides the cells of the sum that was last found.
    fn apply(&mut self, technique: Technique) {
        self.hardest = self.hardest.max(technique);
        for &(cell, is_mine) in &self.search.decided {
            self.facts.decide(cell, is_mine);
            self.search.fuel -= DECISION_COST;
        }
    }

    #[inline]
    fn push(&mut self, queue: Queue, number: Cell) {
        let entry = &mut self.facts.cells[number];
        if entry.queued & queue.bit() == 0 {
            entry.queued |= queue.bit();
            self.queues[queue as usize].push(number);
        }
    }

    /// The next number that still has undecided neighbours.
    #[inline]
    fn pop(&mut self, queue: Queue) -> Option<Cell> {
        loop {
            let number = self.queues[queue as usize].pop()?;
            let entry = &mut self.facts.cells[number];
            entry.queued &= !queue.bit();
            if entry.undecided != 0 {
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
    pub(crate) fn is_finished(&self) -> bool {
        self.is_cleared() || self.facts.mines_left == 0
    }

    /// The work that may still be done.
    pub(crate) fn fuel(&self) -> i64 {
        self.search.fuel
    }

    /// Whether any more work may be done.
    pub(crate) fn has_fuel(&self) -> bool {
        self.search.fuel > 0
    }

    /// Charges work that was done elsewhere to the same fuel.
    pub(crate) fn spend(&mut self, work: usize) {
        self.search.fuel -= work as i64;
    }

    /// What has been decided about a cell.
    pub(crate) fn state(&self, cell: Cell) -> CellState {
        self.facts.cells[cell].state
    }

    /// Whether a cell really is a mine, decided or not.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.facts.cells[cell].is_mine
    }

    /// The numbers that have undecided neighbours, in reading order. Call it once [`Self::deduce`]
    /// has returned.
    pub(crate) fn stuck(&mut self) -> Vec<Cell> {
        let stuck = &mut self.queues[Queue::Stuck as usize];
        stuck.retain(|&number| self.facts.cells[number].undecided != 0);
        stuck.sort_unstable();
        stuck.clone()
    }

    /// How many mines, and how many safe cells, are among a number's undecided neighbours.
    pub(crate) fn undecided_around(&self, number: Cell) -> (usize, usize) {
        let entry = self.facts.cells[number];
        if entry.undecided == 0 {
            (0, 0)
        } else {
            (entry.mines_left as usize, entry.safe_left() as usize)
        }
    }

    /// Lays a mine on an undecided cell, or takes one off it. Every deduction so far still holds,
    /// because a sum decides each cell that it gives any weight.
    pub(crate) fn toggle_mine(&mut self, cell: Cell) {
        self.facts.toggle_mine(cell);
    }

    /// Takes a marked mine off the board and opens its cell. Deductions so far may no longer hold.
    pub(crate) fn remove_marked_mine(&mut self, cell: Cell) {
        self.facts.remove_marked_mine(cell);
    }
}
