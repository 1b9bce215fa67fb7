//! Clicks made on a board whose mines are known, and written down.

use super::terrain::Terrain;
use crate::rules::{Action, Board, Cell, Minefield, Position};

pub(super) struct Script<'a> {
    terrain: &'a Terrain<'a>,
    board: Minefield,
    pub clicks: Vec<(Action, Cell)>,
}

impl<'a> Script<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            board: Minefield::with_layout(Board::clone(terrain.layout)),
            clicks: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        self.board.position()
    }

    pub fn is_won(&self) -> bool {
        self.board.state().is_over()
    }

    /// Returns the cells that changed. A click that changes none is not made.
    pub fn click(&mut self, action: Action, cell: Cell) -> Vec<Cell> {
        crate::work::checkpoint_at(self.clicks.len());
        let changed = self.board.apply(action, cell);
        self.clicks.extend((!changed.is_empty()).then_some((action, cell)));
        changed
    }

    /// Opens a number if need be, flags its mines, and chords.
    pub fn chord(&mut self, cell: Cell) -> Vec<Cell> {
        let mut changed = self.click(Action::Reveal, cell);
        for mine in Vec::from_iter(self.terrain.mines_at(cell, self.position())) {
            changed.extend(self.click(Action::Flag, mine));
        }
        changed.extend(self.click(Action::Chord, cell));
        changed
    }

    /// Clears the board with these chords. One left click starts each chain of them, on a zero if
    /// it has one, and the lone numbers that they leave come last.
    pub fn play(mut self, chords: &[Cell]) -> Vec<(Action, Cell)> {
        let terrain = self.terrain;
        let cells = by_columns(terrain.layout);
        let mut is_chorded = vec![false; cells.len()];
        chords.iter().for_each(|&cell| is_chorded[cell] = true);
        let zeros = cells.iter().filter(|&&it| terrain.is_target(it) && !terrain.is_lone(it));
        for &start in zeros.chain(chords).chain(cells.iter().filter(|&&it| terrain.is_lone(it))) {
            let mut opened = self.click(Action::Reveal, start);
            while let Some(cell) = opened.pop() {
                if is_chorded[cell] {
                    opened.extend(self.chord(cell));
                }
            }
        }
        self.clicks
    }
}

/// From the leftmost column, and in each from the top.
pub(super) fn by_columns(layout: &Board) -> Vec<Cell> {
    let (width, cells) = (layout.grid().width(), layout.grid().cells());
    (0..width).flat_map(|column| (column..cells).step_by(width)).collect()
}
