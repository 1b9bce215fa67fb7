//! Clicks made on a board whose mines are known, and written down.

use super::terrain::Terrain;
use crate::rules::{Action, Board, Cell, Grid, Minefield, Position};

/// Plays a board from its start, and lists the clicks.
pub(super) struct Clicker<'a> {
    terrain: &'a Terrain<'a>,
    field: Minefield,
    pub clicks: Vec<(Action, Cell)>,
}

impl<'a> Clicker<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let field = Minefield::with_board(Board::clone(terrain.board));
        Self { terrain, field, clicks: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        self.field.position()
    }

    pub fn is_over(&self) -> bool {
        self.field.state().is_over()
    }

    /// Returns the cells that changed. A click that changes none is not listed.
    pub fn click(&mut self, action: Action, cell: Cell) -> Vec<Cell> {
        crate::work::checkpoint_at(self.clicks.len());
        let changed = self.field.apply(action, cell);
        if !changed.is_empty() {
            self.clicks.push((action, cell));
        }
        changed
    }

    /// Opens a number if need be, flags its mines, and chords. Returns the cells that changed.
    pub fn chord(&mut self, cell: Cell) -> Vec<Cell> {
        let mut changed = self.click(Action::Reveal, cell);
        let mines: Vec<Cell> = self.terrain.mines_at(cell, self.position()).collect();
        for mine in mines {
            changed.extend(self.click(Action::Flag, mine));
        }
        changed.extend(self.click(Action::Chord, cell));
        changed
    }

    /// Clears the board with these chords. One left click starts each chain of them, on a zero if
    /// it has one, and the lone numbers that they leave come last.
    pub fn clear_with(mut self, chords: &[Cell]) -> Vec<(Action, Cell)> {
        let terrain = self.terrain;
        let cells = by_columns(terrain.board.grid());
        let mut is_chorded = vec![false; cells.len()];
        for &cell in chords {
            is_chorded[cell] = true;
        }
        let zeros = cells.iter().filter(|&&cell| terrain.is_covered_zero(cell));
        let lones = cells.iter().filter(|&&cell| terrain.is_lone(cell));
        for &start in zeros.chain(chords).chain(lones) {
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

/// All cells, from the leftmost column and in each from the top.
pub(super) fn by_columns(grid: Grid) -> Vec<Cell> {
    (0..grid.width()).flat_map(|column| (column..grid.cells()).step_by(grid.width())).collect()
}
