//! What the player can see. Whatever is given only this cannot cheat.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Action, Cell, Grid, Level, Luck, Neighbours, Setup};
use crate::Error;

/// How one cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tile {
    /// Not open, and not marked.
    Covered,
    /// Marked as a mine, which guards it against being opened.
    Flag,
    /// Marked as doubtful. It opens like any covered cell.
    Question,
    /// Open, and showing how many mines touch it.
    Open(u8),
    /// After a loss: a mine that was not flagged.
    Mine,
    /// After a loss: a mine that was hit.
    Exploded,
    /// After a loss: a flag on a safe cell.
    WrongFlag,
}

impl Tile {
    /// Whether a click, a chord or a flood may open it.
    #[inline]
    pub fn can_open(self) -> bool {
        matches!(self, Self::Covered | Self::Question)
    }

    /// Its number, if it is open.
    #[inline]
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Open(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it shows a number.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// What the rules promise of a game's first reveal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// The mines are laid after it, so any cell is safe.
    Anywhere,
    /// The mines are laid, and this cell is marked as safe.
    At(Cell),
    /// The mines are laid, as on a board from a file, and it may hit one.
    Unprotected,
}

/// What a player sees: a [`Tile`] for each cell, and the total of mines if that is known.
///
/// A flag proves nothing, so to the solver it is a covered cell like any other. Indexing by a cell
/// gives its tile, and panics if the cell is not on the grid.
///
/// ```
/// use flagstone_engine::{Grid, Position, Tile};
///
/// let position = Position::new(Grid::square(3, 1)?, Some(1), &[None, Some(1), None])?;
/// assert_eq!(position[1], Tile::Open(1));
/// assert!(position.covered().eq([0, 2]));
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "UncheckedPosition")]
pub struct Position {
    grid: Grid,
    /// `None` only in a position from outside a game.
    mines: Option<usize>,
    pub(super) tiles: Vec<Tile>,
}

/// A [`Position`] as serde reads it.
#[derive(Deserialize)]
struct UncheckedPosition {
    grid: Grid,
    mines: Option<usize>,
    tiles: Vec<Tile>,
}

impl TryFrom<UncheckedPosition> for Position {
    type Error = Error;

    fn try_from(position: UncheckedPosition) -> Result<Self, Error> {
        Self::checked(position.grid, position.mines, position.tiles)
    }
}

impl Position {
    /// A position from each cell's number, or `None` for a covered one. `mines` is the total,
    /// flagged or not.
    ///
    /// # Errors
    /// [`Error::Cells`] unless there is one entry for each cell, [`Error::Mines`] for more mines
    /// than cells, and [`Error::Impossible`] for a number above any that the grid can have.
    pub fn new(grid: Grid, mines: Option<usize>, numbers: &[Option<u8>]) -> Result<Self, Error> {
        let tiles = numbers.iter().map(|number| number.map_or(Tile::Covered, Tile::Open));
        Self::checked(grid, mines, tiles.collect())
    }

    fn checked(grid: Grid, mines: Option<usize>, tiles: Vec<Tile>) -> Result<Self, Error> {
        if tiles.len() != grid.cells() {
            return Err(Error::Cells { found: tiles.len(), expected: grid.cells() });
        }
        let max = grid.shape().neighbours();
        if tiles.iter().filter_map(|tile| tile.number()).any(|number| number > max) {
            return Err(Error::Impossible);
        }
        let position = Self { grid, mines, tiles };
        position.check_mines()?;
        Ok(position)
    }

    /// Refuses a total of more mines than cells.
    pub(crate) fn check_mines(&self) -> Result<(), Error> {
        let max = self.grid.cells();
        if self.mines.is_some_and(|mines| mines > max) {
            return Err(Error::Mines { max });
        }
        Ok(())
    }

    /// [`Self::from_tiles`] with a known mine count.
    ///
    /// # Panics
    /// If there is not one tile for each cell.
    pub fn with_mines(grid: Grid, mines: usize, tiles: Vec<Tile>) -> Self {
        Self::from_tiles(grid, Some(mines), tiles)
    }

