//! The pattern that a player had to see for a move.

use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::rules::{Cell, Position, Tile};
use flagstone_engine::solver::Tracker;

/// The pattern if one number decides a cell, as it does for most moves. It reads only the cells
/// around. The tracker stands before the move, and `position` after it, with some cells `changed`.
pub(super) fn by_one_number(
    tracker: &Tracker,
    position: &Position,
    changed: &[Cell],
    cell: Cell,
) -> Option<Pattern> {
    let before = BeforeMove { tracker, position, changed };
    if tracker.knows_mine(cell) {
        if before.is_plain_mine(cell) {
            return Some(Pattern::B1);
        }
    } else if before.touches_satisfied_number(cell) {
        return Some(Pattern::B2);
    }
    None
}

/// What the player saw before a move, read without copying the position.
struct BeforeMove<'a> {
    tracker: &'a Tracker,
    position: &'a Position,
    changed: &'a [Cell],
}

impl BeforeMove<'_> {
    /// The numbers around a cell, each with its value.
    fn numbers_around(&self, cell: Cell) -> impl Iterator<Item = (Cell, usize)> {
        let around = self.position.grid().neighbours(cell).into_iter();
        let open = around.filter(|&near| self.tracker.is_open(near));
        open.filter_map(|near| Some((near, usize::from(self.position[near].number()?))))
    }

    fn covered_around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = self.position.grid().neighbours(cell).into_iter();
        around.filter(|&near| !self.tracker.is_open(near))
    }

    /// Whether a number beside the cell has no other place for its mines.
    fn is_plain_mine(&self, cell: Cell) -> bool {
        self.numbers_around(cell)
            .any(|(number, value)| self.covered_around(number).count() == value)
    }

    /// Whether the cell is a proven mine that one number shows, or that the player had flagged.
    fn is_seen_mine(&self, cell: Cell) -> bool {
        self.tracker.knows_mine(cell) && (self.is_plain_mine(cell) || self.had_flag(cell))
    }

    fn had_flag(&self, cell: Cell) -> bool {
        self.position[cell] == Tile::Flag && !self.changed.contains(&cell)
    }

    /// Whether the player could see all the mines of a number beside the cell.
    fn touches_satisfied_number(&self, cell: Cell) -> bool {
        self.numbers_around(cell).any(|(number, value)| {
            self.covered_around(number).filter(|&near| self.is_seen_mine(near)).count() == value
        })
    }
}

/// The pattern of a cell's whole proof.
pub(super) fn by_proof(tracker: &mut Tracker, before: &Position, cell: Cell) -> Option<Pattern> {
    let flags = tracker.right_flags(before);
    Some(Proof::trusting(before, &flags, Target::Cell(cell))?.pattern())
}
