//! Draws a new board under a position, so that a chosen cell is safe, or is a mine.

use super::budget::{Budget, CountError};
use super::count::{LayoutCount, prepare};
use super::groups::{FREE, Groups};
use super::knowledge::{Fact, Knowledge};
use super::overlap::decide_overlaps;
use super::weight::{MAX_F64_CELLS, Weight, Wide};
use crate::random::Rng;
use crate::rules::{Board, Cell, Grid, Position};

/// A board that fits all that is shown and has no mine on `cell`.
///
/// It is uniform among those. Past the work budget it is any that fits, searched for around
/// `current`, which must fit the position. `None` if `cell` is a proven mine or none was found.
pub fn redraw(position: &Position, cell: Cell, current: &Board, rng: &mut Rng) -> Option<Board> {
    let known = Knowledge::of(position).ok()?;
    draw_with(&known, cell, Fact::Safe, current, rng)
}

/// One of the boards that fit a position and its count, each as likely as any other. `None` if
/// there is none, or they cannot be counted.
pub fn random_board(position: &Position, rng: &mut Rng) -> Option<Board> {
    let mut known = Knowledge::of(position).ok()?;
    if !known.has_mine_count() {
        return None;
    }
    decide_overlaps(&mut known).ok()?;
    draw(&mut known, &mut Budget::full(), rng).ok()
}

/// As [`redraw`], but with a mine on the first of these cells that can hold one.
pub fn redraw_with_mine(
    position: &Position,
    cells: &[Cell],
    current: &Board,
    rng: &mut Rng,
) -> Option<Board> {
    let known = Knowledge::of(position).ok()?;
    cells.iter().find_map(|&cell| draw_with(&known, cell, Fact::Mine, current, rng))
}

/// Draws a board on which a cell is as `wanted`, which is [`Fact::Safe`] or [`Fact::Mine`].
fn draw_with(
    known: &Knowledge,
    cell: Cell,
    wanted: Fact,
    current: &Board,
    rng: &mut Rng,
) -> Option<Board> {
    let is_mine = wanted == Fact::Mine;
    if !known.is_unknown(cell) && (known.fact(cell) == Fact::Mine) != is_mine {
        return None;
    }
    let mut known = known.clone();
    known.decide(cell, is_mine);
    known.propagate().ok()?;
    decide_overlaps(&mut known).ok()?;
    match draw(&mut known, &mut Budget::full(), rng) {
        Ok(board) => Some(board),
        Err(CountError::Impossible) => None,
        Err(CountError::OverBudget) if current.is_mine(cell) == is_mine => Some(current.clone()),
        Err(CountError::OverBudget) => repair(known, cell, current, rng),
    }
}

/// Draws the conclusions of any cells just decided, and then a board uniformly from all that fit.
fn draw(known: &mut Knowledge, budget: &mut Budget, rng: &mut Rng) -> Result<Board, CountError> {
    known.propagate()?;
    if known.cells(Fact::Unknown).count() <= MAX_F64_CELLS {
        count_and_draw::<f64>(known, budget, rng)
    } else {
        count_and_draw::<Wide>(known, budget, rng)
    }
}

fn count_and_draw<W: Weight>(
    known: &mut Knowledge,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Result<Board, CountError> {
    let clues = known.clues();
    let (groups, diagram) = prepare(&clues, budget)?;
    let count = LayoutCount::<W>::new(&clues, &groups, &diagram, budget)?;
    let drawn = count.draw(&clues, known.cells(Fact::Unknown), rng);
    Ok(Board::from_mines(known.grid(), known.cells(Fact::Mine).chain(drawn)))
}

/// Keeps the frontier as it is in `current`, except for ever more cells near `cell`.
fn repair(mut known: Knowledge, cell: Cell, current: &Board, rng: &mut Rng) -> Option<Board> {
    let grid = known.grid();
    let groups = Groups::unordered(&known.clues());
    let mut frontier: Vec<Cell> =
        known.cells(Fact::Unknown).filter(|&other| groups.of(other) != FREE).collect();
    frontier.sort_by_cached_key(|&other| squared_distance(grid, cell, other));

    let mut budget = Budget::full();
    let mut loose = 16;
    while loose < frontier.len() {
        budget.spend(Budget::STORED * grid.cells()).ok()?;
        let mut trial = known.clone();
        for &other in &frontier[loose..] {
            trial.decide(other, current.is_mine(other));
        }
        match draw(&mut trial, &mut budget, rng) {
            Ok(board) => return Some(board),
            Err(CountError::OverBudget) => return None,
            // A large board can pay for only a few trials.
            Err(CountError::Impossible) if grid.cells() > 100_000 => loose *= 3,
            Err(CountError::Impossible) => loose += loose / 2,
        }
    }
    None
}

fn squared_distance(grid: Grid, from: Cell, to: Cell) -> usize {
    let (from_x, from_y, from_z) = grid.coordinates(from);
    let (to_x, to_y, to_z) = grid.coordinates(to);
    from_x.abs_diff(to_x).pow(2) + from_y.abs_diff(to_y).pow(2) + from_z.abs_diff(to_z).pow(2)
}
