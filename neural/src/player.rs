//! Turns the network's beliefs into moves.

use flagstone_engine::generate::Rule;
use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use crate::attention::{Attention, Effort};
use crate::finished::finished_mines;
use crate::plane::{COVERED, Plane};
use crate::sheet::Sheet;

/// Below this risk, cells are opened together with no second look.
const SAFE_RISK: f32 = 0.0002;
/// Above this risk, a cell is marked as a mine. Marks carry a deduction further than one pass can
/// see.
const MINE_RISK: f32 = 0.9995;
/// With more covered cells than this it goes by the density of the mines, and does not count them.
/// It never trained on such sums, and they can make it sure of what is false.
const MAX_COUNTED_CELLS: usize = 640;

/// Plays one game. It remembers the mines that it has marked, and trusts nobody else's flags.
pub struct NeuralPlayer {
    attention: Attention,
    plane: Plane,
    /// The rule of the first click.
    rule: Rule,
    /// For each cell, whether the network has marked it as a mine.
    marked: Vec<bool>,
    /// Whether it has looked at the game since the first click.
    has_joined: bool,
    /// The cells of the last plan that [`Self::choose`] has yet to give.
    planned: Vec<Cell>,
}

/// What the network makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Beliefs {
    /// Each cell's chance of a mine; 0 if revealed.
    pub risks: Vec<f32>,
    /// The cell that it would open if it had to guess. `None` if none is covered. It means nothing
    /// where a cell is safe, so a move comes only from [`NeuralPlayer::plan`].
    favourite: Option<Cell>,
}

/// What the network would open next.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// Cells that it is all but sure are safe.
    Sure(Vec<Cell>),
    /// Its favourite cell, when it is sure of none.
    Guess {
        cell: Cell,
        /// Its belief that the cell is a mine.
        risk: f32,
    },
}

impl Decision {
    /// The cells to open.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Sure(cells) => cells,
            Self::Guess { cell, .. } => std::slice::from_ref(cell),
        }
    }
}

impl NeuralPlayer {
    /// This is cheap: the model loads at the first move. The `rule` is that of the first click.
    pub fn new(grid: Grid, rule: Rule) -> Self {
        let plane = Plane(grid);
        Self {
            attention: Attention::new(plane),
            plane,
            rule,
            marked: vec![false; grid.cells()],
            has_joined: false,
            planned: Vec::new(),
        }
    }

    /// Whether the network has marked a cell as a mine.
    pub fn has_marked(&self, cell: Cell) -> bool {
        self.marked[cell]
    }

    /// One pass through the network, which marks nothing.
    pub fn glance(&mut self, position: &Position) -> Beliefs {
        self.look(position, Effort::Quick)
    }

    fn look(&mut self, position: &Position, effort: Effort) -> Beliefs {
        assert_eq!(position.grid(), self.plane.0);
        let codes = self.plane.codes(position, &self.marked);
        let sheet = Sheet {
            whole: codes.iter().filter(|&&code| code == COVERED).count() <= MAX_COUNTED_CELLS,
            codes,
            shape: self.plane.shape(),
            mines: position.assumed_mines() as f32,
            promised: self.rule == Rule::Opening && !position.is_begun(),
        };
        let opinions = self.attention.look(&sheet, effort);
        let opinion = |cell| opinions[self.plane.place(cell)];
        let risk = |cell| match position[cell] {
            Tile::Open(_) => 0.0,
            _ if self.marked[cell] => 1.0,
            _ => 1.0 / (1.0 + (-opinion(cell).log_odds).exp()),
        };
        let cells = 0..position.grid().cells();
        let rank = |cell: Cell| (!self.marked[cell], opinion(cell).preference);
        let covered = cells.clone().filter(|&cell| is_covered(position[cell]));
        let favourite =
            covered.reduce(|best, cell| if rank(cell) > rank(best) { cell } else { best });
        Beliefs { risks: cells.map(risk).collect(), favourite }
    }

