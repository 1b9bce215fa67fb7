//! The slow work that a move can need, as a value that a front end runs wherever it likes.

use super::BoardOptions;
use crate::generate::NoGuessError;
use crate::proof::CoinFlip;
use crate::random::Rng;
use crate::rules::{Board, Cell, Luck, Neighbours, Position, Setup};
use crate::solver::Tracker;
use crate::{logic, solver};

/// Work that a move waits for. Every kind ends in the board that the move is to be made on, which
/// goes to [`Round::resolve`](super::Round::resolve).
#[derive(Clone, Debug)]
pub enum Job {
    /// Laying the mines at the first reveal.
    Lay {
        /// The kind of board.
        setup: Setup,
        /// The cell that is revealed.
        start: Cell,
        /// The game's seed.
        seed: u64,
        /// What else is asked of the board.
        board_options: BoardOptions,
    },
    /// The verdict on revealing a mine, where a guess may be forgiven.
    Forgive {
        /// What the player sees.
        position: Position,
        /// The mines as they lie before the move.
        board: Board,
        /// The mine that is revealed.
        cell: Cell,
        /// Decides where the mines go if they move.
        rng: Box<Rng>,
    },
    /// A Strict game's verdict on opening cells that hold no mine so far.
    Punish {
        /// What the player sees.
        position: Position,
        /// The mines as they lie before the move.
        board: Board,
        /// The cells that are opened.
        cells: Box<Neighbours>,
        /// Decides where the mines go if they move.
        rng: Box<Rng>,
    },
}

impl Job {
    /// Does the work on this thread. A [`CancelToken`](crate::CancelToken) can stop it.
    ///
    /// # Errors
    /// Only [`Self::Lay`] fails, if no board is found.
    pub fn run(self) -> Result<Board, NoGuessError> {
        match self {
            Self::Lay { setup, start, seed, board_options } => {
                board_options.lay(setup, start, seed)
            }
            Self::Punish { position, board, cells, mut rng } => {
                Ok(punish(&position, &board, &cells, &mut rng).unwrap_or(board))
            }
            Self::Forgive { position, board, cell, mut rng } => {
                Ok(forgive(&position, &board, cell, &mut rng).unwrap_or(board))
            }
        }
    }

    /// Whether it only draws one random board, which takes no time and cannot fail.
    pub(super) fn is_quick(&self) -> bool {
        match self {
            Self::Lay { setup, board_options, .. } => {
                setup.luck() != Luck::NoGuess && board_options.bbbv.is_none()
            }
            Self::Forgive { .. } | Self::Punish { .. } => false,
        }
    }
}

/// A board with no mine on the cell, if the guess was forced: because a person's logic shows no
/// safe cell, or because it is in a 50/50 that nothing can ever decide.
fn forgive(position: &Position, board: &Board, cell: Cell, rng: &mut Rng) -> Option<Board> {
    if !logic::has_safe_move(position)
        && let Some(redrawn) = solver::redraw(position, cell, board, rng)
    {
        return Some(redrawn);
    }
    // The cell is a mine, so all of its side are. They trade places with the other side.
    let [own_side, other_side] = CoinFlip::at(position, cell)?.sides;
    let unmoved = board.mines().filter(|mine| !own_side.contains(mine));
    Some(Board::from_mines(board.grid(), unmoved.chain(other_side)))
}

/// A board with a mine on one of the cells, if opening that one was a needless guess.
fn punish(position: &Position, board: &Board, cells: &[Cell], rng: &mut Rng) -> Option<Board> {
    // Most moves open proven cells, and end here after one look.
    let fatal = solver::redraw_with_mine(position, cells, board, rng)?;
    if !logic::has_safe_move(position) {
        return None;
    }
    let mut tracker = Tracker::of(position).ok()?;
    let avoidable: Vec<Cell> =
        cells.iter().copied().filter(|&cell| tracker.coin_flip(cell).is_none()).collect();
    if avoidable.len() == cells.len() {
        return Some(fatal);
    }
    solver::redraw_with_mine(position, &avoidable, board, rng)
}
