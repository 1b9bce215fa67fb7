//! Whole games from a seeded series, for measuring a player.

use std::collections::VecDeque;

use crate::generate::{Rule, uniform};
use crate::random::Rng;
use crate::rules::{Action, Cell, Grid, Minefield, Position, State};

/// Plays game number `game` of a seeded series, and tells whether it was won.
/// `choose` picks the first cell too, and never sees the layout.
pub fn play_game(
    mut choose: impl FnMut(&Position) -> Option<Cell>,
    grid: Grid,
    mines: usize,
    spare: Rule,
    seed: u64,
    game: u64,
) -> bool {
    let mut board = Minefield::new(grid, mines);
    while !board.state().is_over()
        && let Some(cell) = choose(board.position())
    {
        if board.state() == State::Ready {
            board.lay(uniform(grid, mines, cell, spare, &mut Rng::stream(seed, game)));
        }
        board.apply(Action::Reveal, cell);
    }
    board.state() == State::Won
}

/// The 95% interval for a win rate, by Wilson's method.
pub fn interval(wins: u64, games: u64) -> [f64; 2] {
    if games == 0 {
        return [0.0, 1.0];
    }
    let (rate, spread) = (wins as f64 / games as f64, 1.96f64.powi(2) / games as f64);
    let margin = (spread * rate * (1.0 - rate) + spread * spread / 4.0).sqrt();
    [-margin, margin]
        .map(|margin| ((rate + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0))
}

/// A bot has named a cell that is open, or not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotCovered(pub Cell);

/// The cells that a bot has named in one game, and that are still to be opened.
#[derive(Default)]
pub struct Orders(VecDeque<Cell>);

impl Orders {
    /// The next that no flood has opened meanwhile.
    pub fn next(&mut self, position: &Position) -> Option<Cell> {
        std::iter::from_fn(|| self.0.pop_front()).find(|&cell| !position[cell].is_open())
    }

    /// Takes the bot's answer to a position, and gives its first cell.
    pub fn take(
        &mut self,
        position: &Position,
        cells: Vec<Cell>,
    ) -> Result<Option<Cell>, NotCovered> {
        let is_covered =
            |cell: Cell| position.tiles().get(cell).is_some_and(|tile| !tile.is_open());
        if let Some(&cell) = cells.iter().find(|&&cell| !is_covered(cell)) {
            return Err(NotCovered(cell));
        }
        self.0 = cells.into();
        Ok(self.0.pop_front())
    }
}
