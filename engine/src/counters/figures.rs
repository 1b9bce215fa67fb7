//! A game's figures, as competitive players define them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::play::{Clicks, Round};
use crate::rules::{Board, Cell};

/// A game's time, 3BV and clicks at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Figures {
    /// The milliseconds from the first reveal to the last event.
    pub ms: u32,
    /// The 3BV of the whole board, or 0 while its mines are not laid.
    pub bbbv: usize,
    /// The openings whose zeros are all open, and the open numbers that touch no zero.
    pub bbbv_solved: usize,
    /// How many openings the board has.
    pub openings: usize,
    /// The clicks, those that changed nothing included.
    pub clicks: Clicks,
}

impl Figures {
    /// The figures of a game as it stands. This looks at every cell, so use [`Progress`] to follow
    /// a game move by move.
    pub fn of(round: &Round) -> Self {
        Progress::new(round).figures(round)
    }

    /// Solved 3BV a second, unless no time has passed.
    pub fn bbbv_per_second(self) -> Option<f64> {
        match self.ms {
            0 => None,
            ms => Some(self.bbbv_solved as f64 * 1000.0 / f64::from(ms)),
        }
    }

    /// Solved 3BV a click (IOE), unless there was no click. Chords can take it above 1.
    pub fn efficiency(self) -> Option<f64> {
        match self.clicks.total() {
            0 => None,
            clicks => Some(self.bbbv_solved as f64 / f64::from(clicks)),
        }
    }
}

/// Keeps a replay's figures up to date, at the cost of the cells that each move changes.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The index of each zero's opening.
    opening_of: Arc<[Option<u32>]>,
    /// For each opening, how many of its zeros are still covered.
    covered_zeros: Vec<u32>,
    bbbv: usize,
    solved: usize,
}

impl Progress {
    /// Begins wherever the round stands. Its mines must not move afterwards.
    pub fn new(round: &Round) -> Self {
        let Some(board) = &round.record().board else {
            return Self::default();
        };
        let cells = board.grid().cells();
        let mut opening_of = vec![None; cells];
        let mut covered_zeros = Vec::new();
        let bbbv = board.bbbv_visiting(|zero, opening| {
            opening_of[zero] = Some(opening as u32);
            covered_zeros.resize(opening + 1, 0);
        });
        let mut progress = Self { opening_of: opening_of.into(), covered_zeros, bbbv, solved: 0 };
        for cell in (0..cells).filter(|&cell| !board.is_mine(cell)) {
            let is_open = round.position()[cell].is_open();
            match progress.opening_of[cell] {
                Some(opening) if !is_open => progress.covered_zeros[opening as usize] += 1,
                None if is_open && progress.is_lone(board, cell) => progress.solved += 1,
                _ => {}
            }
        }
        progress.solved += progress.covered_zeros.iter().filter(|&&zeros| zeros == 0).count();
        progress
    }

    /// Takes the cells that [`Round::replay`] has just changed.
    pub fn follow(&mut self, round: &Round, changed: &[Cell]) {
        let Some(board) = &round.record().board else { return };
        // The mines were not laid yet when this began, so it knows no opening.
        if self.bbbv == 0 {
            return;
        }
        for &cell in changed.iter().filter(|&&cell| round.position()[cell].is_open()) {
            let is_solved = match self.opening_of[cell] {
                Some(opening) => {
                    let zeros = &mut self.covered_zeros[opening as usize];
                    *zeros -= 1;
                    *zeros == 0
                }
                None => self.is_lone(board, cell),
            };
            if is_solved {
                self.solved += 1;
            }
        }
    }

    /// The figures so far, of the round that it has followed.
    pub fn figures(&self, round: &Round) -> Figures {
        Figures {
            ms: round.duration(),
            bbbv: self.bbbv,
            bbbv_solved: self.solved,
            openings: self.covered_zeros.len(),
            clicks: round.clicks(),
        }
    }

    /// Whether a number touches no zero.
    fn is_lone(&self, board: &Board, cell: Cell) -> bool {
        board.grid().neighbours(cell).into_iter().all(|other| self.opening_of[other].is_none())
    }
}
