//! The slow work that a move can need, as a value that a front end runs wherever it likes.

use super::Deal;
use crate::generate::NoGuessError;
use crate::random::Rng;
use crate::rules::{Cell, Layout, Neighbours, Position, Setup};
use crate::{logic, solver};

/// Every kind ends in the layout that the waiting move is to be made on.
#[derive(Clone, Debug)]
pub enum Job {
    Lay {
        setup: Setup,
        start: Cell,
        seed: u64,
        deal: Deal,
    },
    /// The verdict on revealing a mine, where a guess may be forgiven.
    Forgive {
        position: Position,
        layout: Layout,
        cell: Cell,
        rng: Box<Rng>,
    },
    /// A Strict game's verdict on opening cells that hold no mine so far.
    Punish {
        position: Position,
        layout: Layout,
        cells: Box<Neighbours>,
        rng: Box<Rng>,
    },
}

impl Job {
    pub fn run(self) -> Result<Layout, NoGuessError> {
        match self {
            Self::Lay { setup, start, seed, deal } => deal.lay(setup, start, seed),
            Self::Punish { position, layout, cells, mut rng } => {
                let fatal = solver::plant(&position, &cells, &layout, &mut rng);
                Ok(fatal.filter(|_| logic::has_safe_move(&position)).unwrap_or(layout))
            }
            Self::Forgive { position, layout, cell, mut rng } => {
                let forced = !logic::has_safe_move(&position);
                let rescue = forced.then(|| solver::redraw(&position, cell, &layout, &mut rng));
                Ok(rescue.flatten().unwrap_or(layout))
            }
        }
    }
}
