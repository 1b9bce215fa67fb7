//! A position with its geometry taken away: sets of unknown cells, and the mines in each.

use std::ops::Range;

use crate::rules::Cell;

#[derive(Clone)]
struct ClueEntry {
    /// Where its cells are in [`Clues::members`].
    members: Range<u32>,
    mines: u8,
}

/// A *clue* says that some unknown cells hold so many mines. Each is known by its index.
#[derive(Clone)]
pub(super) struct Clues {
    /// The size of the board.
    pub cells: usize,
    /// How many cells are unknown, in a clue or not.
    pub unknown: usize,
    /// How many of the unknown cells are mines.
    pub mines: usize,
    clues: Vec<ClueEntry>,
    /// The cells of all clues, one clue after another.
    members: Vec<u32>,
}

impl Clues {
    pub fn new(cells: usize, unknown: usize, mines: usize) -> Self {
        let clues = Vec::with_capacity(64);
        let members = Vec::with_capacity(192);
        Self { cells, unknown, mines, clues, members }
    }

    /// Adds that some cells, from 1 to 26 of them, hold so many mines.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>, mines: usize) {
        let start = self.members.len() as u32;
        self.members.extend(cells.into_iter().map(|cell| cell as u32));
        self.clues
            .push(ClueEntry { members: start..self.members.len() as u32, mines: mines as u8 });
    }

    /// Changes the mines of the clue that was added last.
    pub fn set_last_mines(&mut self, mines: usize) {
        self.clues.last_mut().expect("a clue was added").mines = mines as u8;
    }

    /// The same clues if an unknown cell is safe. It must not be the only cell of a clue.
    pub fn without(&self, safe: Cell) -> Self {
        let mut rest = Self::new(self.cells, self.unknown - 1, self.mines);
        for clue in 0..self.len() {
            rest.push(self.cells_in(clue).filter(|&cell| cell != safe), self.mines_in(clue));
        }
        rest
    }

    pub fn len(&self) -> usize {
        self.clues.len()
    }

    /// The sizes of all clues together.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    /// A clue's cells, as they are stored.
    pub fn members(&self, clue: usize) -> &[u32] {
        let Range { start, end } = self.clues[clue].members;
        &self.members[start as usize..end as usize]
    }

    pub fn cells_in(&self, clue: usize) -> impl Iterator<Item = Cell> + '_ {
        self.members(clue).iter().map(|&cell| cell as Cell)
    }

    pub fn mines_in(&self, clue: usize) -> usize {
        self.clues[clue].mines.into()
    }

    /// Each clue's cells and mines.
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], usize)> {
        (0..self.len()).map(|clue| (self.members(clue), self.mines_in(clue)))
    }
}
