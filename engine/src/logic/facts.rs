//! What has been decided about each cell, kept so that a number's state is one look-up.

use crate::rules::{Cell, Grid, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub undecided: Directions,
    /// The open neighbours. Kept up only until the cell is decided.
    pub numbers: Directions,
    pub state: State,
    /// For a number, the mines among its undecided neighbours.
    pub left: i8,
    /// The truth, where the layout is known.
    pub mine: bool,
    /// A bit for each of the prover's queues that holds it.
    pub queued: u8,
    /// How often the sum being tried counts this cell.
    pub weight: i8,
    /// A bit for each sign with which this number may not join the sum being tried.
    pub barred: u8,
}

impl Spot {
    /// For a number, the safe cells among its undecided neighbours.
    #[inline]
    pub fn spare(self) -> i8 {
        self.undecided.count_ones() as i8 - self.left
    }
}

/// Turns directions into cells. It borrows nothing, so that a loop may change the facts.
pub(super) struct Walk {
    from: Cell,
    rest: Directions,
}

impl Walk {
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

pub(super) struct Facts {
    pub grid: Grid,
    pub spots: Vec<Spot>,
    /// The numbers that are new or have changed, each marked with bit 0 of `queued`.
    pub changed: Vec<Cell>,
    pub undecided: usize,
    pub mines_left: isize,
    /// Whether `mines_left` is known.
    pub counted: bool,
    /// Every neighbour of every cell.
    around: Vec<Directions>,
    offsets: [isize; 32],
}

impl Facts {
    /// A board with no mines and nothing decided.
    pub fn new(grid: Grid) -> Self {
        let (width, height) = (grid.width() as isize, grid.height() as isize);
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
        let spots = around.iter().map(|&undecided| Spot { undecided, ..Spot::default() }).collect();
        let undecided = grid.cells();
        Self {
            grid,
            spots,
            changed: Vec::new(),
            undecided,
            mines_left: 0,
            counted: true,
            around,
            offsets,
        }
    }

    pub fn seen_in(position: &Position) -> Self {
        let mut facts = Self::new(position.grid());
        (facts.mines_left, facts.counted) =
            (position.assumed_mines() as isize, position.mines().is_some());
        for (cell, tile) in position.tiles().iter().enumerate() {
            if let Some(number) = tile.number() {
                facts.decide(cell, false);
                facts.spots[cell].left = number.min(i8::MAX as u8) as i8;
            }
        }
        facts
    }

    /// Forgets all that was decided, and lays mines where `mine` says, given the cell and whether
    /// it holds one now.
    pub fn reset(&mut self, mine: impl Fn(Cell, bool) -> bool) {
        let mut mines = 0;
        for (cell, (spot, &undecided)) in self.spots.iter_mut().zip(&self.around).enumerate() {
            *spot = Spot { undecided, mine: mine(cell, spot.mine), ..Spot::default() };
            mines += isize::from(spot.mine);
        }
        (self.undecided, self.mines_left) = (self.spots.len(), mines);
        self.changed.clear();
    }

    /// Marks an undecided cell as a mine, or opens it.
    #[inline]
    pub fn decide(&mut self, cell: Cell, mine: bool) {
        let Spot { undecided, numbers, .. } = self.spots[cell];
        let mut left = 0;
        let mut walk = Walk::new(cell, undecided);
        while let Some((other, back)) = walk.next(self) {
            let spot = &mut self.spots[other];
            spot.undecided &= !back;
            spot.numbers |= if mine { 0 } else { back };
            left += i8::from(spot.mine);
        }
        let mut walk = Walk::new(cell, numbers);
        while let Some((number, back)) = walk.next(self) {
            self.spots[number].undecided &= !back;
            self.spots[number].left -= i8::from(mine);
            self.touch(number);
        }
        self.undecided -= 1;
        self.mines_left -= isize::from(mine);
        self.spots[cell].state = if mine { State::Mine } else { State::Open };
        if !mine {
            self.spots[cell].left = left;
            self.touch(cell);
        }
    }

    /// Marks an undecided cell as safe, without opening it.
    pub fn clear(&mut self, cell: Cell) {
        // It leaves its numbers as a mine does, but takes nothing off them.
        let mut walk = Walk::new(cell, self.spots[cell].numbers);
        while let Some((number, _)) = walk.next(self) {
            self.spots[number].left += 1;
        }
        self.mines_left += 1;
        self.decide(cell, true);
        self.spots[cell].state = State::Safe;
    }

    /// Lays a mine on an undecided cell, or takes one off it.
    pub fn flip(&mut self, cell: Cell) {
        self.spots[cell].mine ^= true;
        let change = if self.spots[cell].mine { 1 } else { -1 };
        self.mines_left += isize::from(change);
        let mut walk = Walk::new(cell, self.spots[cell].numbers);
        while let Some((number, _)) = walk.next(self) {
            self.spots[number].left += change;
            self.touch(number);
        }
    }

    /// Takes a marked mine off the board and opens its cell.
    pub fn breach(&mut self, cell: Cell) {
        let mut spot = Spot::default();
        let mut walk = Walk::new(cell, self.around[cell]);
        while let Some((other, back)) = walk.next(self) {
            let direction = LAST_DIRECTION >> back.trailing_zeros();
            if self.spots[other].state == State::Undecided {
                spot.undecided |= direction;
            }
        }
        self.spots[cell] = spot;
        self.undecided += 1;
        self.decide(cell, false);
    }

    /// Has a number looked at again.
    #[inline]
    pub fn touch(&mut self, number: Cell) {
        let spot = &mut self.spots[number];
        if spot.queued & 1 == 0 && spot.undecided != 0 {
            spot.queued |= 1;
            self.changed.push(number);
        }
    }

    /// Whether some number, or the mine count, plainly cannot be met.
    pub fn is_impossible(&self) -> bool {
        let unmet = |spot: &Spot| spot.state == State::Open && (spot.left < 0 || spot.spare() < 0);
        (self.counted && !(0..=self.undecided as isize).contains(&self.mines_left))
            || self.spots.iter().any(unmet)
    }
}

fn directions(grid: Grid, cell: Cell) -> Directions {
    let (x, y, z) = grid.coordinates(cell);
    let mut found = 0;
    grid.each_neighbour(cell, |other| {
        let (column, row, layer) = grid.coordinates(other);
        found |= 1 << ((layer + 1 - z) * 9 + (row + 1 - y) * 3 + column + 1 - x);
    });
    found
}