    /// Looks and marks mines until it finds no more.
    pub fn believe(&mut self, position: &Position) -> Beliefs {
        self.look_until(position, |_| false)
    }

    /// What to open next. `None` if no cell is covered.
    pub fn plan(&mut self, position: &Position) -> Option<Decision> {
        let beliefs =
            self.look_until(position, |beliefs| !sure_cells(position, beliefs).is_empty());
        let sure = sure_cells(position, &beliefs);
        if position.is_begun() && !sure.is_empty() {
            return Some(Decision::Sure(sure));
        }
        let cell = beliefs.favourite?;
        Some(Decision::Guess { cell, risk: beliefs.risks[cell] })
    }

    /// The next cell to reveal. Most calls need no pass, since they follow an earlier plan.
    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        while let Some(cell) = self.planned.pop() {
            if is_covered(position[cell]) {
                return Some(cell);
            }
        }
        self.planned = self.plan(position)?.cells().to_vec();
        self.planned.pop()
    }

    /// Looks and marks mines until the beliefs are `enough`, or even a careful look finds no more.
    fn look_until(&mut self, position: &Position, enough: impl Fn(&Beliefs) -> bool) -> Beliefs {
        if self.attention.uses_windows() && !self.has_joined && position.is_begun() {
            self.marked = finished_mines(position);
            self.has_joined = true;
        }
        for (marked, &tile) in self.marked.iter_mut().zip(position.tiles()) {
            // In a race, a mine that was hit stays in view.
            *marked = tile == Tile::Exploded || (*marked && !tile.is_open());
        }
        let mut effort = Effort::Quick;
        loop {
            let beliefs = self.look(position, effort);
            let found_mine = self.mark_mines(&beliefs);
            let is_stuck = !found_mine && (effort == Effort::Careful || !position.is_begun());
            if enough(&beliefs) || is_stuck {
                return beliefs;
            }
            effort = if found_mine { Effort::Quick } else { Effort::Careful };
        }
    }

    /// Marks the cells that are all but sure to be mines, and returns whether any is new.
    fn mark_mines(&mut self, beliefs: &Beliefs) -> bool {
        let mut found = false;
        for (marked, &risk) in self.marked.iter_mut().zip(&beliefs.risks) {
            if risk > MINE_RISK && !*marked {
                *marked = true;
                found = true;
            }
        }
        found
    }
}

/// The covered cells that are all but sure to be safe.
fn sure_cells(position: &Position, beliefs: &Beliefs) -> Vec<Cell> {
    let cells = 0..position.grid().cells();
    cells.filter(|&cell| is_covered(position[cell]) && beliefs.risks[cell] < SAFE_RISK).collect()
}

fn is_covered(tile: Tile) -> bool {
    tile.can_open() || tile == Tile::Flag
}

#[cfg(test)]
mod tests {
    use flagstone_engine::generate::uniform;
    use flagstone_engine::random::Rng;
    use flagstone_engine::rules::{Action, Board, Minefield};

    use super::*;

    fn believe(text: &str, shape: &str, mines: usize) -> Beliefs {
        let position = Position::from_text(text, shape.parse().ok(), mines).unwrap();
        NeuralPlayer::new(position.grid(), Rule::Opening).believe(&position)
    }

    #[test]
    fn the_mine_count_reaches_cells_that_no_number_touches() {
        let risk = |mines| believe("01####\n01####", "square", mines).risks[5];
        assert!(risk(1) < 0.1 && risk(6) > 0.6, "{} and {}", risk(1), risk(6));
    }

