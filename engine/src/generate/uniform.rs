//! Random boards, each as likely as any other. Frozen: seeds depend on every step.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid};

/// What a game's first click is sure to find free of mines. Written as `classic` or `opening`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rule {
    /// The cell alone.
    Classic,
    /// Its neighbours too, unless the board is too dense for that.
    #[default]
    Opening,
}

impl Board {
    /// A board drawn evenly from those that keep the rule for a first click on `start`. It is the
    /// board of `flagstone generate --seed`, on every machine and in every release.
    ///
    /// ```
    /// use flagstone_engine::{Board, Grid, Rule};
    ///
    /// let board = Board::random(Grid::square(9, 9)?, 10, 40, Rule::Opening, 1)?;
    /// assert_eq!(board.number(40), Some(0));
    /// # Ok::<(), flagstone_engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoCell`] or [`Error::Mines`].
    pub fn random(
        grid: Grid,
        mines: usize,
        start: Cell,
        rule: Rule,
        seed: u64,
    ) -> Result<Self, Error> {
        grid.check_mines(mines)?;
        grid.check_cell(start)?;
        Ok(uniform(grid, mines, start, rule, &mut Rng::new(seed)))
    }
}

/// The cells that may hold a mine, in reading order.
pub(crate) fn allowed(grid: Grid, mines: usize, start: Cell, rule: Rule) -> Vec<u32> {
    let mut spared = grid.neighbours(start).to_vec();
    if rule == Rule::Classic || mines + spared.len() >= grid.cells() {
        spared.clear();
    }
    spared.push(start);
    spared.sort_unstable();
    let mut cells = Vec::with_capacity(grid.cells());
    let mut from = 0;
    for gap in spared {
        cells.extend(from..gap as u32);
        from = gap as u32 + 1;
    }
    cells.extend(from..grid.cells() as u32);
    cells
}

/// [`Board::random`] from a stream of random numbers, and without its checks.
///
/// # Panics
/// If the mines leave no cell free. It may if `start` is not on the grid.
pub fn uniform(grid: Grid, mines: usize, start: Cell, rule: Rule, rng: &mut Rng) -> Board {
    let mut cells = allowed(grid, mines, start, rule);
    Board::from_mines(grid, rng.sample(&mut cells, mines).iter().map(|&cell| cell as Cell))
}
