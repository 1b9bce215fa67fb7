//! How hard a layout is.
//!
//! How many hard spots a board has depends on how much the player sees at each. So they are counted
//! twice, for a player who sees little there and for one who sees all, and a board has a difficulty
//! only if both agree on it.

use crate::generate::grade;
use crate::logic::{Prover, Technique};
use crate::rules::{Board, Cell, Logic};
use crate::solver;

/// The hard spots that make a board evil.
pub(super) const EVIL_SPOTS: usize = 3;
/// The work of an exact analysis for each cell, in the prover's units.
const ANALYSIS: usize = 30;

/// Of a layout that a person's logic clears. Hard spots are counted up to `EVIL_SPOTS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    /// The hard spots of a player who sees all that is provable at each.
    pub fewest: usize,
    /// Those of a player who sees only the sums that hold as things stand.
    pub most: usize,
    pub needs_pairs: bool,
}

impl Rating {
    /// `None` if the layout needs a guess from `start`.
    pub fn of(layout: &Board, start: Cell) -> Option<Self> {
        let prover = &mut Prover::new(layout.grid(), i64::MAX);
        (!layout.is_mine(start)).then(|| Self::within(layout, start, EVIL_SPOTS, prover))?
    }

    /// `None` too if it has more hard spots than `limit`.
    pub(super) fn within(
        layout: &Board,
        start: Cell,
        limit: usize,
        prover: &mut Prover,
    ) -> Option<Self> {
        prover.allow(Technique::OneNumber);
        prover.begin(layout, start);
        let needs_pairs = !settles(prover);
        prover.allow(Technique::TwoNumbers);
        let mut most = 0;
        while !settles(prover) {
            most += 1;
            if most > limit {
                return None;
            } else if most == EVIL_SPOTS {
                prover.allow(Technique::Chain);
                prover.clear()?;
                return Some(Self {
                    fewest: fewest_spots(layout, start, prover),
                    most,
                    needs_pairs,
                });
            }
            let moves = Some(prover.hard_moves()).filter(|moves| !moves.is_empty())?;
            moves.into_iter().for_each(|cell| prover.decide(cell));
        }
        Some(Self { fewest: most.min(1), most, needs_pairs })
    }

    /// `None` if it is hard to one player and evil to another.
    pub fn logic(self) -> Option<Logic> {
        match (self.needs_pairs, self.fewest, self.most) {
            (false, ..) => Some(Logic::Easy),
            (_, _, 0) => Some(Logic::Medium),
            (_, _, ..EVIL_SPOTS) => Some(Logic::Hard),
            (_, EVIL_SPOTS, _) => Some(Logic::Evil),
            _ => None,
        }
    }
}

/// The hardest technique that a board needs from `start`, as its player is told. `None` if it needs
/// a guess.
///
/// Where a `difficulty` was chosen, this goes by the same rule as that does: to see that all the
/// mines are found is no step. Any other board is told its [`grade`].
pub fn hardest_step(layout: &Board, start: Cell, difficulty: Option<Logic>) -> Option<Technique> {
    if difficulty.is_none() || layout.is_mine(start) {
        return grade(layout, start);
    }
    let mut prover = Prover::new(layout.grid(), i64::MAX);
    prover.begin(layout, start);
    prover.deduce_until(Prover::is_settled)
}

/// Whether the allowed deductions finish the board. To see that all mines are found is free.
fn settles(prover: &mut Prover) -> bool {
    prover.deduce();
    prover.is_settled()
}

fn fewest_spots(layout: &Board, start: Cell, prover: &mut Prover) -> usize {
    prover.allow(Technique::TwoNumbers);
    prover.begin(layout, start);
    for spots in 0..EVIL_SPOTS {
        if settles(prover) {
            return spots;
        } else if spots + 1 < EVIL_SPOTS {
            prover.spend(ANALYSIS * layout.grid().cells());
            let position = prover.position(layout);
            // One count in a cube can take longer than a whole search may, so it is not waited for.
            if layout.grid().is_layered() && !solver::is_quick(&position) {
                return spots;
            }
            let Ok(seen) = solver::analyse_by_counting(&position) else { return spots };
            // Past its budget the solver may miss what a chain shows.
            let chained = if seen.counted { Vec::new() } else { prover.hard_moves() };
            [seen.safe, seen.mines, chained]
                .concat()
                .into_iter()
                .for_each(|cell| prover.decide(cell));
        }
    }
    if prover.has_fuel() { EVIL_SPOTS } else { 0 }
}
