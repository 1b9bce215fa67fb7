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
        most: 10,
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
            Corner { sides: &[[7, 7, 1], [8, 7, 1], [8, 8, 1]], most: 15, steps: 200_000, ..small }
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

/// Clusters of at `most` so many mines that give an otherwise empty board a difficulty.
struct Corner {
    shape: Shape,
    sides: &'static [[usize; 3]],
    most: usize,
    steps: usize,
}

impl Corner {
    fn print(&self, logic: Logic, count: usize) {
        let (rng, mut found) = (&mut Rng::new(0), BTreeSet::new());
        while found.len() < count {
            let pocket = self.search(logic, rng).map(|pocket| pocket.to_string());
            if let Some(pocket) = pocket.filter(|pocket| found.insert(pocket.clone())) {
                println!("{logic}\t{pocket}");
            }
        }
    }

    fn search(&self, logic: Logic, rng: &mut Rng) -> Option<Board> {
        let [width, height, layers] = self.sides[rng.below(self.sides.len())];
        let own = Grid::new(self.shape, width, height, layers).ok()?;
        let room = Grid::new(
            self.shape,
            width + 2,
            height + 2,
            if own.is_layered() { layers + 2 } else { 1 },
        )
        .ok()?;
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
        let places = Vec::from_iter(0..own.cells());
        Some(Board::from_mines(
            own,
            climb(logic, Vec::new(), &places, self.most, self.steps, rate, rng)?,
        ))
    }
}

/// Whole boards of a preset, until every start has enough.
fn cover(setup: Setup, logic: Logic) {
    let (grid, rng) = (setup.grid(), &mut Rng::new(0));
    let (mut covered, mut found) = (vec![0; grid.cells()], vec![Vec::new()]);
    for _ in 0..SEARCHES {
        let mut lacking = Vec::from_iter((0..grid.cells()).filter(|&cell| covered[cell] < COVER));
        if lacking.is_empty() {
            return;
        }
        let start = rng.sample(&mut lacking, 1)[0];
        let is_clear =
            |layout: &Board, start| !layout.is_mine(start) && layout.mines_around(start) == 0;
        let places = Vec::from_iter(
            (0..grid.cells())
                .filter(|&cell| cell != start && !grid.neighbours(start).contains(&cell)),
        );
        let rate =
            |mines: &[Cell]| Rating::of(&Board::from_mines(grid, mines.iter().copied()), start);
        // Half of the searches begin with what this start leaves of an earlier board.
        let mut from = found[rng.below(found.len()) * rng.below(2)].clone();
        from.retain(|cell| places.contains(cell));
        let mines = climb(logic, from, &places, setup.mines(), 40_000, rate, rng);
        let Some(mut mines) = mines.filter(|it| it.len() == setup.mines()) else { continue };
        mines.sort_unstable();
        if found.contains(&mines) {
            continue;
        }
        found.push(mines.clone());

        let layout = Board::from_mines(grid, mines);
        let suits = |&start: &Cell| {
            is_clear(&layout, start)
                && Rating::of(&layout, start).and_then(Rating::logic) == Some(logic)
        };
        let starts = Board::from_mines(grid, (0..grid.cells()).filter(suits));
        println!("{logic}\t{}\t{starts}", layout.to_compact());
        for start in starts.mines() {
            (0..grid.cells())
                .filter(|&cell| kind(grid, cell) == kind(grid, start))
                .for_each(|cell| covered[cell] += 1);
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
    most: usize,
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
                Some(at) => _ = changed.swap_remove(at),
                None if changed.len() < most => changed.push(cell),
                None => changed[rng.below(most)] = cell,
            }
        }
        let rating = rate(&changed);
        if rating.and_then(Rating::logic) == Some(logic) {
            return Some(changed);
        } else if rating >= best && rating.and_then(Rating::logic) <= Some(logic) {
            (mines, best) = (changed, rating);
        }
    }
    None
}
