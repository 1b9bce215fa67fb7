//! Follows a game move by move. A proof holds for good, so few moves need a count of layouts.

use super::Impossible;
use super::analysis::Survey;
use super::coin_flips::unavoidable_chain;
use super::knowledge::{Fact, Knowledge};
use super::pocket::pockets;
use crate::rules::{Cell, Position};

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
        opened().for_each(|(cell, _)| self.known.settle(cell, false));
        for (cell, number) in opened() {
            self.known.open(cell, number);
            self.survey = None;
        }
        self.known.propagate()
    }

    /// Takes in a mine that was hit and survived. [`Self::follow`] draws the conclusions.
    pub fn learn_mine(&mut self, cell: Cell) {
        self.known.settle(cell, true);
        self.survey = None;
    }

    /// Whether a cell has been proven safe already. [`Self::risk`] may yet prove it.
    pub fn knows_safe(&self, cell: Cell) -> bool {
        self.known.fact(cell) == Fact::Safe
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
                    self.survey = (!survey.settle(&mut self.known)?).then_some(survey);
                }
            }
        }
    }

    /// If no move elsewhere could ever spare the guess that a cell is part of, the lowest risk at
    /// which that guess can be made. It knows pockets and chains, which are not all the cases.
    pub fn unavoidable(&mut self, cell: Cell) -> Option<f64> {
        let risk = self.risk(cell).ok()?;
        let Survey { clues, odds, .. } = self.survey.as_ref().filter(|survey| survey.exact)?;
        let pocket = pockets(&self.known, clues, odds).find(|pocket| pocket.cells.contains(&cell));
        match pocket {
            Some(pocket) => Some(pocket.cells.iter().map(|&c| odds.of(c)).fold(risk, f64::min)),
            None => unavoidable_chain(&self.known, clues, |other| other == cell).map(|_| risk),
        }
    }

    /// The steps spent on counting so far.
    pub fn work(&self) -> usize {
        self.work
    }
}
