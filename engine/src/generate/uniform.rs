//! Random layouts, each as likely as any other. Frozen: seeds depend on every step.

use crate::random::Rng;
use crate::rules::{Board, Cell, Grid};

/// What the first click is sure to find free of mines.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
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

/// The cells that may hold a mine, in reading order.
pub(crate) fn allowed(grid: Grid, mines: usize, start: Cell, spare: Rule) -> Vec<u32> {
    let mut spared = grid.neighbours(start).to_vec();
    if spare == Rule::Classic || mines + spared.len() >= grid.cells() {
        spared.clear();
    }
    spared.push(start);
    spared.sort_unstable();
    let mut cells = Vec::with_capacity(grid.cells());
    let mut from = 0;
    for gap in spared.into_iter().chain([grid.cells()]) {
        cells.extend(from..gap as u32);
        from = gap as u32 + 1;
    }
    cells
}

/// Draws a layout for a first click on `start`.
///
/// # Panics
/// If the mines leave no cell free.
pub fn uniform(grid: Grid, mines: usize, start: Cell, spare: Rule, rng: &mut Rng) -> Board {
    let mut cells = allowed(grid, mines, start, spare);
    Board::from_mines(grid, rng.sample(&mut cells, mines).iter().map(|&cell| cell as Cell))
}
