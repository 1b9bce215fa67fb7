//! Follows a game move by move. A proof holds for good, so few moves need a count of layouts.

use super::Impossible;
use super::analysis::Survey;
use super::budget::Budget;
use super::coin_flips::{chain_through, coin_flip};
use super::guess::guess;
use super::knowledge::{Fact, Knowledge};
use super::pocket::{Pocket, pockets};
use crate::rules::{Cell, Position, Tile};

pub struct Tracker {
    known: Knowledge,
    /// Kept until a cell opens. It has no cell that is certain.
    survey: Option<Survey>,
    work: usize,
}

impl Tracker {
    pub fn of(position: &Position) -> Result<Self, Impossible> {
        Ok(Self { known: Knowledge::of(position)?, survey: None, work: 0 })
    }

    /// Takes in the cells that a move has changed.
    pub fn follow(&mut self, position: &Position, changed: &[Cell]) -> Result<(), Impossible> {
        let opened = || changed.iter().filter_map(|&cell| Some((cell, position[cell].number()?)));
        opened().for_each(|(cell, _)| self.known.decide(cell, false));
        for (cell, number) in opened() {
            self.known.open(cell, number);
            self.survey = None;
        }
        self.known.propagate()
    }

    /// Takes in a mine that was hit and survived. [`Self::follow`] draws the conclusions.
    pub fn learn_mine(&mut self, cell: Cell) {
        self.known.decide(cell, true);
        self.survey = None;
    }

    /// Whether a cell has been proven safe already. [`Self::risk`] may yet prove it.
    pub fn knows_safe(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Safe
    }

    pub fn knows_mine(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Mine
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Open
    }

    /// A cell's chance of a mine. It is 0 or 1 only if that is proven.
    pub fn risk(&mut self, cell: Cell) -> Result<f64, Impossible> {
        loop {
            match (self.known.fact(cell), &self.survey) {
                (Fact::Safe | Fact::Open, _) => return Ok(0.0),
                (Fact::Mine, _) => return Ok(1.0),
                (Fact::Unknown, Some(survey)) => return Ok(survey.odds.of(cell)),
                (Fact::Unknown, None) => {
                    let survey = Survey::new(&mut self.known)?;
                    self.work += survey.work;
                    self.survey = (!survey.decide(&mut self.known)?).then_some(survey);
                }
            }
        }
    }

    /// The chance that none of these cells is a mine, if it can be counted exactly.
    pub fn chance_of_all_safe(&mut self, cells: &[Cell]) -> Option<f64> {
        let Some(at) = cells.iter().position(|&cell| !self.knows_safe(cell)) else {
            return Some(1.0);
        };
        let chance = 1.0 - self.risk(cells[at]).ok()?;
        if chance == 0.0 {
            return Some(0.0);
        } else if chance == 1.0 {
            return self.chance_of_all_safe(&cells[at + 1..]);
        }
        self.survey.as_ref().filter(|survey| survey.exact)?;
        if cells[at + 1..].iter().all(|&cell| self.knows_safe(cell)) {
            return Some(chance);
        }
        let mut supposed = Self { known: self.known.clone(), survey: None, work: 0 };
        supposed.known.decide(cells[at], false);
        supposed.known.propagate().ok()?;
        let rest = supposed.chance_of_all_safe(&cells[at + 1..]);
        self.work += supposed.work;
        Some(chance * rest?)
    }

    /// The nearest covered cell that has been proven safe.
    pub fn safe_cell(&self, near: Cell) -> Option<Cell> {
        self.known.cells(Fact::Safe).min_by_key(|&cell| self.known.grid().distance(near, cell))
    }

    /// The flags that are proven to be on mines.
    pub fn right_flags(&mut self, position: &Position) -> Vec<Cell> {
        let flags = (0..position.grid().cells()).filter(|&cell| position[cell] == Tile::Flag);
        flags.filter(|&cell| self.risk(cell) == Ok(1.0)).collect()
    }

    /// The sides of the 50/50 that a cell is in, if nothing can ever decide it.
    pub fn coin_flip(&mut self, cell: Cell) -> Option<[Vec<Cell>; 2]> {
        self.risk(cell).ok()?;
        let Survey { clues, odds, exact, .. } = self.survey.as_ref()?;
        if !exact {
            return chain_through(&self.known, clues, cell);
        }
        let budget = &mut Budget::full();
        let sides = coin_flip(&self.known, clues, odds, cell, budget);
        self.work += Budget::full().left() - budget.left();
        sides
    }

    /// The lowest risk of any guess, and whether risks are exact. Like those below, it speaks of
    /// the count that [`Self::risk`] has just made for an unproven cell.
    pub fn lowest_risk(&self) -> Option<(f64, bool)> {
        let Survey { odds, exact, .. } = self.survey.as_ref()?;
        let groups = (0..odds.groups.len()).filter(|&group| odds.groups.size(group) > 0);
        Some((groups.map(|group| odds.chances[group]).fold(1.0, f64::min), *exact))
    }

    /// If no move elsewhere could ever spare the guess that a cell is part of, because it is in a
    /// 50/50 or a pocket: the lowest risk at which that guess can be made.
    pub fn undecidable(&mut self, cell: Cell) -> Option<f64> {
        if self.coin_flip(cell).is_some() {
            return Some(0.5);
        }
        let Survey { odds, .. } = self.survey.as_ref().filter(|survey| survey.exact)?;
        Some(self.pocket(cell)?.cells.iter().map(|&cell| odds.of(cell)).fold(1.0, f64::min))
    }

    /// The risk of the guess that the solver would make in place of this one, which need not be
    /// the safest. `None` if it has no opinion, or would settle some other 50/50 first.
    pub fn advised_risk(&mut self, cell: Cell) -> Option<f64> {
        let survey = self.survey.as_ref()?;
        if let Some(pocket) = self.pocket(cell) {
            return Some(survey.odds.of(pocket.best_guess(&self.known, &mut Budget::pocket())?));
        }
        let (advised, _) = guess(&self.known, survey)?;
        let risk = survey.odds.of(advised);
        self.undecidable(advised).is_none().then_some(risk)
    }

    fn pocket(&self, cell: Cell) -> Option<Pocket> {
        let Survey { clues, odds, .. } = self.survey.as_ref()?;
        pockets(&self.known, clues, odds).find(|pocket| pocket.cells.contains(&cell))
    }

    /// The steps spent on counting so far.
    pub fn work(&self) -> usize {
        self.work
    }
}