    #[test]
    fn the_smallest_and_fullest_boards_get_chances_and_a_move() {
        for shape in ["square", "hex", "cube"] {
            for (text, mines) in [("#", 0), ("1#", 1), ("#\n1\n#", 1), ("###\n###", 5)] {
                let Beliefs { risks, favourite } = believe(text, shape, mines);
                assert!(risks.iter().all(|risk| (0.0..=1.0).contains(risk)) && favourite.is_some());
            }
            assert_eq!(believe("00", shape, 0), Beliefs { risks: vec![0.0; 2], favourite: None });
        }
    }

    #[test]
    fn it_starts_in_a_corner_unless_it_is_promised_an_opening() {
        let position = Position::blank("square-30x16".parse().unwrap(), 99);
        let neighbours = [Rule::Classic, Rule::Opening].map(|rule| {
            let start = NeuralPlayer::new(position.grid(), rule).choose(&position).unwrap();
            position.grid().neighbours(start).len()
        });
        assert_eq!(neighbours, [3, 8]);
    }

    #[test]
    fn it_takes_a_coin_flip_that_nothing_can_decide_before_safer_guesses() {
        // Mines wall in the two cells at the top left; beyond a wall of mines the board is
        // untouched.
        let grid: Grid = "square-14x5".parse().unwrap();
        let mines = [0, 28, 29, 4, 18, 32, 46, 60].into_iter().chain(61..70);
        let board = Board::from_mines(grid, mines);
        let tile = |cell| {
            let is_open = !board.is_mine(cell) && cell % 14 < 4 && cell != 14;
            if is_open { Tile::Open(board.mines_around(cell)) } else { Tile::Covered }
        };
        let position = Position::with_mines(grid, 17, (0..grid.cells()).map(tile).collect());
        let Beliefs { risks, favourite } =
            NeuralPlayer::new(grid, Rule::Opening).believe(&position);
        assert!(risks[13] < 0.3 && matches!(favourite, Some(0 | 14)), "{favourite:?}");
    }

    /// Plays until it must guess, and gives the size of each plan. The solver must prove them all.
    fn sure_plans(grid: Grid, mines: usize, start: Cell, seed: u64) -> impl Iterator<Item = usize> {
        let board = uniform(grid, mines, start, Rule::Opening, &mut Rng::new(seed));
        let mut field = Minefield::with_board(board);
        let mut player = NeuralPlayer::new(grid, Rule::Opening);
        field.apply(Action::Reveal, start);
        std::iter::from_fn(move || {
            let Decision::Sure(cells) = player.plan(field.position())? else { return None };
            let odds = field.position().analyse().unwrap().probabilities;
            for &cell in &cells {
                assert_eq!(odds[cell], 0.0, "{grid}, seed {seed}");
                field.apply(Action::Reveal, cell);
            }
            Some(cells.len())
        })
    }

    #[test]
    fn windows_on_a_large_board_follow_a_game_and_find_what_the_solver_proves() {
        for grid in ["square-100x60", "hex-100x60"] {
            let grid: Grid = grid.parse().unwrap();
            // Where four tiles meet.
            let start = grid.cell(46, 47, 0).unwrap();
            assert_eq!(sure_plans(grid, 900, start, 1).take(12).count(), 12, "{grid}: stuck");
        }
    }

    #[test]
    fn on_a_board_far_larger_than_in_training_it_is_sure_only_of_safe_cells() {
        let grid: Grid = "square-60x60".parse().unwrap();
        let start = grid.cell(2, 2, 0).unwrap();
        let plans = (0..4).flat_map(|seed| sure_plans(grid, 576, start, seed).take(10));
        let opened: usize = plans.sum();
        assert!(opened > 100, "{opened}");
    }

    #[test]
    fn a_mine_that_was_hit_is_never_chosen_and_a_flag_is_not_trusted() {
        let tiles = vec![Tile::Exploded, Tile::Open(1), Tile::Flag];
        let position = Position::with_mines("square-3x1".parse().unwrap(), 1, tiles);
        assert_eq!(NeuralPlayer::new(position.grid(), Rule::Opening).choose(&position), Some(2));
    }
}