    /// A position from its tiles, which it takes on trust. `mines` is the total, if that is known.
    ///
    /// # Panics
    /// If there is not one tile for each cell.
    pub fn from_tiles(grid: Grid, mines: Option<usize>, tiles: Vec<Tile>) -> Self {
        assert_eq!(tiles.len(), grid.cells());
        Self { grid, mines, tiles }
    }

    /// A position in which every cell is covered.
    pub fn blank(grid: Grid, mines: usize) -> Self {
        Self::with_mines(grid, mines, vec![Tile::Covered; grid.cells()])
    }

    /// Its grid.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The total of mines or, where that is unknown, what [`Self::usual_density`] makes it.
    pub fn assumed_mines(&self) -> usize {
        match self.mines {
            Some(mines) => mines,
            None => (self.usual_density() * self.grid.cells() as f64) as usize,
        }
    }

    /// The total of mines, flagged or not, if it is known.
    pub fn mines(&self) -> Option<usize> {
        self.mines
    }

    /// The share of mines that odds assume where the count is unknown: Expert's.
    pub fn usual_density(&self) -> f64 {
        let expert = Setup::preset(self.grid.shape(), Level::Expert, Luck::Random);
        expert.mines() as f64 / expert.grid().cells() as f64
    }

    /// The same numbers and flags, with nothing of how a game ended.
    pub fn plain(&self) -> Self {
        let plain = |&tile| match tile {
            Tile::Open(_) | Tile::Flag => tile,
            Tile::WrongFlag => Tile::Flag,
            Tile::Covered | Tile::Question | Tile::Mine | Tile::Exploded => Tile::Covered,
        };
        Self { tiles: self.tiles.iter().map(plain).collect(), ..*self }
    }

    /// A cell's number. `None` if it is covered, or not on the grid.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.tiles.get(cell)?.number()
    }

    /// The cells that are not open, ascending. A flag proves nothing, so its cell is among them.
    pub fn covered(&self) -> impl Iterator<Item = Cell> {
        (0..self.tiles.len()).filter(|&cell| !self.tiles[cell].is_open())
    }

    /// Every cell's tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Copies these cells' tiles from a later position of the same game. A cell that is not on the
    /// grid is skipped.
    pub fn update(&mut self, later: &Self, cells: &[Cell]) {
        for &cell in cells {
            if let Some(tile) = self.tiles.get_mut(cell)
                && let Some(&later_tile) = later.tiles.get(cell)
            {
                *tile = later_tile;
            }
        }
    }

    /// Whether any cell is open.
    pub fn is_begun(&self) -> bool {
        self.tiles.iter().any(|tile| tile.is_open())
    }

    /// How many of a cell's neighbours pass a test.
    pub fn count_around(&self, cell: Cell, test: impl Fn(Tile) -> bool) -> u8 {
        let mut count = 0;
        self.grid.each_neighbour(cell, |other| count += u8::from(test(self.tiles[other])));
        count
    }

    /// The cells that an action would open by itself, before any flood.
    pub fn targets(&self, action: Action, cell: Cell) -> Neighbours {
        let mut cells = Neighbours::new();
        if cell >= self.tiles.len() {
            return cells;
        }
        if action == Action::Reveal {
            cells.push(cell);
        } else if action == Action::Chord && self.can_chord(cell) {
            cells = self.grid.neighbours(cell);
        }
        cells.retain(|&mut cell| self[cell].can_open());
        cells
    }

    /// Whether a cell is a number with exactly its count of flags around it.
    pub(super) fn can_chord(&self, cell: Cell) -> bool {
        self[cell] == Tile::Open(self.flags_around(cell))
    }

    /// How many of a cell's neighbours have a flag.
    pub fn flags_around(&self, cell: Cell) -> u8 {
        self.count_around(cell, |tile| tile == Tile::Flag)
    }
}

impl Index<Cell> for Position {
    type Output = Tile;

    #[inline]
    fn index(&self, cell: Cell) -> &Tile {
        &self.tiles[cell]
    }
}
