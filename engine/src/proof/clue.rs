//! A number or the mine count as it stands, once the cells that are known have been taken off.

use std::collections::BTreeMap;

use super::{Conclusion, Group, Inference, Premise};
use crate::rules::{Cell, Position};

/// The decided cells, and whether each is a mine.
pub(super) type Known = BTreeMap<Cell, bool>;

#[derive(Clone, Debug)]
pub(super) struct Clue {
    pub source: Premise,
    /// Whether its sum adds it or subtracts it.
    pub sign: i8,
    pub need: usize,
    /// Its undecided cells, ascending.
    pub cells: Vec<Cell>,
    pub mined: Vec<Cell>,
    cleared: Vec<Cell>,
}

impl Clue {
    /// `None` for a covered cell, or a number that the known mines exceed.
    pub fn new(position: &Position, known: &Known, source: Premise, sign: i8) -> Option<Self> {
        let (value, around) = match source {
            Premise::Number(cell) => {
                (position[cell].number()?.into(), position.grid().neighbours(cell).to_vec())
            }
            Premise::Total => (position.assumed_mines(), (0..position.grid().cells()).collect()),
        };
        let [mut cells, mut mined, mut cleared] = [const { Vec::new() }; 3];
        for cell in around.into_iter().filter(|&cell| !position[cell].is_open()) {
            match known.get(&cell) {
                None => cells.push(cell),
                Some(true) => mined.push(cell),
                Some(false) => cleared.push(cell),
            }
        }
        Some(Self { source, sign, need: value.checked_sub(mined.len())?, cells, mined, cleared })
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    pub fn shared(&self, other: &Self) -> Vec<Cell> {
        self.cells.iter().copied().filter(|&cell| other.has(cell)).collect()
    }

    /// How many of its cells the other lacks.
    pub fn own(&self, other: &Self) -> usize {
        self.cells.iter().filter(|&&cell| !other.has(cell)).count()
    }

    pub fn reading(&self, given: Vec<Group>, rest: Vec<Cell>, outcome: Conclusion) -> Inference {
        let Self { source, need, mined, cleared, .. } = self.clone();
        Inference { source, need, mined, cleared, given, rest, conclusion: outcome }
    }
}

/// What some clues decide when each is added or subtracted: nothing, unless the sum has no slack.
pub(super) fn verdicts(clues: &[Clue]) -> Known {
    let mut weights = BTreeMap::<Cell, isize>::new();
    for clue in clues {
        clue.cells.iter().for_each(|&cell| *weights.entry(cell).or_default() += clue.sign as isize);
    }
    let sum: isize = clues.iter().map(|clue| clue.sign as isize * clue.need as isize).sum();
    let is_tight = sum == weights.values().filter(|&&weight| weight > 0).sum::<isize>();
    let decided = weights.into_iter().filter(|&(_, weight)| is_tight && weight != 0);
    decided.map(|(cell, weight)| (cell, weight > 0)).collect()
}
