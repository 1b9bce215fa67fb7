//! ZiNi: the clicks of always making the chord that gains most at that moment.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::clicker::{Clicker, by_columns};
use super::terrain::Terrain;
use crate::rules::{Action, Board, Cell, Position};
use crate::work::{checkpoint, checkpoint_at};

/// The greedy estimate that efficiency players compare their clicks with.
pub fn zini(board: &Board) -> usize {
    greedy_clicks(&Terrain::of_covered(board)).len()
}

/// A chord that loses nothing. The greatest is the best, and ties go to the leftmost column and
/// then to the top row, as in other programs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The 3BV that it solves, less the clicks that it takes.
    gain: i8,
    column: Reverse<usize>,
    cell: Reverse<Cell>,
}

impl Offer {
    fn new(terrain: &Terrain, position: &Position, cell: Cell) -> Option<Self> {
        if !terrain.is_number(cell) {
            return None;
        }
        let solved =
            terrain.lones_at(cell, position).count() + terrain.openings_at(cell, position).len();
        let reveals = usize::from(!position[cell].is_open());
        let clicks = reveals + terrain.mines_at(cell, position).count() + 1;
        let gain = solved.checked_sub(clicks)? as i8;
        Some(Self { gain, column: Reverse(cell % position.grid().width()), cell: Reverse(cell) })
    }
}

/// The clicks that ZiNi counts, on a terrain where nothing is open.
pub(super) fn greedy_clicks(terrain: &Terrain) -> Vec<(Action, Cell)> {
    let grid = terrain.board.grid();
    let cells = by_columns(grid);
    let mut clicker = Clicker::new(terrain);
    let mut offers = BinaryHeap::new();
    for &cell in &cells {
        checkpoint_at(cell);
        offers.extend(Offer::new(terrain, clicker.position(), cell));
    }
    // The count of clicks when each number was last listed, so that a move lists it only once.
    let mut listed_at = vec![0; grid.cells()];
    let mut targets = cells.iter().filter(|&&cell| terrain.is_target(cell));
    while !clicker.is_over() {
        checkpoint();
        let changed = if let Some(best) = offers.pop() {
            let Reverse(cell) = best.cell;
            // An offer stays in the heap when a click nearby has outdated it.
            if Offer::new(terrain, clicker.position(), cell) != Some(best) {
                continue;
            }
            clicker.chord(cell)
        } else if let Some(&target) = targets.next() {
            clicker.click(Action::Reveal, target)
        } else {
            // Only a board of nothing but mines has no 3BV.
            break;
        };
        // One click can open most of the board, so even these loops may be long.
        let mut numbers = Vec::new();
        for cell in changed {
            checkpoint_at(cell);
            let block = grid.neighbours(cell).into_iter().chain([cell]);
            for other in block {
                if terrain.is_number(other) && listed_at[other] != clicker.clicks.len() {
                    listed_at[other] = clicker.clicks.len();
                    numbers.push(other);
                }
            }
        }
        for cell in numbers {
            checkpoint_at(cell);
            offers.extend(Offer::new(terrain, clicker.position(), cell));
        }
    }
    clicker.clicks
}
