//! Prints lines for `src/graded/pockets.tsv` until it is stopped, or has enough: `pockets hex`.
//! Seeds depend on that file, so it is kept as it is.

use std::collections::BTreeSet;

use flagstone_engine::graded::Rating;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Board, Cell, Grid, Level, Logic, Luck, Setup, Shape};

/// The whole boards that each start of a preset can have, counting mirror images.
const COVER: usize = 8;
/// The searches for them, since some starts may have none.
const SEARCHES: usize = 500;

fn main() {
    let shape: Shape =
        std::env::args().nth(1).and_then(|name| name.parse().ok()).expect("a grid's name");
    let flat: &[_] = &[[5, 5, 1], [7, 3, 1], [3, 7, 1], [6, 4, 1], [4, 6, 1], [4, 4, 1], [5, 3, 1]];
    let solid: &[_] = &[[3, 3, 3], [4, 3, 2], [2, 4, 4], [3, 4, 3], [4, 2, 4]];
    let small = Corner {
        shape,
        sides: if shape == Shape::Cube { solid } else { flat },
        max_mines: 10,
        steps: 20_000,
    };
    small.print(Logic::Medium, 16);
    small.print(Logic::Hard, 32);
    // No corner of a small cube is evil, and on hexagons it takes more mines than Beginner has.
    match shape {
        Shape::Square => {
            small.print(Logic::Evil, 96);
            cover(Setup::preset(shape, Level::Beginner, Luck::NoGuess), Logic::Evil);
        }
        Shape::Hex => {
            Corner {
                sides: &[[7, 7, 1], [8, 7, 1], [8, 8, 1]],
                max_mines: 15,
                steps: 200_000,
                ..small
            }
            .print(Logic::Evil, 96);
            cover(Setup::preset(shape, Level::Beginner, Luck::NoGuess), Logic::Evil);
        }
        Shape::Cube => {
            cover(Setup::preset(shape, Level::Beginner, Luck::NoGuess), Logic::Hard);
            cover(Setup::preset(shape, Level::Intermediate, Luck::NoGuess), Logic::Evil);
            cover(Setup::preset(shape, Level::Expert, Luck::NoGuess), Logic::Evil);
        }
    }
}

/// A search for clusters of mines that give an otherwise empty board a difficulty.
struct Corner {
    shape: Shape,
    /// The widths, heights and layers that a cluster may have.
    sides: &'static [[usize; 3]],
    max_mines: usize,
    /// How many changes one climb may try.
    steps: usize,
}

impl Corner {
    fn print(&self, logic: Logic, count: usize) {
        let rng = &mut Rng::new(0);
        let mut found = BTreeSet::new();
        while found.len() < count {
            let Some(pocket) = self.search(logic, rng) else { continue };
            let pocket = pocket.to_compact();
            if found.insert(pocket.clone()) {
                println!("{logic}\t{pocket}");
            }
        }
    }

    fn search(&self, logic: Logic, rng: &mut Rng) -> Option<Board> {
        let [width, height, layers] = self.sides[rng.below(self.sides.len())];
        let own = Grid::new(self.shape, width, height, layers).ok()?;
        let room_layers = if own.is_layered() { layers + 2 } else { 1 };
        let room = Grid::new(self.shape, width + 2, height + 2, room_layers).ok()?;
        // Hexagons have two kinds of corner.
        let mirrored = self.shape == Shape::Hex && rng.below(2) == 1;
        let start = room.cells() - if mirrored { room.width() } else { 1 };
        let place = |&cell: &Cell| {
            let (column, row, layer) = own.coordinates(cell);
            room.cell(if mirrored { room.width() - 1 - column } else { column }, row, layer)
        };
        let rate = |mines: &[Cell]| {
            Rating::of(&Board::from_mines(room, mines.iter().filter_map(place)), start)
        };
        let places: Vec<Cell> = (0..own.cells()).collect();
        let mines = climb(logic, Vec::new(), &places, self.max_mines, self.steps, rate, rng)?;
        Some(Board::from_mines(own, mines))
    }
}

/// Whole boards of a preset, until every start has enough.
fn cover(setup: Setup, logic: Logic) {
    let grid = setup.grid();
    let rng = &mut Rng::new(0);
    let mut covered = vec![0; grid.cells()];
    let mut found = vec![Vec::new()];
    for _ in 0..SEARCHES {
        let mut lacking: Vec<Cell> =
            (0..grid.cells()).filter(|&cell| covered[cell] < COVER).collect();
        if lacking.is_empty() {
            return;
        }
        let start = rng.sample(&mut lacking, 1)[0];
        let around_start = grid.neighbours(start);
        let places: Vec<Cell> = (0..grid.cells())
            .filter(|cell| *cell != start && !around_start.contains(cell))
            .collect();
        let rate =
            |mines: &[Cell]| Rating::of(&Board::from_mines(grid, mines.iter().copied()), start);
        // Half of the searches begin with what this start leaves of an earlier board.
        let mut from = found[rng.below(found.len()) * rng.below(2)].clone();
        from.retain(|cell| places.contains(cell));
        let mines = climb(logic, from, &places, setup.mines(), 40_000, rate, rng);
        let Some(mut mines) = mines else { continue };
        mines.sort_unstable();
        if mines.len() != setup.mines() || found.contains(&mines) {
            continue;
        }
        found.push(mines.clone());

        let board = Board::from_mines(grid, mines);
        let suits = |&start: &Cell| {
            board.number(start) == Some(0)
                && Rating::of(&board, start).and_then(Rating::logic) == Some(logic)
        };
        let starts = Board::from_mines(grid, (0..grid.cells()).filter(suits));
        println!("{logic}\t{}\t{}", board.to_compact(), starts.to_compact());
        for start in starts.mines() {
            for (cell, boards) in covered.iter_mut().enumerate() {
                if kind(grid, cell) == kind(grid, start) {
                    *boards += 1;
                }
            }
        }
    }
}

/// What a cell has in common with those that it can be turned or mirrored to, on a preset.
fn kind(grid: Grid, cell: Cell) -> [usize; 3] {
    let (column, row, layer) = grid.coordinates(cell);
    let inward = |at: usize| at.min(grid.height() - 1 - at);
    if !grid.is_layered() {
        return [if grid.is_staggered() { column } else { inward(column) }, inward(row), 0];
    }
    let mut kind = [column, row, layer].map(inward);
    kind.sort_unstable();
    kind
}

/// Adds, moves and removes mines, and keeps each change that makes the board no easier.
fn climb(
    logic: Logic,
    mut mines: Vec<Cell>,
    places: &[Cell],
    max_mines: usize,
    steps: usize,
    rate: impl Fn(&[Cell]) -> Option<Rating>,
    rng: &mut Rng,
) -> Option<Vec<Cell>> {
    let mut best = None;
    for _ in 0..steps {
        let mut changed = mines.clone();
        for _ in 0..=rng.below(3) {
            let cell = places[rng.below(places.len())];
            match changed.iter().position(|&mine| mine == cell) {
                Some(index) => {
                    changed.swap_remove(index);
                }
                None if changed.len() < max_mines => changed.push(cell),
                None => changed[rng.below(max_mines)] = cell,
            }
        }
        let rating = rate(&changed);
        if rating.and_then(Rating::logic) == Some(logic) {
            return Some(changed);
        }
        if rating >= best && rating.and_then(Rating::logic) <= Some(logic) {
            mines = changed;
            best = rating;
        }
    }
    None
}
