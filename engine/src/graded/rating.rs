//! How hard a board is.

use crate::generate::grade;
use crate::logic::{Prover, Technique};
use crate::rules::{Board, Cell, Logic};
use crate::solver;

/// The hard spots that make a board evil.
pub(super) const EVIL_SPOTS: usize = 3;
/// The work of an exact analysis for each cell, in the prover's units.
const ANALYSIS_COST: usize = 30;

/// What makes a board hard, if a person's logic clears it. A harder board's rating is greater.
///
/// How many [hard spots](Logic) a board has depends on how much the player sees at each. So they
/// are counted twice, up to three: for a player who sees little there and for one who sees all. A
/// board has a difficulty only if both agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    /// The hard spots of a player who sees all that is provable at each.
    pub min_spots: usize,
    /// The hard spots of a player who sees only the sums that hold as things stand.
    pub max_spots: usize,
    /// Whether single numbers fail to clear it.
    pub needs_pairs: bool,
}

impl Rating {
    /// Rates a board. `None` if it needs a guess from `start`, or that is no safe cell.
    pub fn of(board: &Board, start: Cell) -> Option<Self> {
        board.number(start)?;
        let mut prover = Prover::new(board.grid(), i64::MAX);
        Self::within(board, start, EVIL_SPOTS, &mut prover)
    }

    /// As [`Self::of`], but also `None` if the board has more hard spots than `limit`.
    pub(super) fn within(
        board: &Board,
        start: Cell,
        limit: usize,
        prover: &mut Prover,
    ) -> Option<Self> {
        prover.allow(Technique::OneNumber);
        prover.begin(board, start);
        let needs_pairs = !deduces_all(prover);
        prover.allow(Technique::TwoNumbers);
        let mut max_spots = 0;
        while !deduces_all(prover) {
            max_spots += 1;
            if max_spots > limit {
                return None;
            }
            if max_spots == EVIL_SPOTS {
                prover.allow(Technique::Chain);
                prover.clear()?;
                let min_spots = min_spots(board, start, prover);
                return Some(Self { min_spots, max_spots, needs_pairs });
            }
            let moves = prover.hard_moves();
            if moves.is_empty() {
                return None;
            }
            for cell in moves {
                prover.decide(cell);
            }
        }
        Some(Self { min_spots: max_spots.min(1), max_spots, needs_pairs })
    }

    /// The difficulty. `None` if it is hard to one player and evil to another.
    pub fn logic(self) -> Option<Logic> {
        if !self.needs_pairs {
            Some(Logic::Easy)
        } else if self.max_spots == 0 {
            Some(Logic::Medium)
        } else if self.max_spots < EVIL_SPOTS {
            Some(Logic::Hard)
        } else if self.min_spots == EVIL_SPOTS {
            Some(Logic::Evil)
        } else {
            None
        }
    }
}

/// The hardest technique that a board needs from `start`, as its player is told. `None` if it needs
/// a guess.
///
/// For a board that was made to a `difficulty`, it does not count as a step to see that all the
/// mines are found, just as it does not for the difficulty. Any other board gets its [`grade`].
pub fn hardest_step(board: &Board, start: Cell, difficulty: Option<Logic>) -> Option<Technique> {
    if difficulty.is_none() {
        return grade(board, start);
    }
    board.number(start)?;
    let mut prover = Prover::new(board.grid(), i64::MAX);
    prover.begin(board, start);
    prover.deduce_until(Prover::is_finished)
}

/// Makes the allowed deductions, and tells whether they finish the board. To see that all mines
/// are found is free.
fn deduces_all(prover: &mut Prover) -> bool {
    prover.deduce();
    prover.is_finished()
}

/// Counts [`Rating::min_spots`]. Where it cannot finish, it errs on the low side.
fn min_spots(board: &Board, start: Cell, prover: &mut Prover) -> usize {
    prover.allow(Technique::TwoNumbers);
    prover.begin(board, start);
    for spots in 0..EVIL_SPOTS {
        if deduces_all(prover) {
            return spots;
        }
        if spots + 1 == EVIL_SPOTS {
            break;
        }
        prover.spend(ANALYSIS_COST * board.grid().cells());
        let position = prover.position(board);
        // One count in a cube can take longer than a whole search may, so it is not waited for.
        if board.grid().is_layered() && !solver::is_quick(&position) {
            return spots;
        }
        let Ok(seen) = solver::analyse_by_counting(&position) else { return spots };
        // Past its budget the solver may miss what a chain shows.
        let chained = if seen.counted { Vec::new() } else { prover.hard_moves() };
        for cell in seen.safe.into_iter().chain(seen.mines).chain(chained) {
            prover.decide(cell);
        }
    }
    if prover.has_fuel() { EVIL_SPOTS } else { 0 }
}
