//! The slow work that a move can need, as a value that a front end runs wherever it likes.

use super::BoardOptions;
use crate::generate::NoGuessError;
use crate::proof::CoinFlip;
use crate::random::Rng;
use crate::rules::{Board, Cell, Neighbours, Position, Setup};
use crate::solver::Tracker;
use crate::{logic, solver};

/// Every kind ends in the layout that the waiting move is to be made on.
#[derive(Clone, Debug)]
pub enum Job {
    Lay {
        setup: Setup,
        start: Cell,
        seed: u64,
        deal: BoardOptions,
    },
    /// The verdict on revealing a mine, where a guess may be forgiven.
    Forgive {
        position: Position,
        layout: Board,
        cell: Cell,
        rng: Box<Rng>,
    },
    /// A Strict game's verdict on opening cells that hold no mine so far.
    Punish {
        position: Position,
        layout: Board,
        cells: Box<Neighbours>,
        rng: Box<Rng>,
    },
}

impl Job {
    pub fn run(self) -> Result<Board, NoGuessError> {
        match self {
            Self::Lay { setup, start, seed, deal } => deal.lay(setup, start, seed),
            Self::Punish { position, layout, cells, mut rng } => {
                Ok(punish(&position, &layout, &cells, &mut rng).unwrap_or(layout))
            }
            Self::Forgive { position, layout, cell, mut rng } => {
                Ok(forgive(&position, &layout, cell, &mut rng).unwrap_or(layout))
            }
        }
    }
}

/// A layout with no mine on the cell, if the guess was forced: because a person's logic shows no
/// safe cell, or because it is in a 50/50 that nothing can ever decide.
fn forgive(position: &Position, layout: &Board, cell: Cell, rng: &mut Rng) -> Option<Board> {
    if !logic::has_safe_move(position)
        && let Some(redrawn) = solver::redraw(position, cell, layout, rng)
    {
        return Some(redrawn);
    }
    // The cell is a mine, so all of its side are. They trade places with the other side.
    let [own_side, other_side] = CoinFlip::at(position, cell)?.sides;
    let unmoved = layout.mines().filter(|mine| !own_side.contains(mine));
    Some(Board::from_mines(layout.grid(), unmoved.chain(other_side)))
}

/// A layout with a mine on one of the cells, if opening that one was a needless guess.
fn punish(position: &Position, layout: &Board, cells: &[Cell], rng: &mut Rng) -> Option<Board> {
    // Most moves open proven cells, and end here after one look.
    let fatal = solver::plant(position, cells, layout, rng)?;
    if !logic::has_safe_move(position) {
        return None;
    }
    let mut tracker = Tracker::of(position).ok()?;
    let avoidable: Vec<Cell> =
        cells.iter().copied().filter(|&cell| tracker.coin_flip(cell).is_none()).collect();
    if avoidable.len() == cells.len() {
        return Some(fatal);
    }
    solver::plant(position, &avoidable, layout, rng)
}
