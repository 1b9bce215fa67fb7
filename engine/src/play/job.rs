//! The slow work that a move can need, as a value that a front end runs wherever it likes.

use crate::generate::{NoGuessError, Spare, no_guess, uniform};
use crate::random::Rng;
use crate::rules::{Cell, Layout, Luck, Position, Setup};
use crate::{logic, solver};

/// Both kinds end in the layout that the waiting move is to be made on.
#[derive(Clone, Debug)]
pub enum Job {
    Lay {
        setup: Setup,
        start: Cell,
        seed: u64,
    },
    /// A Forgiving game's verdict on revealing a mine.
    Judge {
        position: Position,
        layout: Layout,
        cell: Cell,
        rng: Box<Rng>,
    },
}

impl Job {
    pub fn run(self) -> Result<Layout, NoGuessError> {
        match self {
            Self::Lay { setup, start, seed } => {
                let (grid, mines, rng) = (setup.grid(), setup.mines(), &mut Rng::new(seed));
                match setup.luck() {
                    Luck::NoGuess => no_guess(grid, mines, start, rng),
                    Luck::Random | Luck::Forgiving => {
                        Ok(uniform(grid, mines, start, Spare::Opening, rng))
                    }
                }
            }
            Self::Judge { position, layout, cell, mut rng } => {
                let forced = !logic::has_safe_move(&position);
                let rescue = forced.then(|| solver::redraw(&position, cell, &layout, &mut rng));
                Ok(rescue.flatten().unwrap_or(layout))
            }
        }
    }
}
