//! A game's figures, as competitive players define them.

use std::sync::Arc;

use crate::play::{Clicks, Round};
use crate::rules::{Board, Cell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// From the first reveal to the last event.
    pub ms: u32,
    pub bbbv: usize,
    /// The openings whose zeros are all open, and the open numbers that touch no zero.
    pub bbbv_solved: usize,
    /// How many the board has.
    pub openings: usize,
    pub clicks: Clicks,
}

impl Figures {
    /// It looks at every cell. To follow a game move by move, use [`Progress`].
    pub fn of(round: &Round) -> Self {
        Progress::new(round).figures(round)
    }

    /// Solved 3BV a second, unless no time has passed.
    pub fn bbbv_per_second(self) -> Option<f64> {
        (self.ms > 0).then(|| self.bbbv_solved as f64 * 1000.0 / f64::from(self.ms))
    }

    /// Solved 3BV a click (IOE), unless there was no click. Chords can take it above 1.
    pub fn efficiency(self) -> Option<f64> {
        let clicks = self.clicks.total();
        (clicks > 0).then(|| self.bbbv_solved as f64 / f64::from(clicks))
    }
}

/// Keeps a replay's figures up to date, at the cost of the cells that each move changes.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Each zero's opening.
    opening: Arc<[Option<u32>]>,
    /// For each opening, how many of its zeros are still covered.
    covered: Vec<u32>,
    bbbv: usize,
    solved: usize,
}

impl Progress {
    /// Begins wherever the round stands. Its mines must not move afterwards.
    pub fn new(round: &Round) -> Self {
        let Some(layout) = &round.record().board else {
            return Self::default();
        };
        let cells = layout.grid().cells();
        let (mut opening, mut covered) = (vec![None; cells], Vec::new());
        let bbbv = layout.bbbv_visiting(|zero, index| {
            opening[zero] = Some(index as u32);
            covered.resize(index + 1, 0);
        });
        let mut progress = Self { opening: opening.into(), covered, bbbv, solved: 0 };
        for cell in (0..cells).filter(|&cell| !layout.is_mine(cell)) {
            let open = round.position()[cell].is_open();
            match progress.opening[cell] {
                Some(index) => progress.covered[index as usize] += u32::from(!open),
                None => progress.solved += usize::from(open && progress.is_lone(layout, cell)),
            }
        }
        progress.solved += progress.covered.iter().filter(|&&covered| covered == 0).count();
        progress
    }

    /// Takes the cells that [`Round::replay`] has just changed.
    pub fn follow(&mut self, round: &Round, changed: &[Cell]) {
        let Some(layout) = round.record().board.as_ref().filter(|_| self.bbbv > 0) else {
            return;
        };
        for &cell in changed.iter().filter(|&&cell| round.position()[cell].is_open()) {
            self.solved += usize::from(match self.opening[cell] {
                Some(index) => {
                    self.covered[index as usize] -= 1;
                    self.covered[index as usize] == 0
                }
                None => self.is_lone(layout, cell),
            });
        }
    }

    pub fn figures(&self, round: &Round) -> Figures {
        Figures {
            ms: round.duration(),
            bbbv: self.bbbv,
            bbbv_solved: self.solved,
            openings: self.covered.len(),
            clicks: round.clicks(),
        }
    }

    /// Whether a number touches no zero.
    fn is_lone(&self, layout: &Board, cell: Cell) -> bool {
        layout.grid().neighbours(cell).into_iter().all(|other| self.opening[other].is_none())
    }
}
