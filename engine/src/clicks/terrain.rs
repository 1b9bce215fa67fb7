//! What is left of a board to open, with its mines known.

use arrayvec::ArrayVec;

use crate::rules::{Board, Cell, Position, Tile};

pub(super) struct Terrain<'a> {
    pub layout: &'a Board,
    /// Each covered zero's opening.
    opening: Vec<Option<u32>>,
    pub openings: usize,
    /// Whether each cell is a covered number that no opening will open.
    lone: Vec<bool>,
}

impl<'a> Terrain<'a> {
    pub fn new(layout: &'a Board, position: &Position) -> Self {
        let grid = layout.grid();
        let is_left = |cell: Cell| !layout.is_mine(cell) && !position[cell].is_open();
        let is_zero = |cell: Cell| is_left(cell) && layout.mines_around(cell) == 0;
        let mut lone = Vec::from_iter((0..grid.cells()).map(is_left));
        let (mut opening, mut openings) = (vec![None; grid.cells()], 0);
        for first in (0..grid.cells()).filter(|&cell| is_zero(cell)) {
            if opening[first].is_some() {
                continue;
            }
            let mut pending = vec![first];
            (opening[first], lone[first]) = (Some(openings), false);
            while let Some(cell) = pending.pop() {
                grid.each_neighbour(cell, |other| {
                    lone[other] = false;
                    if is_zero(other) && opening[other].replace(openings).is_none() {
                        pending.push(other);
                    }
                });
            }
            openings += 1;
        }
        Self { layout, opening, openings: openings as usize, lone }
    }

    pub fn is_number(&self, cell: Cell) -> bool {
        !self.layout.is_mine(cell) && self.layout.mines_around(cell) > 0
    }

    pub fn is_lone(&self, cell: Cell) -> bool {
        self.lone[cell]
    }

    /// Whether a left click on it is one of the 3BV.
    pub fn is_target(&self, cell: Cell) -> bool {
        self.lone[cell] || self.opening[cell].is_some()
    }

    pub fn lones(&self) -> usize {
        self.lone.iter().filter(|&&lone| lone).count()
    }

    /// Of a number's neighbours, the openings that are still covered in a position.
    pub fn openings_at(&self, cell: Cell, position: &Position) -> ArrayVec<usize, 26> {
        let mut found = ArrayVec::new();
        self.layout.grid().each_neighbour(cell, |other| {
            let opening = self.opening[other].filter(|_| !position[other].is_open());
            found.extend(opening.map(|it| it as usize).filter(|it| !found.contains(it)));
        });
        found
    }

    /// The lone numbers that it takes no click to open once this one has been chorded.
    pub fn lones_at(&self, cell: Cell, position: &Position) -> impl Iterator<Item = Cell> {
        let block = self.layout.grid().neighbours(cell).into_iter().chain([cell]);
        block.filter(|&it| self.lone[it] && !position[it].is_open())
    }

    /// The mines that a chord here still needs flagged.
    pub fn mines_at(&self, cell: Cell, position: &Position) -> impl Iterator<Item = Cell> {
        let around = self.layout.grid().neighbours(cell).into_iter();
        around.filter(|&it| self.layout.is_mine(it) && position[it] != Tile::Flag)
    }

    /// How many groups of touching lone numbers there are.
    pub fn islands(mut self) -> usize {
        let (grid, mut islands) = (self.layout.grid(), 0);
        for first in 0..grid.cells() {
            let mut pending =
                Vec::from_iter(std::mem::take(&mut self.lone[first]).then_some(first));
            islands += pending.len();
            while let Some(cell) = pending.pop() {
                grid.each_neighbour(cell, |other| {
                    pending.extend(std::mem::take(&mut self.lone[other]).then_some(other));
                });
            }
        }
        islands
    }
}
