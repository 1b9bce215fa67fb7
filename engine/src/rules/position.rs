//! What the player can see. Whatever is given only this cannot cheat.

use std::ops::Index;

use super::{Action, Cell, Grid, Level, Luck, Neighbours, Setup};

/// How one cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Covered,
    Flag,
    Question,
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

    #[inline]
    pub fn number(self) -> Option<u8> {
        match self {
            Self::Open(number) => Some(number),
            _ => None,
        }
    }

    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open(_))
    }
}

/// What the rules promise of a game's first reveal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The mines are laid after it, so any cell is safe.
    Anywhere,
    /// The mines are laid, and this cell is marked as safe.
    At(Cell),
    /// The mines are laid, as on a board from a file, and it may hit one.
    Unprotected,
}

/// The tiles of a board, and its total mine count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: Grid,
    /// `None` only in a position from outside a game.
    mines: Option<usize>,
    pub(super) tiles: Vec<Tile>,
}

impl Position {
    /// # Panics
    /// If there is not one tile for each cell.
    pub fn with_mines(grid: Grid, mines: usize, tiles: Vec<Tile>) -> Self {
        Self::from_tiles(grid, Some(mines), tiles)
    }

    /// As [`Self::new`], but the count may be unknown.
    pub fn from_tiles(grid: Grid, mines: Option<usize>, tiles: Vec<Tile>) -> Self {
        assert_eq!(tiles.len(), grid.cells());
        Self { grid, mines, tiles }
    }

    pub fn blank(grid: Grid, mines: usize) -> Self {
        Self::with_mines(grid, mines, vec![Tile::Covered; grid.cells()])
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The count or, where that is unknown, what [`Self::usual_density`] makes it.
    pub fn assumed_mines(&self) -> usize {
        self.mines.unwrap_or_else(|| (self.usual_density() * self.grid.cells() as f64) as usize)
    }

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

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Takes some tiles from a later state of the same board.
    pub fn update(&mut self, later: &Self, cells: &[Cell]) {
        for &cell in cells {
            self.tiles[cell] = later.tiles[cell];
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
        let mut cells = match action {
            Action::Reveal => Neighbours::from_iter([cell]),
            Action::Chord if self[cell] == Tile::Open(self.flags_around(cell)) => {
                self.grid.neighbours(cell)
            }
            _ => Neighbours::new(),
        };
        cells.retain(|&mut cell| self[cell].can_open());
        cells
    }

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
