//! Changing a board, a mine or two at a time, wherever logic sticks.
//!
//! A mine is not moved but added or removed on the spot, whichever keeps the total near its
//! target. The density so stays even, where carrying mines away would heap them up in the part of
//! the board that is reached last. The easy mends empty sparse places and fill crowded ones, which
//! would make large openings and a low 3BV, so those that clump the mines least go first.

use super::BoardSpec;
use super::crowding::{Crowding, MineChange};
use crate::generate::Rule;
use crate::generate::uniform::allowed;
use crate::logic::{CellState, Prover};
use crate::random::Rng;
use crate::rules::{Board, Cell, Neighbours};

/// A repair can go round in circles, so after this many passes a fresh board is the better bet.
const MAX_PASSES: usize = 400;

/// Past this many passes the board is so dense that its mines have to clump.
const CHOOSY_PASSES: usize = 50;

/// While the repair is choosy, a round makes only the best one in this many of its possible mends.
const CHOICES: usize = 8;

/// How much further than a round's largest mend the total may get from its target. It widens the
/// choice.
const LEEWAY: usize = 2;

/// The work of visiting a cell and its neighbours, in the prover's units.
const VISIT_COST: usize = 4;

/// The work of finding what a mend costs and sorting it.
const SORT_COST: usize = 20;

/// Changes a drawn board until logic clears it. `None` if the passes or the fuel run out.
pub(super) fn repair(
    spec: BoardSpec,
    drawn: &Board,
    hard_spots: usize,
    prover: &mut Prover,
    rng: &mut Rng,
) -> Option<Board> {
    let BoardSpec { grid, mines, start } = spec;
    let allowed = allowed(grid, mines, start, Rule::Opening);
    prover.begin(drawn, start);
    let crowding = Some(Crowding::of(drawn));
    let mut repair = Repair { spec, prover, rng, surplus: 0, hard_spots, crowding };
    for pass in 0..MAX_PASSES {
        if pass == CHOOSY_PASSES {
            repair.crowding = None;
        }
        repair.hard_spots = hard_spots;
        let is_sound = repair.pass().ok()?;
        if is_sound && repair.surplus == 0 {
            let mines = (0..grid.cells()).filter(|&cell| repair.prover.is_mine(cell));
            return Some(Board::from_mines(grid, mines));
        }
        repair.restore_total(&allowed);
    }
    None
}

/// The prover has done all the work that it was allowed.
struct OutOfFuel;

/// Making a number's undecided neighbours all mines, or else all safe.
#[derive(Clone, Copy)]
struct Mend {
    number: Cell,
    change: MineChange,
}

struct Repair<'a> {
    spec: BoardSpec,
    prover: &'a mut Prover,
    rng: &'a mut Rng,
    /// The mines on the board, less those that are wanted.
    surplus: isize,
    /// How often this pass may still go on by hard moves instead of a mend.
    hard_spots: usize,
    /// Kept only while the repair is choosy.
    crowding: Option<Crowding>,
}

