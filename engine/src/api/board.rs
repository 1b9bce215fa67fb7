//! Where the mines are.

use std::fmt;

use super::{Error, Grid, Position, Rule};
use crate::generate::{self, NoGuessError};
use crate::notation::Given;
use crate::random::Rng;
use crate::rules::{self, Action, Layout, Shape};

/// Where the mines are. It has at least one safe cell, and is cheap to clone.
///
/// It is displayed as rows of `*` and `.`, which [`Board::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub(super) Layout);

/// The fewest clicks that clear a board, with flags and chords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FewestClicks {
    /// How many.
    pub clicks: usize,
    /// If not, it is the best that was found within a fixed amount of work.
    pub proven: bool,
}

impl Board {
    /// With mines in these cells. A cell that is named twice has one.
    ///
    /// # Errors
    /// [`Error::NoCell`], or [`Error::Mines`] if no cell is left free.
    pub fn new(grid: Grid, mines: &[usize]) -> Result<Self, Error> {
        mines.iter().try_for_each(|&cell| grid.check_cell(cell).map(drop))?;
        let layout = Layout::new(grid.0, mines.iter().copied());
        grid.check_mines(layout.mines()).map(|_| Self(layout))
    }

    /// Drawn evenly from those that keep the rule for a first click on `start`. It is the board of
    /// `flagstone generate --seed`, on every machine and in every release.
    ///
    /// # Errors
    /// [`Error::NoCell`] or [`Error::Mines`].
    pub fn random(
        grid: Grid,
        mines: usize,
        start: usize,
        rule: Rule,
        seed: u64,
    ) -> Result<Self, Error> {
        let (mines, start) = (grid.check_mines(mines)?, grid.check_cell(start)?);
        Ok(Self(generate::uniform(grid.0, mines, start, rule.spare(), &mut Rng::new(seed))))
    }

    /// One that logic alone clears from a first click on `start`. It is the board of
    /// `flagstone generate --no-guess --seed`.
    ///
    /// # Errors
    /// [`Error::NoCell`], [`Error::Mines`], or after some seconds' work [`Error::TooDense`].
    pub fn no_guess(grid: Grid, mines: usize, start: usize, seed: u64) -> Result<Self, Error> {
        let (mines, start) = (grid.check_mines(mines)?, grid.check_cell(start)?);
        match generate::no_guess(grid.0, mines, start, &mut Rng::new(seed)) {
            Ok(layout) => Ok(Self(layout)),
            Err(NoGuessError::TooDense { fewer }) => Err(Error::TooDense { fewer }),
            Err(_) => Err(Error::TooDense { fewer: 0 }),
        }
    }

    /// Reads rows of `*` and `.`, a share code, a board link, a game ID of Tatham's Mines, or
    /// Metasweeper's or MBF's text. The grid is named as for [`Position::parse`].
    ///
    /// # Errors
    /// [`Error::Unreadable`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        let puzzle = super::read(text.as_bytes(), "", Given::default())?.puzzle();
        Ok(Self(puzzle.map_err(Error::unreadable)?.layout))
    }

    /// Its grid.
    pub fn grid(&self) -> Grid {
        Grid(self.0.grid())
    }

    /// The cells that hold a mine, ascending.
    pub fn mines(&self) -> impl Iterator<Item = usize> {
        self.0.mine_cells()
    }

    /// What a cell shows. `None` if it is a mine, or not on the grid.
    pub fn number(&self, cell: usize) -> Option<u8> {
        (cell < self.grid().cells() && !self.0.is_mine(cell)).then(|| self.0.number(cell))
    }

    /// 3BV: the fewest clicks that clear it with no chord.
    pub fn bbbv(&self) -> usize {
        self.0.bbbv()
    }

    /// It takes milliseconds on Expert, and seconds at most.
    pub fn fewest_clicks(&self) -> FewestClicks {
        let par = crate::clicks::fewest(&self.0).par();
        FewestClicks { clicks: par.clicks, proven: par.proven }
    }

    /// Whether logic alone clears it from a first click on a cell.
    ///
    /// # Errors
    /// [`Error::NoCell`].
    pub fn needs_no_guess(&self, start: usize) -> Result<bool, Error> {
        Ok(generate::grade(&self.0, self.grid().check_cell(start)?).is_some())
    }

    /// What a player sees after opening these cells. A zero opens its neighbours.
    ///
    /// # Errors
    /// [`Error::NoCell`] or [`Error::Mine`].
    pub fn opened(&self, cells: &[usize]) -> Result<Position, Error> {
        let mut board = rules::Board::with_layout(self.0.clone());
        for &cell in cells {
            self.number(self.grid().check_cell(cell)?).ok_or(Error::Mine(cell))?;
            board.apply(Action::Reveal, cell);
        }
        Ok(Position::of(board.position()))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.grid().shape() {
            Shape::Square => f.write_str(&self.0.to_text()),
            shape => write!(f, "Grid: {shape}\n{}", self.0.to_text()),
        }
    }
}
