//! What is left of a board to open, with its mines known.

use arrayvec::ArrayVec;

use crate::rules::{Board, Cell, Position, Tile};
use crate::work::checkpoint_at;

/// The covered part of a board, as its 3BV: openings, and *lone* numbers that no opening will open.
pub(super) struct Terrain<'a> {
    pub board: &'a Board,
    /// How many openings there are.
    pub openings: usize,
    /// The index of each covered zero's opening.
    opening_of: Vec<Option<u32>>,
    is_lone: Vec<bool>,
}

impl<'a> Terrain<'a> {
    pub fn new(board: &'a Board, position: &Position) -> Self {
        let grid = board.grid();
        let is_left = |cell: Cell| !board.is_mine(cell) && !position[cell].is_open();
        let is_zero = |cell: Cell| is_left(cell) && board.mines_around(cell) == 0;
        let mut is_lone: Vec<bool> = (0..grid.cells()).map(is_left).collect();
        let mut opening_of = vec![None; grid.cells()];
        let mut openings = 0;
        for first in 0..grid.cells() {
            checkpoint_at(first);
            if !is_zero(first) || opening_of[first].is_some() {
                continue;
            }
            opening_of[first] = Some(openings);
            is_lone[first] = false;
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                checkpoint_at(cell);
                grid.each_neighbour(cell, |other| {
                    is_lone[other] = false;
                    if is_zero(other) && opening_of[other].is_none() {
                        opening_of[other] = Some(openings);
                        pending.push(other);
                    }
                });
            }
            openings += 1;
        }
        Self { board, openings: openings as usize, opening_of, is_lone }
    }

    /// The terrain of a board on which nothing is open.
    pub fn of_covered(board: &'a Board) -> Self {
        Self::new(board, &Position::blank(board.grid(), board.mine_count()))
    }

    /// Whether a cell is safe and touches a mine.
    pub fn is_number(&self, cell: Cell) -> bool {
        !self.board.is_mine(cell) && self.board.mines_around(cell) > 0
    }

    pub fn is_lone(&self, cell: Cell) -> bool {
        self.is_lone[cell]
    }

    pub fn is_covered_zero(&self, cell: Cell) -> bool {
        self.opening_of[cell].is_some()
    }

    /// Whether a left click on a cell solves one of the 3BV.
    pub fn is_target(&self, cell: Cell) -> bool {
        self.is_lone(cell) || self.is_covered_zero(cell)
    }

    pub fn lone_count(&self) -> usize {
        self.is_lone.iter().filter(|&&is_lone| is_lone).count()
    }

    /// The openings beside a number that are still covered in a position.
    pub fn openings_at(&self, cell: Cell, position: &Position) -> ArrayVec<usize, 26> {
        let mut found = ArrayVec::new();
        self.board.grid().each_neighbour(cell, |other| {
            if let Some(opening) = self.opening_of[other]
                && !position[other].is_open()
                && !found.contains(&(opening as usize))
            {
                found.push(opening as usize);
            }
        });
        found
    }

    /// The lone numbers that are open once a number has been chorded, that number included.
    pub fn lones_at(&self, cell: Cell, position: &Position) -> impl Iterator<Item = Cell> {
        let block = self.board.grid().neighbours(cell).into_iter().chain([cell]);
        block.filter(|&other| self.is_lone[other] && !position[other].is_open())
    }

    /// The mines that a chord on a number still needs flagged.
    pub fn mines_at(&self, cell: Cell, position: &Position) -> impl Iterator<Item = Cell> {
        let around = self.board.grid().neighbours(cell).into_iter();
        around.filter(|&other| self.board.is_mine(other) && position[other] != Tile::Flag)
    }
}

/// How many groups of touching numbers border no opening.
pub(crate) fn islands(board: &Board) -> usize {
    let grid = board.grid();
    let mut is_unvisited = Terrain::of_covered(board).is_lone;
    let mut islands = 0;
    let mut pending = Vec::new();
    for first in 0..grid.cells() {
        checkpoint_at(first);
        if !is_unvisited[first] {
            continue;
        }
        islands += 1;
        is_unvisited[first] = false;
        pending.push(first);
        while let Some(cell) = pending.pop() {
            checkpoint_at(cell);
            grid.each_neighbour(cell, |other| {
                if is_unvisited[other] {
                    is_unvisited[other] = false;
                    pending.push(other);
                }
            });
        }
    }
    islands
}
