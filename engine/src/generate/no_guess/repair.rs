//! Changing a layout, a mine or two at a time, wherever logic sticks.
//!
//! A mine is not moved but added or removed on the spot, whichever keeps the total near its
//! target. The density so stays even, where carrying mines away would heap them up in the part of
//! the board that is reached last.

use super::Order;
use crate::generate::Spare;
use crate::generate::uniform::allowed;
use crate::logic::{Prover, State};
use crate::random::Rng;
use crate::rules::{Cell, Layout};

/// Small boards give up here, long before their fuel runs out.
const PASSES: usize = 2000;

/// The work of visiting a cell and its neighbours, in the prover's units.
const VISIT: usize = 4;

/// Repairs the layout that `prover` has begun on.
pub(super) fn repair(order: Order, prover: &mut Prover, rng: &mut Rng) -> Option<Layout> {
    let Order { grid, mines, start, .. } = order;
    let allowed = allowed(grid, mines, start, Spare::Opening);
    let mut repair = Repair { order, prover, rng, surplus: 0 };
    for _ in 0..PASSES {
        let sound = repair.pass()?;
        if sound && repair.surplus == 0 {
            let mines = (0..grid.cells()).filter(|&cell| repair.prover.is_mine(cell));
            return Some(Layout::new(grid, mines));
        }
        repair.restore_total(&allowed);
    }
    None
}

struct Repair<'a> {
    order: Order<'a>,
    prover: &'a mut Prover,
    rng: &'a mut Rng,
    /// The mines on the board, less those ordered.
    surplus: isize,
}

impl Repair<'_> {
    /// Gets every safe cell open, and returns whether all deductions on the way still hold.
    /// `None` if it has to stop.
    fn pass(&mut self) -> Option<bool> {
        self.advance()?;
        let mut sound = true;
        let cells = self.order.grid.cells();
        while !self.prover.is_cleared() {
            // What is left is walled in by mines.
            self.prover.spend(cells);
            let mut sealed: Vec<Cell> = (0..cells).filter(|&cell| self.is_sealed(cell)).collect();
            self.shuffle(&mut sealed);
            let mut breached = false;
            for &cell in &sealed {
                if let Some(wall) = self.wall_beside(cell) {
                    self.prover.breach(wall);
                    self.surplus -= 1;
                    (sound, breached) = (false, true);
                    self.advance()?;
                }
            }
            if !breached {
                sealed.into_iter().for_each(|cell| self.flip(cell));
            }
        }
        Some(sound)
    }

    fn is_sealed(&self, cell: Cell) -> bool {
        self.prover.state(cell) == State::Undecided && !self.prover.is_mine(cell)
    }

    /// A marked mine that touches a sealed cell.
    fn wall_beside(&mut self, cell: Cell) -> Option<Cell> {
        if !self.is_sealed(cell) {
            return None;
        }
        let mut walls = self.order.grid.neighbours(cell);
        self.prover.spend(VISIT + walls.len());
        walls.retain(|&mut wall| self.prover.state(wall) == State::Mine);
        (!walls.is_empty()).then(|| walls[self.rng.below(walls.len())])
    }

    /// Deduces and mends until no number has an undecided neighbour.
    fn advance(&mut self) -> Option<()> {
        self.settle()?;
        // The smallest changes come first; larger ones only when a whole round finds none.
        let mut licence = 1;
        while !self.prover.is_cleared() {
            let mut stuck = self.prover.stuck();
            if stuck.is_empty() {
                break;
            }
            self.shuffle(&mut stuck);
            licence += 1;
            let mut mended = false;
            for number in stuck {
                if !self.prover.is_cleared() && self.mend(number, licence - 1) {
                    mended = true;
                    self.settle()?;
                }
            }
            if mended {
                licence = 1;
            }
        }
        Some(())
    }

    fn settle(&mut self) -> Option<()> {
        self.prover.settle();
        (!self.order.must_stop(self.prover)).then_some(())
    }

    /// Makes a number's undecided neighbours all safe or all mines, if that changes at most
    /// `licence` cells, and leaves the total within `licence` of its target or nearer than it was.
    fn mend(&mut self, number: Cell, licence: usize) -> bool {
        let (mines, safe) = self.prover.undecided_around(number);
        let miss = |change: isize| (self.surplus + change).unsigned_abs();
        let fits = |&change: &isize| {
            (1..=licence).contains(&change.unsigned_abs()) && miss(change) <= licence.max(miss(0))
        };
        let changes = [-(mines as isize), safe as isize];
        let Some(change) = changes.into_iter().filter(fits).min_by_key(|&change| miss(change))
        else {
            return false;
        };
        for cell in self.order.grid.neighbours(number) {
            let undecided = self.prover.state(cell) == State::Undecided;
            if undecided && self.prover.is_mine(cell) == (change < 0) {
                self.flip(cell);
            }
        }
        true
    }

    fn flip(&mut self, cell: Cell) {
        self.prover.flip(cell);
        self.prover.spend(VISIT);
        self.surplus += if self.prover.is_mine(cell) { 1 } else { -1 };
    }

    /// Adds or removes mines anywhere until the total is right, and begins another pass.
    fn restore_total(&mut self, allowed: &[u32]) {
        let cells = allowed.iter().map(|&cell| cell as Cell);
        let mut choices: Vec<Cell> =
            cells.filter(|&cell| self.prover.is_mine(cell) == (self.surplus > 0)).collect();
        self.prover.spend(allowed.len());
        let flipped = self.rng.sample(&mut choices, self.surplus.unsigned_abs());
        self.prover.begin_again(flipped, self.order.start);
        self.surplus = 0;
    }

    fn shuffle(&mut self, cells: &mut [Cell]) {
        self.prover.spend(VISIT * cells.len());
        self.rng.sample(cells, cells.len());
    }
}
