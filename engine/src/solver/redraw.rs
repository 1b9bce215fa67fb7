//! Draws a new layout under a position, so that a chosen cell is safe, or is a mine.

use super::budget::{Budget, Failure};
use super::count::{Count, prepare};
use super::groups::{FREE, Groups};
use super::knowledge::{Fact, Knowledge};
use super::overlap::decide_overlaps;
use super::weight::{PLAIN_CELLS, Weight, Wide};
use crate::random::Rng;
use crate::rules::{Board, Cell, Position};

/// A layout that fits all that is shown and has no mine on `cell`.
///
/// It is uniform among those; past the work budget it is any that fits, searched for around
/// `current`, which must fit the position. `None` if `cell` is a proven mine or none was found.
pub fn redraw(position: &Position, cell: Cell, current: &Board, rng: &mut Rng) -> Option<Board> {
    force(&Knowledge::of(position).ok()?, cell, false, current, rng)
}

/// One of the layouts that fit a position and its count, each as likely as any other. `None` if
/// there is none, or they cannot be counted.
pub fn any_layout(position: &Position, rng: &mut Rng) -> Option<Board> {
    let mut known = Knowledge::of(position).ok().filter(Knowledge::is_counted)?;
    decide_overlaps(&mut known).ok()?;
    draw(&mut known, &mut Budget::full(), rng).ok()
}

/// As [`redraw`], but with a mine on the first of these cells that can hold one.
pub fn plant(position: &Position, cells: &[Cell], current: &Board, rng: &mut Rng) -> Option<Board> {
    let known = Knowledge::of(position).ok()?;
    cells.iter().find_map(|&cell| force(&known, cell, true, current, rng))
}

fn force(
    known: &Knowledge,
    cell: Cell,
    mine: bool,
    current: &Board,
    rng: &mut Rng,
) -> Option<Board> {
    if !known.is_unknown(cell) && (known.fact(cell) == Fact::Mine) != mine {
        return None;
    }
    let mut known = known.clone();
    known.decide(cell, mine);
    known.propagate().ok()?;
    decide_overlaps(&mut known).ok()?;
    match draw(&mut known, &mut Budget::full(), rng) {
        Ok(layout) => Some(layout),
        Err(Failure::Impossible) => None,
        Err(Failure::OverBudget) if current.is_mine(cell) == mine => Some(current.clone()),
        Err(Failure::OverBudget) => repair(known, cell, current, rng),
    }
}

fn draw(known: &mut Knowledge, budget: &mut Budget, rng: &mut Rng) -> Result<Board, Failure> {
    fn with<W: Weight>(
        known: &mut Knowledge,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<Board, Failure> {
        let clues = known.clues();
        let (groups, diagram) = prepare(&clues, budget)?;
        let count = Count::<W>::new(&clues, &groups, &diagram, budget)?;
        let drawn = count.draw(&clues, known.cells(Fact::Unknown), rng);
        Ok(Board::from_mines(known.grid(), known.cells(Fact::Mine).chain(drawn)))
    }
    if known.cells(Fact::Unknown).count() <= PLAIN_CELLS {
        with::<f64>(known, budget, rng)
    } else {
        with::<Wide>(known, budget, rng)
    }
}

/// Keeps the frontier as it is in `current`, except for ever more cells near `cell`.
fn repair(mut known: Knowledge, cell: Cell, current: &Board, rng: &mut Rng) -> Option<Board> {
    let grid = known.grid();
    let groups = Groups::unordered(&known.clues());
    let distance = |&other: &Cell| {
        let (a, b) = (grid.coordinates(cell), grid.coordinates(other));
        a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2) + a.2.abs_diff(b.2).pow(2)
    };
    let mut frontier: Vec<Cell> =
        known.cells(Fact::Unknown).filter(|&other| groups.of(other) != FREE).collect();
    frontier.sort_by_cached_key(distance);

    let budget = &mut Budget::full();
    let mut loose = 16;
    while loose < frontier.len() {
        budget.spend(Budget::STORED * grid.cells()).ok()?;
        let mut trial = known.clone();
        frontier[loose..].iter().for_each(|&other| trial.decide(other, current.is_mine(other)));
        match trial.propagate().map_err(Failure::from).and_then(|()| draw(&mut trial, budget, rng))
        {
            Ok(layout) => return Some(layout),
            Err(Failure::OverBudget) => return None,
            // A large board can pay for only a few trials.
            Err(Failure::Impossible) if grid.cells() > 100_000 => loose *= 3,
            Err(Failure::Impossible) => loose += loose / 2,
        }
    }
    None
}
