//! A game that the network plays as it learns, with the easy stretches skipped.

use flagstone_engine::generate::{Rule, uniform};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Board, Cell, Grid, Minefield, State, Tile};
use flagstone_engine::solver::{Analysis, first_move, worths};
use flagstone_neural::Plane;

/// Why the solver cannot refuse a position of a game.
const FITS: &str = "the hidden board fits";

/// A game that always stands at a position that is not over. Its flags are proven mines.
pub struct Game {
    field: Minefield,
    board: Board,
    analysis: Analysis,
    start: Cell,
    /// The rule of the first click.
    rule: Rule,
}

impl Game {
    pub fn new(grid: Grid, rng: &mut Rng) -> Self {
        // Mostly near Expert's density, where the hard positions are.
        let is_typical = rng.fraction() < 0.85;
        let (min, max) = match (grid.is_layered(), is_typical) {
            (false, true) => (0.18, 0.24),
            (false, false) => (0.06, 0.3),
            (true, true) => (0.06, 0.11),
            (true, false) => (0.03, 0.16),
        };
        let mines = (grid.cells() as f64 * (min + (max - min) * rng.fraction())) as usize;
        let rule = if rng.fraction() < 0.6 { Rule::Opening } else { Rule::Classic };
        let start = match rng.below(4) {
            0 => rng.below(grid.cells()),
            _ => first_move(grid, mines, rule),
        };
        let board = uniform(grid, mines, start, rule, rng);
        let field = Minefield::with_board(board.clone());
        let analysis = field.position().analyse().expect(FITS);
        let mut game = Self { field, board, analysis, start, rule };
        if rng.fraction() > 0.08 {
            game.open(&[start], rng);
        }
        game
    }

    /// The mine count and whether an opening is promised, then three planes: the codes, the exact
    /// odds, and what each guess is worth, which is nothing while a cell is safe.
    pub fn lesson(&self, rng: &mut Rng) -> Vec<f32> {
        let position = self.field.position();
        let marked = self.random_marks(rng);
        let worths = self.guess_worths();
        let promised = self.field.state() == State::Ready && self.rule == Rule::Opening;
        let plane = Plane(position.grid());
        let mut values = vec![position.assumed_mines() as f32, f32::from(promised)];
        values.extend(plane.codes(position, &marked).into_iter().map(|code| code as f32));
        values.extend(plane.spread(0.0, |cell| self.analysis.probabilities[cell] as f32));
        values.extend(plane.spread(0.0, |cell| worths[cell] as f32));
        values
    }

    /// Marks for some of the proven mines. Handed a position in mid-game, the network starts with
    /// no marks and works up to all, so it has to learn every stage.
    fn random_marks(&self, rng: &mut Rng) -> Vec<bool> {
        let position = self.field.position();
        let stage = rng.fraction();
        let share = match stage {
            ..0.05 => 0.0,
            ..0.12 => rng.fraction().sqrt(),
            _ => 1.0,
        };
        let marks_unflagged = stage > 0.65;
        let mut marked = vec![false; position.grid().cells()];
        for &cell in &self.analysis.mines {
            marked[cell] =
                (marks_unflagged || position[cell] == Tile::Flag) && rng.fraction() < share;
        }
        marked
    }

    /// What a guess at each cell is worth.
    fn guess_worths(&self) -> Vec<f64> {
        let position = self.field.position();
        let grid = position.grid();
        if self.field.state() == State::Ready {
            let start = first_move(grid, position.assumed_mines(), self.rule);
            // The solver's start is as good in any other corner.
            let worth = |cell| if are_mirror_images(grid, cell, start) { 1.0 } else { 0.9 };
            return (0..grid.cells()).map(worth).collect();
        }
        if self.analysis.safe.is_empty()
            && let Some(worths) = worths(position, &self.analysis)
        {
            return worths;
        }
        vec![0.0; grid.cells()]
    }

    /// Makes the network's moves, except fatal ones, so that it meets end games too.
    /// A proof that it has missed stays on the board, and so comes up again.
    pub fn follow(
        &mut self,
        risk: impl Fn(Cell) -> f32,
        preference: impl Fn(Cell) -> f32,
        rng: &mut Rng,
    ) {
        if self.field.state() == State::Ready {
            self.open(&[self.start], rng);
            return;
        }
        for &cell in self.analysis.mines.iter().filter(|&&cell| risk(cell) > 0.95) {
            self.field.apply(Action::Flag, cell);
        }
        let position = self.field.position();
        let free = (0..position.grid().cells())
            .filter(|&cell| position[cell].can_open() && !self.board.is_mine(cell));
        let mut cells: Vec<Cell> = free.clone().filter(|&cell| risk(cell) < 0.02).collect();
        if cells.is_empty()
            && let Some(best) = free.max_by(|&a, &b| preference(a).total_cmp(&preference(b)))
        {
            cells.push(best);
        }
        self.open(&cells, rng);
    }

    /// Opens cells, and then nearly always whatever single numbers prove, which teaches little.
    /// Often it goes on to the next guess: games are lost there, and seldom on a missed proof.
    fn open(&mut self, cells: &[Cell], rng: &mut Rng) {
        let grid = self.board.grid();
        let field = &mut self.field;
        let mut opened = Vec::new();
        for &cell in cells {
            opened.extend(field.apply(Action::Reveal, cell));
        }
        while !opened.is_empty() && rng.fraction() > 0.05 {
            field.auto_flag(&opened);
            opened.clear();
            for cell in 0..grid.cells() {
                opened.extend(field.apply(Action::Chord, cell));
            }
        }
        if field.state().is_over() {
            *self = Self::new(grid, rng);
        } else {
            self.analysis = field.position().analyse().expect(FITS);
            if !self.analysis.safe.is_empty() && rng.fraction() < 0.5 {
                self.open(&self.analysis.safe.clone(), rng);
            }
        }
    }
}

/// Whether two cells are as far from the nearest edge on each axis, and have as many neighbours.
fn are_mirror_images(grid: Grid, one: Cell, other: Cell) -> bool {
    let insets = |cell| {
        let (column, row, layer) = grid.coordinates(cell);
        [
            column.min(grid.width() - 1 - column),
            row.min(grid.height() - 1 - row),
            layer.min(grid.layers() - 1 - layer),
        ]
    };
    insets(one) == insets(other) && grid.neighbours(one).len() == grid.neighbours(other).len()
}
