//! What has been decided about each cell, kept so that a number's state is one look-up.

use crate::rules::{Cell, Grid, Position};

/// What has been decided about one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellState {
    #[default]
    Undecided,
    Mine,
    /// Proven safe, but its number has not been seen.
    Safe,
    Open,
}

/// Some of a cell's neighbours: a bit for each place in the 3×3×3 block around it.
type Directions = u32;

/// The bit of the opposite direction is this one, shifted down by the direction.
const LAST_DIRECTION: Directions = 1 << 26;

/// The bit of [`CellFacts::queued`] that stands for [`Facts::changed`].
pub(super) const IN_CHANGED: u8 = 1;

/// All that the search keeps about one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellFacts {
    /// The undecided neighbours.
    pub undecided: Directions,
    /// The open neighbours. They are kept up to date only until the cell is decided.
    pub numbers: Directions,
    pub state: CellState,
    /// For a number, the mines among its undecided neighbours.
    pub mines_left: i8,
    /// Whether it really is a mine, where the board is known.
    pub is_mine: bool,
    /// A bit for each queue that holds it.
    pub queued: u8,
    /// How often the sum being tried counts this cell.
    pub weight: i8,
    /// A bit for each sign with which this number may not join the sum being tried.
    pub barred: u8,
}

impl CellFacts {
    /// For a number, the safe cells among its undecided neighbours.
    #[inline]
    pub fn safe_left(self) -> i8 {
        self.undecided.count_ones() as i8 - self.mines_left
    }
}

/// Turns directions into cells. It borrows nothing, so that a loop may change the facts.
pub(super) struct NeighbourWalk {
    from: Cell,
    rest: Directions,
}

impl NeighbourWalk {
    #[inline]
    pub fn new(from: Cell, rest: Directions) -> Self {
        Self { from, rest }
    }

    /// The next neighbour, and the direction that leads back from it.
    #[inline]
    pub fn next(&mut self, facts: &Facts) -> Option<(Cell, Directions)> {
        if self.rest == 0 {
            return None;
        }
        let direction = self.rest.trailing_zeros();
        self.rest &= self.rest - 1;
        let cell = self.from.wrapping_add_signed(facts.offsets[direction as usize]);
        Some((cell, LAST_DIRECTION >> direction))
    }
}

/// The state of every cell, and what is left of the mine count.
pub(super) struct Facts {
    pub grid: Grid,
    pub cells: Vec<CellFacts>,
    /// The numbers that are new or have changed, each marked with [`IN_CHANGED`].
    pub changed: Vec<Cell>,
    /// How many cells are undecided.
    pub undecided: usize,
    /// How many of the undecided cells are mines.
    pub mines_left: isize,
    /// Whether `mines_left` is known.
    pub has_mine_count: bool,
    /// Every neighbour of every cell.
    around: Vec<Directions>,
    /// What a step in each direction adds to a cell.
    offsets: [isize; 32],
}

impl Facts {
    /// A board with no mines and nothing decided.
    pub fn new(grid: Grid) -> Self {
        let width = grid.width() as isize;
        let height = grid.height() as isize;
        let offsets = std::array::from_fn(|direction| {
            let along = |stride: isize| direction as isize / stride % 3 - 1;
            (along(9) * height + along(3)) * width + along(1)
        });
        let mut around = Vec::with_capacity(grid.cells());
        for first in (0..grid.cells()).step_by(grid.width()) {
            // Within a row only the ends differ.
            let last = first + grid.width() - 1;
            around.resize(last + 1, directions(grid, last.min(first + 1)));
            around[first] = directions(grid, first);
            around[last] = directions(grid, last);
        }
        let cells = around
            .iter()
            .map(|&undecided| CellFacts { undecided, ..CellFacts::default() })
            .collect();
        let undecided = grid.cells();
        Self {
            grid,
            cells,
            changed: Vec::new(),
            undecided,
            mines_left: 0,
            has_mine_count: true,
            around,
            offsets,
        }
    }

    /// What a player sees in a position, with every covered cell undecided.
    pub fn seen_in(position: &Position) -> Self {
        let mut facts = Self::new(position.grid());
        facts.mines_left = position.assumed_mines() as isize;
        facts.has_mine_count = position.mines().is_some();
        for (cell, tile) in position.tiles().iter().enumerate() {
            if let Some(number) = tile.number() {
                facts.decide(cell, false);
                facts.cells[cell].mines_left = number.min(i8::MAX as u8) as i8;
            }
        }
        facts
    }

