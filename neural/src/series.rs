//! Whole games from a seeded series, for measuring a player.

use flagstone_engine::generate::{Spare, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Position, State};

/// Plays game number `game` of a seeded series, and tells whether it was won.
/// `choose` picks the first cell too, and never sees the layout.
pub fn play_game(
    mut choose: impl FnMut(&Position) -> Option<Cell>,
    grid: Grid,
    mines: usize,
    spare: Spare,
    seed: u64,
    game: u64,
) -> bool {
    let mut board = Board::new(grid, mines);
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