impl Repair<'_> {
    /// Gets every safe cell open, and returns whether all deductions on the way still hold.
    fn pass(&mut self) -> Result<bool, OutOfFuel> {
        self.advance()?;
        let mut is_sound = true;
        let cells = self.spec.grid.cells();
        while !self.prover.is_cleared() {
            // What is left is walled in by mines.
            self.prover.spend(cells);
            let mut sealed: Vec<Cell> = (0..cells).filter(|&cell| self.is_sealed(cell)).collect();
            self.shuffle(&mut sealed);
            let mut breached = false;
            for &cell in &sealed {
                if let Some(wall) = self.wall_beside(cell) {
                    self.prover.remove_marked_mine(wall);
                    self.count_flip(wall);
                    is_sound = false;
                    breached = true;
                    self.advance()?;
                }
            }
            if !breached {
                for cell in sealed {
                    self.flip(cell);
                }
            }
        }
        Ok(is_sound)
    }

    /// Whether a cell is safe, but logic has not reached it.
    fn is_sealed(&self, cell: Cell) -> bool {
        self.prover.state(cell) == CellState::Undecided && !self.prover.is_mine(cell)
    }

    /// A random marked mine that touches a cell, if the cell is still sealed.
    fn wall_beside(&mut self, cell: Cell) -> Option<Cell> {
        if !self.is_sealed(cell) {
            return None;
        }
        let mut walls = self.spec.grid.neighbours(cell);
        self.prover.spend(VISIT_COST + walls.len());
        walls.retain(|&mut wall| self.prover.state(wall) == CellState::Mine);
        if walls.is_empty() {
            return None;
        }
        Some(walls[self.rng.below(walls.len())])
    }

    /// Deduces and mends until no number has an undecided neighbour.
    fn advance(&mut self) -> Result<(), OutOfFuel> {
        self.deduce()?;
        while self.hard_spots > 0 && !self.prover.is_cleared() {
            self.hard_spots -= 1;
            for cell in self.prover.hard_moves() {
                self.prover.decide(cell);
            }
            self.deduce()?;
        }
        // The smallest changes come first; larger ones only when a whole round finds none.
        let mut max_cells = 1;
        while !self.prover.is_cleared() {
            let mut stuck = self.prover.stuck();
            if stuck.is_empty() {
                break;
            }
            self.shuffle(&mut stuck);
            if self.mend_some(&stuck, max_cells)? {
                max_cells = 1;
            } else {
                max_cells += 1;
            }
        }
        Ok(())
    }

    /// Makes a round of mends that each change at most `max_cells` cells, and returns whether it
    /// found any.
    fn mend_some(&mut self, stuck: &[Cell], max_cells: usize) -> Result<bool, OutOfFuel> {
        let mut mends = Vec::new();
        for &number in stuck {
            for change in [MineChange::Remove, MineChange::Add] {
                let mend = Mend { number, change };
                if self.added_mines(mend).unsigned_abs() <= max_cells {
                    mends.push(mend);
                }
            }
        }
        let mut quota = mends.len();
        if let Some(crowding) = &self.crowding {
            mends.sort_by_cached_key(|&mend| {
                self.cells(mend).iter().map(|&cell| crowding.cost(cell, mend.change)).sum::<i32>()
            });
            self.prover.spend(SORT_COST * mends.len());
            quota = quota.div_ceil(CHOICES);
        }
        let mut made = 0;
        for mend in mends {
            if made < quota && !self.prover.is_cleared() && self.fits(mend, max_cells) {
                for cell in self.cells(mend) {
                    self.flip(cell);
                }
                made += 1;
                self.deduce()?;
            }
        }
        Ok(made > 0)
    }

    fn deduce(&mut self) -> Result<(), OutOfFuel> {
        self.prover.deduce();
        if super::must_stop(self.prover) { Err(OutOfFuel) } else { Ok(()) }
    }

    /// What a mend would add to the total.
    fn added_mines(&self, mend: Mend) -> isize {
        let (mines, safe) = self.prover.undecided_around(mend.number);
        match mend.change {
            MineChange::Add => safe as isize,
            MineChange::Remove => -(mines as isize),
        }
    }

    /// Whether a mend still changes from 1 to `max_cells` cells, and leaves the total near its
    /// target or nearer than it was.
    fn fits(&self, mend: Mend, max_cells: usize) -> bool {
        let added = self.added_mines(mend);
        let max_surplus = self.surplus.unsigned_abs().max(max_cells + LEEWAY);
        (1..=max_cells).contains(&added.unsigned_abs())
            && (self.surplus + added).unsigned_abs() <= max_surplus
    }

    /// The cells that a mend changes.
    fn cells(&self, mend: Mend) -> Neighbours {
        let wants_mines = mend.change == MineChange::Add;
        let mut cells = self.spec.grid.neighbours(mend.number);
        cells.retain(|&mut cell| {
            self.prover.state(cell) == CellState::Undecided
                && self.prover.is_mine(cell) != wants_mines
        });
        cells
    }

    /// Gives a cell a mine, or takes away the one that it has.
    fn flip(&mut self, cell: Cell) {
        self.prover.toggle_mine(cell);
        self.count_flip(cell);
    }

    /// Takes account of a cell that has just gained or lost a mine.
    fn count_flip(&mut self, cell: Cell) {
        self.prover.spend(VISIT_COST);
        let change = if self.prover.is_mine(cell) {
            self.surplus += 1;
            MineChange::Add
        } else {
            self.surplus -= 1;
            MineChange::Remove
        };
        if let Some(crowding) = &mut self.crowding {
            crowding.apply(cell, change);
        }
    }

    /// Adds or removes mines anywhere until the total is right, and begins another pass.
    fn restore_total(&mut self, allowed: &[u32]) {
        let has_too_many = self.surplus > 0;
        let mut choices: Vec<Cell> = allowed
            .iter()
            .map(|&cell| cell as Cell)
            .filter(|&cell| self.prover.is_mine(cell) == has_too_many)
            .collect();
        self.prover.spend(allowed.len());
        let flipped = self.rng.sample(&mut choices, self.surplus.unsigned_abs());
        self.prover.begin_again(flipped, self.spec.start);
        for &cell in flipped {
            self.count_flip(cell);
        }
    }

    fn shuffle(&mut self, cells: &mut [Cell]) {
        self.prover.spend(VISIT_COST * cells.len());
        self.rng.sample(cells, cells.len());
    }
}