    /// Forgets all that was decided, and lays mines where `is_mine` says, given the cell and
    /// whether it holds one now.
    pub fn reset(&mut self, is_mine: impl Fn(Cell, bool) -> bool) {
        let mut mines = 0;
        for (cell, (entry, &undecided)) in self.cells.iter_mut().zip(&self.around).enumerate() {
            *entry = CellFacts {
                undecided,
                is_mine: is_mine(cell, entry.is_mine),
                ..CellFacts::default()
            };
            mines += isize::from(entry.is_mine);
        }
        self.undecided = self.cells.len();
        self.mines_left = mines;
        self.changed.clear();
    }

    /// Marks an undecided cell as a mine, or opens it.
    #[inline]
    pub fn decide(&mut self, cell: Cell, is_mine: bool) {
        let CellFacts { undecided, numbers, .. } = self.cells[cell];
        let mut mines_left = 0;
        let mut walk = NeighbourWalk::new(cell, undecided);
        while let Some((other, back)) = walk.next(self) {
            let entry = &mut self.cells[other];
            entry.undecided &= !back;
            entry.numbers |= if is_mine { 0 } else { back };
            mines_left += i8::from(entry.is_mine);
        }
        let mut walk = NeighbourWalk::new(cell, numbers);
        while let Some((number, back)) = walk.next(self) {
            self.cells[number].undecided &= !back;
            self.cells[number].mines_left -= i8::from(is_mine);
            self.mark_changed(number);
        }
        self.undecided -= 1;
        self.mines_left -= isize::from(is_mine);
        self.cells[cell].state = if is_mine { CellState::Mine } else { CellState::Open };
        if !is_mine {
            self.cells[cell].mines_left = mines_left;
            self.mark_changed(cell);
        }
    }

    /// Marks an undecided cell as safe, without opening it.
    pub fn mark_safe(&mut self, cell: Cell) {
        // It leaves its numbers as a mine does, but takes nothing off them.
        let mut walk = NeighbourWalk::new(cell, self.cells[cell].numbers);
        while let Some((number, _)) = walk.next(self) {
            self.cells[number].mines_left += 1;
        }
        self.mines_left += 1;
        self.decide(cell, true);
        self.cells[cell].state = CellState::Safe;
    }

    /// Lays a mine on an undecided cell, or takes one off it.
    pub fn toggle_mine(&mut self, cell: Cell) {
        self.cells[cell].is_mine ^= true;
        let change = if self.cells[cell].is_mine { 1 } else { -1 };
        self.mines_left += isize::from(change);
        let mut walk = NeighbourWalk::new(cell, self.cells[cell].numbers);
        while let Some((number, _)) = walk.next(self) {
            self.cells[number].mines_left += change;
            self.mark_changed(number);
        }
    }

    /// Takes a marked mine off the board and opens its cell.
    pub fn remove_marked_mine(&mut self, cell: Cell) {
        let mut entry = CellFacts::default();
        let mut walk = NeighbourWalk::new(cell, self.around[cell]);
        while let Some((other, back)) = walk.next(self) {
            let direction = LAST_DIRECTION >> back.trailing_zeros();
            if self.cells[other].state == CellState::Undecided {
                entry.undecided |= direction;
            }
        }
        self.cells[cell] = entry;
        self.undecided += 1;
        self.decide(cell, false);
    }

    /// Queues a number to be looked at again.
    #[inline]
    pub fn mark_changed(&mut self, number: Cell) {
        let entry = &mut self.cells[number];
        if entry.queued & IN_CHANGED == 0 && entry.undecided != 0 {
            entry.queued |= IN_CHANGED;
            self.changed.push(number);
        }
    }

    /// Whether some number, or the mine count, plainly cannot be met.
    pub fn is_impossible(&self) -> bool {
        if self.has_mine_count && !(0..=self.undecided as isize).contains(&self.mines_left) {
            return true;
        }
        self.cells.iter().any(|entry| {
            entry.state == CellState::Open && (entry.mines_left < 0 || entry.safe_left() < 0)
        })
    }
}

/// The directions in which a cell has neighbours.
fn directions(grid: Grid, cell: Cell) -> Directions {
    let (x, y, z) = grid.coordinates(cell);
    let mut found = 0;
    grid.each_neighbour(cell, |other| {
        let (column, row, layer) = grid.coordinates(other);
        found |= 1 << ((layer + 1 - z) * 9 + (row + 1 - y) * 3 + column + 1 - x);
    });
    found
}
