//! Follows a game move by move. A proof holds for good, so few moves need a count of layouts.

use super::budget::Budget;
use super::coin_flips::{chain_through, coin_flip};
use super::guess::best_guess;
use super::impossible::Impossible;
use super::knowledge::{Fact, Knowledge};
use super::pocket::{WalledPocket, pockets};
use super::survey::Survey;
use crate::rules::{Cell, Position, Tile};

/// What is known of one game, kept from move to move. It is far cheaper than analysing each
/// position.
///
/// Every cell that it is asked about must be on the game's grid.
pub struct Tracker {
    known: Knowledge,
    /// The latest count, which is kept until a cell opens. None of its cells is certain.
    survey: Option<Survey>,
    work: usize,
}

impl Tracker {
    /// Starts from a position.
    ///
    /// # Errors
    /// If single numbers show that no layout fits.
    pub fn of(position: &Position) -> Result<Self, Impossible> {
        Ok(Self { known: Knowledge::of(position)?, survey: None, work: 0 })
    }

    /// Takes in the cells that a move has changed.
    ///
    /// # Errors
    /// If the new numbers contradict what is known.
    pub fn follow(&mut self, position: &Position, changed: &[Cell]) -> Result<(), Impossible> {
        for &cell in changed {
            if position[cell].is_open() {
                self.known.decide(cell, false);
            }
        }
        for &cell in changed {
            if let Some(number) = position[cell].number() {
                self.known.open(cell, number);
                self.survey = None;
            }
        }
        self.known.propagate()
    }

    /// Takes in a mine that was hit and survived. [`Self::follow`] draws the conclusions.
    pub fn learn_mine(&mut self, cell: Cell) {
        self.known.decide(cell, true);
        self.survey = None;
    }

    /// Whether a covered cell has been proven safe already. [`Self::risk`] may yet prove it.
    pub fn knows_safe(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Safe
    }

    /// Whether a cell has been proven a mine already. [`Self::risk`] may yet prove it.
    pub fn knows_mine(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Mine
    }

    /// Whether a cell's number has been seen.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Open
    }

    /// A cell's chance of a mine. It is 0 or 1 only if that is proven.
    ///
    /// # Errors
    /// If it has to count the layouts, and finds that none fits.
    pub fn risk(&mut self, cell: Cell) -> Result<f64, Impossible> {
        loop {
            match self.known.fact(cell) {
                Fact::Safe | Fact::Open => return Ok(0.0),
                Fact::Mine => return Ok(1.0),
                Fact::Unknown => {}
            }
            if let Some(survey) = &self.survey {
                return Ok(survey.odds.of(cell));
            }
            let survey = Survey::new(&mut self.known)?;
            self.work += survey.work;
            let has_decided = survey.decide(&mut self.known)?;
            if !has_decided {
                self.survey = Some(survey);
            }
        }
    }

    /// The chance that none of these cells is a mine, if it can be counted exactly.
    pub fn chance_of_all_safe(&mut self, cells: &[Cell]) -> Option<f64> {
        let Some(index) = cells.iter().position(|&cell| !self.knows_safe(cell)) else {
            return Some(1.0);
        };
        let first = cells[index];
        let rest = &cells[index + 1..];
        let chance = 1.0 - self.risk(first).ok()?;
        if chance == 0.0 {
            return Some(0.0);
        }
        if chance == 1.0 {
            return self.chance_of_all_safe(rest);
        }
        if !self.survey.as_ref()?.counted {
            return None;
        }
        if rest.iter().all(|&cell| self.knows_safe(cell)) {
            return Some(chance);
        }
        let mut supposed = Self { known: self.known.clone(), survey: None, work: 0 };
        supposed.known.decide(first, false);
        supposed.known.propagate().ok()?;
        let rest_chance = supposed.chance_of_all_safe(rest);
        self.work += supposed.work;
        Some(chance * rest_chance?)
    }

    /// The nearest covered cell that has been proven safe.
    pub fn safe_cell(&self, near: Cell) -> Option<Cell> {
        self.known.cells(Fact::Safe).min_by_key(|&cell| self.known.grid().distance(near, cell))
    }

    /// The flags that are proven to be on mines.
    pub fn right_flags(&mut self, position: &Position) -> Vec<Cell> {
        let mut flags = Vec::new();
        for (cell, &tile) in position.tiles().iter().enumerate() {
            if tile == Tile::Flag && self.risk(cell) == Ok(1.0) {
                flags.push(cell);
            }
        }
        flags
    }

    /// The sides of the 50/50 that a cell is in, if nothing can ever decide it.
    pub fn coin_flip(&mut self, cell: Cell) -> Option<[Vec<Cell>; 2]> {
        self.risk(cell).ok()?;
        let Survey { clues, odds, counted, .. } = self.survey.as_ref()?;
        if !counted {
            return chain_through(&self.known, clues, cell);
        }
        let mut budget = Budget::full();
        let sides = coin_flip(&self.known, clues, odds, cell, &mut budget);
        self.work += Budget::full().left() - budget.left();
        sides
    }

    /// The lowest risk of any guess, and whether risks are exact. It uses the count that
    /// [`Self::risk`] has just made for an unproven cell, and is `None` without one.
    pub fn lowest_risk(&self) -> Option<(f64, bool)> {
        let Survey { odds, counted, .. } = self.survey.as_ref()?;
        let min_risk = odds.groups.occupied().map(|group| odds.chances[group]).fold(1.0, f64::min);
        Some((min_risk, *counted))
    }

    /// The lowest risk at which the guess that a cell is part of can be made. `None` unless the
    /// cell is in a 50/50 or a pocket, where no move elsewhere could ever spare that guess.
    pub fn undecidable(&mut self, cell: Cell) -> Option<f64> {
        if self.coin_flip(cell).is_some() {
            return Some(0.5);
        }
        let survey = self.survey.as_ref()?;
        if !survey.counted {
            return None;
        }
        let pocket = self.pocket(cell)?;
        Some(pocket.cells.iter().map(|&cell| survey.odds.of(cell)).fold(1.0, f64::min))
    }

    /// The risk of the guess that the solver would make in place of this one, which need not be
    /// the safest. `None` if it has no opinion, or would take some other 50/50 first. It uses the
    /// count that [`Self::risk`] has just made for an unproven cell.
    pub fn advised_risk(&mut self, cell: Cell) -> Option<f64> {
        let survey = self.survey.as_ref()?;
        if let Some(pocket) = self.pocket(cell) {
            let advised = pocket.best_guess(&self.known, &mut Budget::pocket())?;
            return Some(survey.odds.of(advised));
        }
        let advised = best_guess(&self.known, survey)?.cell;
        let risk = survey.odds.of(advised);
        if self.undecidable(advised).is_some() {
            return None;
        }
        Some(risk)
    }

    fn pocket(&self, cell: Cell) -> Option<WalledPocket> {
        let Survey { clues, odds, .. } = self.survey.as_ref()?;
        pockets(&self.known, clues, odds).find(|pocket| pocket.cells.contains(&cell))
    }

    /// The steps spent on counting so far.
    pub fn work(&self) -> usize {
        self.work
    }
}
