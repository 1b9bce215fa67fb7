//! Proves that a mine count is too low or too high for numbers that are too tangled to count.
//!
//! Give each clue any weight, and add up the weighted mines of all clues. That sum counts each mine
//! as often as the weights of its clues add up to. Take off the excess of every cell where they add
//! up to more than 1, and no mine is counted more than once, so what is left is a lower bound on
//! the mines. It holds whatever the weights are, and a search only makes it tighter. The same bound
//! on the safe cells limits the mines from above.

use arrayvec::ArrayVec;

use super::clues::Clues;
use super::impossible::Impossible;

/// How many cells of clues the search for one bound may visit in all. It always makes two rounds.
const MAX_VISITS: usize = 2_000_000;
const MAX_ROUNDS: usize = 40;
/// Far more than rounding can add to a bound.
const ROUNDING_MARGIN: f64 = 0.01;

/// Fails if the clues provably need more mines, or more safe cells, than there are.
pub(super) fn check_count(clues: &Clues) -> Result<(), Impossible> {
    let min_mines = lower_bound(clues, |clue| clues.mines_in(clue));
    let min_safe = lower_bound(clues, |clue| clues.members(clue).len() - clues.mines_in(clue));
    let safe = clues.unknown - clues.mines;
    if min_mines > clues.mines as f64 + ROUNDING_MARGIN || min_safe > safe as f64 + ROUNDING_MARGIN
    {
        return Err(Impossible);
    }
    Ok(())
}

/// A lower bound on the cells of one kind, if each clue holds `needed` of them. Every clue must
/// hold some cells of each kind, as it does once single numbers have decided all they can.
fn lower_bound(clues: &Clues, needed: impl Fn(usize) -> usize) -> f64 {
    let mut weights = vec![0.0; clues.len()];
    // A cell's room is 1 less the weights of its clues. It is negative where there is an excess.
    let mut room = vec![1.0; clues.cells];
    let rounds = (MAX_VISITS / clues.size().max(1)).clamp(2, MAX_ROUNDS);
    for _ in 0..rounds {
        for (clue, weight) in weights.iter_mut().enumerate() {
            crate::work::checkpoint_at(clue);
            let members = clues.members(clue);
            let mut rooms: ArrayVec<f64, 26> =
                members.iter().map(|&cell| room[cell as usize]).collect();
            rooms.sort_unstable_by(f64::total_cmp);
            // The bound is highest where just the needed cells have an excess.
            let change = (rooms[needed(clue) - 1] + rooms[needed(clue)]) / 2.0;
            *weight += change;
            for &cell in members {
                room[cell as usize] -= change;
            }
        }
    }
    let weighted: f64 =
        weights.iter().enumerate().map(|(clue, weight)| weight * needed(clue) as f64).sum();
    let excess: f64 = room.iter().map(|&room| f64::max(-room, 0.0)).sum();
    weighted - excess
}
