//! A position that is being edited, with undo.

use std::collections::VecDeque;

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

/// The cells of all the positions that can be gone back to: over 50,000 of Expert.
const REMEMBERED: usize = 25_000_000;

#[derive(Clone, Debug)]
pub struct Draft {
    position: Position,
    past: VecDeque<Position>,
    undone: Vec<Position>,
}

impl Draft {
    pub fn new(position: &Position) -> Self {
        Self { position: position.plain(), past: VecDeque::new(), undone: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Like each edit, it tells whether anything changed.
    pub fn replace(&mut self, position: &Position) -> bool {
        let position = position.plain();
        if position == self.position {
            return false;
        }
        self.past.push_back(std::mem::replace(&mut self.position, position));
        self.undone.clear();
        let mut cells = 0;
        let kept = self.past.iter().rev().take_while(|it| {
            cells += it.grid().cells();
            cells <= REMEMBERED
        });
        self.past.drain(..self.past.len() - kept.count());
        true
    }

    /// One that `goes_on` is undone with the edit before it. A number that the grid cannot have is refused.
    pub fn set(&mut self, cell: Cell, tile: Tile, goes_on: bool) -> bool {
        let (grid, mut tiles) = (self.position.grid(), self.position.tiles().to_vec());
        tiles[cell] = tile;
        let changed = tile.number() <= Some(grid.shape().neighbours())
            && self.replace(&Position::from_tiles(grid, self.position.mines(), tiles));
        if changed && goes_on && self.past.len() > 1 {
            self.past.pop_back();
        }
        changed
    }

    pub fn set_count(&mut self, mines: Option<usize>) -> bool {
        self.replace(&Position::from_tiles(
            self.position.grid(),
            mines,
            self.position.tiles().to_vec(),
        ))
    }

    /// Cells keep their row, column and layer. New ones are covered, as are numbers too high for the grid.
    pub fn resize(&mut self, grid: Grid) -> bool {
        let old = &self.position;
        let tile = |cell| {
            let (column, row, layer) = grid.coordinates(cell);
            let tile = old.grid().cell(column, row, layer).map(|cell| old[cell]);
            tile.filter(|tile| tile.number() <= Some(grid.shape().neighbours()))
                .unwrap_or(Tile::Covered)
        };
        self.replace(&Position::from_tiles(
            grid,
            old.mines(),
            (0..grid.cells()).map(tile).collect(),
        ))
    }

    pub fn clear(&mut self) -> bool {
        let grid = self.position.grid();
        self.replace(&Position::from_tiles(
            grid,
            self.position.mines(),
            vec![Tile::Covered; grid.cells()],
        ))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) -> bool {
        self.past
            .pop_back()
            .map(|before| self.undone.push(std::mem::replace(&mut self.position, before)))
            .is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.undone
            .pop()
            .map(|after| self.past.push_back(std::mem::replace(&mut self.position, after)))
            .is_some()
    }
}
