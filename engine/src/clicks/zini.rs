//! ZiNi: the clicks of always making the chord that gains most just now.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::script::{Script, by_columns};
use super::terrain::Terrain;
use crate::rules::{Action, Cell, Position};

/// The 3BV that chording a number solves, less the clicks that it takes.
fn gain(terrain: &Terrain, position: &Position, cell: Cell) -> i8 {
    let solved =
        terrain.lones_at(cell, position).count() + terrain.openings_at(cell, position).len();
    let clicks =
        terrain.mines_at(cell, position).count() + 1 + usize::from(!position[cell].is_open());
    solved as i8 - clicks as i8
}

/// Ties go to the leftmost column and then the top row, as in other programs.
pub(super) fn greedy(terrain: &Terrain) -> Vec<(Action, Cell)> {
    let (grid, cells) = (terrain.layout.grid(), by_columns(terrain.layout));
    let offer = |position: &Position, cell: Cell| {
        let gain = terrain.is_number(cell).then(|| gain(terrain, position, cell))?;
        (gain >= 0).then_some((gain, Reverse((cell % grid.width(), cell))))
    };
    let mut script = Script::new(terrain);
    let mut offers: BinaryHeap<_> =
        cells.iter().filter_map(|&cell| offer(script.position(), cell)).collect();
    let mut targets = cells.iter().filter(|&&cell| terrain.is_target(cell));
    while !script.is_won() {
        let changed = match offers.pop() {
            Some(best @ (_, Reverse((_, cell))))
                if offer(script.position(), cell) == Some(best) =>
            {
                script.chord(cell)
            }
            Some(_outdated) => continue,
            None => script.click(Action::Reveal, *targets.next().expect("some 3BV is left")),
        };
        let near = changed.into_iter().flat_map(|it| grid.neighbours(it).into_iter().chain([it]));
        let mut near = Vec::from_iter(near.filter(|&cell| terrain.is_number(cell)));
        near.sort_unstable();
        near.dedup();
        offers.extend(near.into_iter().filter_map(|cell| offer(script.position(), cell)));
    }
    script.clicks
}
