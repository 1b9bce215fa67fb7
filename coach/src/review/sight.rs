//! The pattern that a player had to see for a move.

use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::rules::{Cell, Position, Tile};
use flagstone_engine::solver::Tracker;

/// The pattern if one number decides a cell, as it does for most moves. It reads only the cells
/// around. The tracker stands before the move, and the position after it has `changed` some cells.
pub(super) fn at_a_glance(
    tracker: &Tracker,
    position: &Position,
    changed: &[Cell],
    cell: Cell,
) -> Option<Pattern> {
    let grid = position.grid();
    let numbers = |cell| {
        let open = grid.neighbours(cell).into_iter().filter(|&near| tracker.is_open(near));
        open.filter_map(|near| Some((near, usize::from(position[near].number()?))))
    };
    let covered = |number| grid.neighbours(number).into_iter().filter(|&it| !tracker.is_open(it));
    let is_plain = |cell| numbers(cell).any(|(number, value)| covered(number).count() == value);
    let had_flag = |cell| position[cell] == Tile::Flag && !changed.contains(&cell);
    let is_seen = |&it: &Cell| tracker.knows_mine(it) && (is_plain(it) || had_flag(it));
    if tracker.knows_mine(cell) {
        return is_plain(cell).then_some(Pattern::B1);
    }
    let is_satisfied = |(number, value)| covered(number).filter(is_seen).count() == value;
    numbers(cell).any(is_satisfied).then_some(Pattern::B2)
}

/// The pattern of a cell's whole proof.
pub(super) fn by_proof(tracker: &mut Tracker, before: &Position, cell: Cell) -> Option<Pattern> {
    let flags = tracker.right_flags(before);
    Some(Proof::trusting(before, &flags, Target::Cell(cell))?.pattern())
}
