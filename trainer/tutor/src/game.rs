//! A game that the network plays as it learns, with the easy stretches skipped.

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Minefield, State, Tile};
use flagstone_engine::solver::{Analysis, analyse, first_move, worths};
use flagstone_neural::Plane;

/// Always stands at a position that is not over. Its flags are proven mines.
pub struct Game {
    board: Minefield,
    layout: Board,
    analysis: Analysis,
    start: Cell,
    spare: Rule,
}

impl Game {
    pub fn new(grid: Grid, rng: &mut Rng) -> Self {
        // Mostly near Expert's density, where the hard positions are.
        let (least, most) = match (grid.is_layered(), rng.fraction() < 0.85) {
            (false, true) => (0.18, 0.24),
            (false, false) => (0.06, 0.3),
            (true, true) => (0.06, 0.11),
            (true, false) => (0.03, 0.16),
        };
        let mines = (grid.cells() as f64 * (least + (most - least) * rng.fraction())) as usize;
        let spare = if rng.fraction() < 0.6 { Rule::Opening } else { Rule::Classic };
        let start = match rng.below(4) {
            0 => rng.below(grid.cells()),
            _ => first_move(grid, mines, spare),
        };
        let layout = uniform(grid, mines, start, spare, rng);
        let board = Minefield::with_layout(layout.clone());
        let analysis = analyse(board.position()).expect(FITS);
        let mut game = Self { board, layout, analysis, start, spare };
        if rng.fraction() > 0.08 {
            game.open(&[start], rng);
        }
        game
    }

    /// The mine count and whether an opening is promised, then three planes: the codes, the exact
    /// odds, and what each guess is worth, which is nothing while a cell is safe.
    pub fn lesson(&self, rng: &mut Rng) -> Vec<f32> {
        let (position, analysis) = (self.board.position(), &self.analysis);
        let (grid, mines) = (position.grid(), position.assumed_mines());
        // Handed a position in mid-game, the network starts with no marks and works up to all.
        let (kept, all) = match rng.fraction() {
            ..0.05 => (0.0, false),
            ..0.12 => (rng.fraction().sqrt(), false),
            share => (1.0, share > 0.65),
        };
        let mut marked = vec![false; grid.cells()];
        for &cell in &analysis.mines {
            marked[cell] = (all || position[cell] == Tile::Flag) && rng.fraction() < kept;
        }
        let (mut worth, mut promised) = (vec![0.0; grid.cells()], false);
        if self.board.state() == State::Ready {
            promised = self.spare == Rule::Opening;
            // The solver's start is as good in any other corner.
            let inset = |cell: Cell| {
                let (column, row, layer) = grid.coordinates(cell);
                let sides = [(column, grid.width()), (row, grid.height()), (layer, grid.layers())];
                (sides.map(|(at, side)| at.min(side - 1 - at)), grid.neighbours(cell).len())
            };
            let start = inset(first_move(grid, mines, self.spare));
            worth = (0..grid.cells())
                .map(|cell| if inset(cell) == start { 1.0 } else { 0.9 })
                .collect();
        } else if analysis.safe.is_empty() {
            worth = worths(position, analysis).unwrap_or(worth);
        }
        let plane = Plane(grid);
        let mut values = vec![mines as f32, f32::from(promised)];
        values.extend(plane.codes(position, &marked).into_iter().map(|code| code as f32));
        values.extend(plane.spread(0.0, |cell| analysis.probabilities[cell] as f32));
        values.extend(plane.spread(0.0, |cell| worth[cell] as f32));
        values
    }

    /// Makes the network's moves, except fatal ones, so that it meets end games too.
    /// A proof that it has missed stays on the board, and so comes up again.
    pub fn follow(
        &mut self,
        risk: impl Fn(Cell) -> f32,
        preference: impl Fn(Cell) -> f32,
        rng: &mut Rng,
    ) {
        if self.board.state() == State::Ready {
            return self.open(&[self.start], rng);
        }
        for &cell in self.analysis.mines.iter().filter(|&&cell| risk(cell) > 0.95) {
            self.board.apply(Action::Flag, cell);
        }
        let position = self.board.position();
        let free = (0..position.grid().cells())
            .filter(|&cell| position[cell].can_open() && !self.layout.is_mine(cell));
        let mut cells: Vec<Cell> = free.clone().filter(|&cell| risk(cell) < 0.02).collect();
        if cells.is_empty() {
            cells.extend(free.max_by(|&a, &b| preference(a).total_cmp(&preference(b))));
        }
        self.open(&cells, rng);
    }

    /// Opens cells, and then nearly always whatever single numbers settle, which teaches little.
    /// Often it goes on to the next guess: games are lost there, and seldom on a missed proof.
    fn open(&mut self, cells: &[Cell], rng: &mut Rng) {
        let (board, grid) = (&mut self.board, self.layout.grid());
        let mut opened: Vec<Cell> =
            cells.iter().flat_map(|&cell| board.apply(Action::Reveal, cell)).collect();
        while !opened.is_empty() && rng.fraction() > 0.05 {
            board.auto_flag(&opened);
            opened = (0..grid.cells()).flat_map(|cell| board.apply(Action::Chord, cell)).collect();
        }
        if board.state().is_over() {
            *self = Self::new(grid, rng);
        } else {
            self.analysis = analyse(board.position()).expect(FITS);
            if !self.analysis.safe.is_empty() && rng.fraction() < 0.5 {
                self.open(&self.analysis.safe.clone(), rng);
            }
        }
    }
}

const FITS: &str = "the hidden layout fits";
