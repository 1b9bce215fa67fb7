//! A position that is being edited, with undo.

use std::collections::VecDeque;

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

/// The limit on the cells of all the positions that undo keeps. Over 50,000 Expert positions fit.
const MAX_UNDO_CELLS: usize = 25_000_000;

/// A position that is being edited. Each edit returns whether it changed anything.
#[derive(Clone, Debug)]
pub struct Draft {
    position: Position,
    /// The positions that undo goes back to, oldest first.
    past: VecDeque<Position>,
    /// The positions that redo goes on to, with the next one last.
    undone: Vec<Position>,
}

impl Draft {
    /// Starts from a position, with nothing to undo.
    pub fn new(position: &Position) -> Self {
        Self { position: position.plain(), past: VecDeque::new(), undone: Vec::new() }
    }

    /// The position as it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Replaces the whole position.
    pub fn replace(&mut self, position: &Position) -> bool {
        let position = position.plain();
        if position == self.position {
            return false;
        }
        self.past.push_back(std::mem::replace(&mut self.position, position));
        self.undone.clear();
        self.trim_past();
        true
    }

    /// Forgets the oldest positions, until the rest fit in [`MAX_UNDO_CELLS`].
    fn trim_past(&mut self) {
        let mut cells: usize = self.past.iter().map(|position| position.grid().cells()).sum();
        while cells > MAX_UNDO_CELLS
            && let Some(oldest) = self.past.pop_front()
        {
            cells -= oldest.grid().cells();
        }
    }

    /// Sets one cell, unless the tile is a number that the grid cannot have. An edit that
    /// `continues_stroke` is undone together with the one before it.
    pub fn set(&mut self, cell: Cell, tile: Tile, continues_stroke: bool) -> bool {
        let grid = self.position.grid();
        if !fits(tile, grid) {
            return false;
        }
        let mut tiles = self.position.tiles().to_vec();
        tiles[cell] = tile;
        let changed = self.replace(&Position::from_tiles(grid, self.position.mines(), tiles));
        if changed && continues_stroke && self.past.len() > 1 {
            self.past.pop_back();
        }
        changed
    }

    /// Sets the number of mines, or makes it unknown.
    pub fn set_count(&mut self, mines: Option<usize>) -> bool {
        let tiles = self.position.tiles().to_vec();
        self.replace(&Position::from_tiles(self.position.grid(), mines, tiles))
    }

    /// Changes the grid. Cells keep their row, column and layer. New cells are covered, and so are
    /// numbers that are too high for the new grid.
    pub fn resize(&mut self, grid: Grid) -> bool {
        let old = &self.position;
        let mut tiles = vec![Tile::Covered; grid.cells()];
        for (cell, tile) in tiles.iter_mut().enumerate() {
            let (column, row, layer) = grid.coordinates(cell);
            if let Some(old_cell) = old.grid().cell(column, row, layer)
                && fits(old[old_cell], grid)
            {
                *tile = old[old_cell];
            }
        }
        self.replace(&Position::from_tiles(grid, old.mines(), tiles))
    }

    /// Covers every cell.
    pub fn clear(&mut self) -> bool {
        let grid = self.position.grid();
        let tiles = vec![Tile::Covered; grid.cells()];
        self.replace(&Position::from_tiles(grid, self.position.mines(), tiles))
    }

    /// Whether there is an edit to take back.
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Whether there is an undone edit to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last edit.
    pub fn undo(&mut self) -> bool {
        let Some(before) = self.past.pop_back() else { return false };
        self.undone.push(std::mem::replace(&mut self.position, before));
        true
    }

    /// Makes the last undone edit again.
    pub fn redo(&mut self) -> bool {
        let Some(after) = self.undone.pop() else { return false };
        self.past.push_back(std::mem::replace(&mut self.position, after));
        true
    }
}

/// Whether a grid's cells have enough neighbours for a tile's number, if it has one.
fn fits(tile: Tile, grid: Grid) -> bool {
    tile.number().is_none_or(|number| number <= grid.shape().neighbours())
}
