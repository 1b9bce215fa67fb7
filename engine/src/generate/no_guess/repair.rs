//! Changing a layout, a mine or two at a time, wherever logic sticks.
//!
//! A mine is not moved but added or removed on the spot, whichever keeps the total near its
//! target. The density so stays even, where carrying mines away would heap them up in the part of
//! the board that is reached last. The easy mends empty sparse places and fill crowded ones, which
//! would make large openings and a low 3BV, so those that clump the mines least go first.

use super::Order;
use super::crowding::Crowding;
use crate::generate::Rule;
use crate::generate::uniform::allowed;
use crate::logic::{Prover, State};
use crate::random::Rng;
use crate::rules::{Board, Cell, Neighbours};

/// A repair can go round in circles, so after this many passes a fresh layout is the better bet.
const PASSES: usize = 400;

/// Past this many passes the board is so dense that its mines have to clump.
const CHOOSY_PASSES: usize = 50;

/// A choosy round makes one mend for this many that it could.
const CHOICES: usize = 8;

/// How much further than its licence a mend may leave the total from its target. It widens the
/// choice.
const LEEWAY: usize = 2;

/// The work of visiting a cell and its neighbours, in the prover's units.
const VISIT: usize = 4;

/// The work of finding what a mend costs and sorting it.
const WEIGHING: usize = 20;

/// Changes a drawn layout until logic clears it.
pub(super) fn repair(
    order: Order,
    drawn: &Board,
    hard_spots: usize,
    prover: &mut Prover,
    rng: &mut Rng,
) -> Option<Board> {
    let Order { grid, mines, start, .. } = order;
    let allowed = allowed(grid, mines, start, Rule::Opening);
    prover.begin(drawn, start);
    let mut repair =
        Repair { order, prover, rng, surplus: 0, hard_spots, crowding: Some(Crowding::of(drawn)) };
    for pass in 0..PASSES {
        if pass == CHOOSY_PASSES {
            repair.crowding = None;
        }
        repair.hard_spots = hard_spots;
        let sound = repair.pass()?;
        if sound && repair.surplus == 0 {
            let mines = (0..grid.cells()).filter(|&cell| repair.prover.is_mine(cell));
            return Some(Board::from_mines(grid, mines));
        }
        repair.restore_total(&allowed);
    }
    None
}

/// Making a number's undecided neighbours all mines, or else all safe.
#[derive(Clone, Copy)]
struct Mend {
    number: Cell,
    lay: bool,
}

struct Repair<'a> {
    order: Order,
    prover: &'a mut Prover,
    rng: &'a mut Rng,
    /// The mines on the board, less those ordered.
    surplus: isize,
    /// How often this pass may still go on by hard moves instead of a mend.
    hard_spots: usize,
    /// Kept only while the repair is choosy.
    crowding: Option<Crowding>,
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
                    self.note(wall);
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
        self.deduce()?;
        while self.hard_spots > 0 && !self.prover.is_cleared() {
            self.hard_spots -= 1;
            self.prover.hard_moves().into_iter().for_each(|cell| self.prover.decide(cell));
            self.deduce()?;
        }
        // The smallest changes come first; larger ones only when a whole round finds none.
        let mut licence = 1;
        while !self.prover.is_cleared() {
            let mut stuck = self.prover.stuck();
            if stuck.is_empty() {
                break;
            }
            self.shuffle(&mut stuck);
            licence = if self.mend_some(&stuck, licence)? { 1 } else { licence + 1 };
        }
        Some(())
    }

    /// Makes a round of mends that each change at most `licence` cells, and returns whether it
    /// found any.
    fn mend_some(&mut self, stuck: &[Cell], licence: usize) -> Option<bool> {
        let both = |&number: &Cell| [false, true].map(|lay| Mend { number, lay });
        let small = |&mend: &Mend| self.change(mend).unsigned_abs() <= licence;
        let mut mends: Vec<Mend> = stuck.iter().flat_map(both).filter(small).collect();
        let mut quota = mends.len();
        if let Some(crowding) = &self.crowding {
            mends.sort_by_cached_key(|&mend| {
                self.cells(mend).iter().map(|&cell| crowding.cost(cell, mend.lay)).sum::<i32>()
            });
            self.prover.spend(WEIGHING * mends.len());
            quota = quota.div_ceil(CHOICES);
        }
        let mut made = 0;
        for mend in mends {
            if made < quota && !self.prover.is_cleared() && self.fits(mend, licence) {
                self.cells(mend).into_iter().for_each(|cell| self.flip(cell));
                made += 1;
                self.deduce()?;
            }
        }
        Some(made > 0)
    }

    fn deduce(&mut self) -> Option<()> {
        self.prover.deduce();
        (!super::must_stop(self.prover)).then_some(())
    }

    /// What a mend would add to the total.
    fn change(&self, mend: Mend) -> isize {
        let (mines, safe) = self.prover.undecided_around(mend.number);
        if mend.lay { safe as isize } else { -(mines as isize) }
    }

    /// Whether a mend is still within its licence, and leaves the total near its target or nearer
    /// than it was.
    fn fits(&self, mend: Mend, licence: usize) -> bool {
        let change = self.change(mend);
        let most = self.surplus.unsigned_abs().max(licence + LEEWAY);
        (1..=licence).contains(&change.unsigned_abs())
            && (self.surplus + change).unsigned_abs() <= most
    }

    /// The cells that a mend changes.
    fn cells(&self, mend: Mend) -> Neighbours {
        let mut cells = self.order.grid.neighbours(mend.number);
        cells.retain(|&mut cell| {
            self.prover.state(cell) == State::Undecided && self.prover.is_mine(cell) != mend.lay
        });
        cells
    }

    fn flip(&mut self, cell: Cell) {
        self.prover.flip(cell);
        self.note(cell);
    }

    /// Takes account of a cell that has just gained or lost a mine.
    fn note(&mut self, cell: Cell) {
        let laid = self.prover.is_mine(cell);
        self.prover.spend(VISIT);
        self.surplus += if laid { 1 } else { -1 };
        if let Some(crowding) = &mut self.crowding {
            crowding.change(cell, laid);
        }
    }

    /// Adds or removes mines anywhere until the total is right, and begins another pass.
    fn restore_total(&mut self, allowed: &[u32]) {
        let cells = allowed.iter().map(|&cell| cell as Cell);
        let mut choices: Vec<Cell> =
            cells.filter(|&cell| self.prover.is_mine(cell) == (self.surplus > 0)).collect();
        self.prover.spend(allowed.len());
        let flipped = self.rng.sample(&mut choices, self.surplus.unsigned_abs());
        self.prover.begin_again(flipped, self.order.start);
        flipped.iter().for_each(|&cell| self.note(cell));
    }

    fn shuffle(&mut self, cells: &mut [Cell]) {
        self.prover.spend(VISIT * cells.len());
        self.rng.sample(cells, cells.len());
    }
}
