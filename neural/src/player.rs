//! Turns the network's beliefs into moves.

use flagstone_engine::generate::Rule;
use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use crate::plane::{COVERED, Plane};
use crate::sheet::Sheet;
use crate::sight::Sight;

/// Below this risk, cells are opened together with no second look.
const SAFE: f32 = 0.0002;
/// Above this it marks a mine, which carries the news further than one pass can see.
const MINE: f32 = 0.9995;
/// With more covered cells than this it goes by the density of the mines, and does not count them.
/// It never trained on such sums, and they can make it sure of what is false.
const COUNTED: usize = 640;

/// Plays one game. It remembers the mines that it has marked, and trusts nobody else's flags.
pub struct NeuralPlayer {
    sight: Sight,
    plane: Plane,
    rule: Rule,
    marked: Vec<bool>,
    planned: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beliefs {
    /// Each cell's chance of a mine; 0 if revealed.
    pub risks: Vec<f32>,
    /// The cell that it would open if it had to guess. `None` if none is covered. It means nothing
    /// where a cell is safe, so a move comes only from [`Player::plan`].
    favourite: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// Cells that it is all but sure are safe.
    Sure(Vec<Cell>),
    Guess {
        cell: Cell,
        risk: f32,
    },
}

impl Decision {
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
        let (plane, marked) = (Plane(grid), vec![false; grid.cells()]);
        Self { sight: Sight::new(plane), plane, rule, marked, planned: Vec::new() }
    }

    pub fn has_marked(&self, cell: Cell) -> bool {
        self.marked[cell]
    }

    /// One pass through the network, which marks nothing.
    pub fn glance(&mut self, position: &Position) -> Beliefs {
        self.look(position, false)
    }

    fn look(&mut self, position: &Position, careful: bool) -> Beliefs {
        assert_eq!(position.grid(), self.plane.0);
        let codes = self.plane.codes(position, &self.marked);
        let sheet = Sheet {
            whole: codes.iter().filter(|&&code| code == COVERED).count() <= COUNTED,
            codes,
            shape: self.plane.shape(),
            mines: position.assumed_mines() as f32,
            promised: self.rule == Rule::Opening && !position.is_begun(),
        };
        let opinions = self.sight.look(&sheet, careful);
        let opinion = |cell| opinions[self.plane.place(cell)];
        let risk = |cell| match position[cell] {
            Tile::Open(_) => 0.0,
            _ if self.marked[cell] => 1.0,
            _ => 1.0 / (1.0 + (-opinion(cell).log_odds).exp()),
        };
        let cells = 0..position.grid().cells();
        let liking = |cell: Cell| (!self.marked[cell], opinion(cell).preference);
        let favourite = (cells.clone().filter(|&cell| is_covered(position[cell])))
            .reduce(|best, cell| if liking(cell) > liking(best) { cell } else { best });
        Beliefs { risks: cells.map(risk).collect(), favourite }
    }

    /// Looks and marks mines until it finds no more.
    pub fn believe(&mut self, position: &Position) -> Beliefs {
        self.ponder(position, |_| false)
    }

    /// What to open next. `None` if no cell is covered.
    pub fn plan(&mut self, position: &Position) -> Option<Decision> {
        let sure = |beliefs: &Beliefs| -> Vec<Cell> {
            let is_sure = |&cell: &Cell| is_covered(position[cell]) && beliefs.risks[cell] < SAFE;
            (0..position.grid().cells()).filter(is_sure).collect()
        };
        let beliefs = self.ponder(position, |beliefs| !sure(beliefs).is_empty());
        match sure(&beliefs) {
            cells if position.is_begun() && !cells.is_empty() => Some(Decision::Sure(cells)),
            _ => beliefs.favourite.map(|cell| Decision::Guess { cell, risk: beliefs.risks[cell] }),
        }
    }

    /// The next cell to reveal. Most calls need no pass, since they follow an earlier plan.
    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        while self.planned.pop_if(|cell| !is_covered(position[*cell])).is_some() {}
        if self.planned.is_empty() {
            self.planned = self.plan(position)?.cells().to_vec();
        }
        self.planned.pop()
    }

    fn ponder(&mut self, position: &Position, enough: impl Fn(&Beliefs) -> bool) -> Beliefs {
        // In a race, a mine that was hit stays in view.
        for (marked, &tile) in self.marked.iter_mut().zip(position.tiles()) {
            *marked = tile == Tile::Exploded || *marked && !tile.is_open();
        }
        let mut careful = false;
        loop {
            let beliefs = self.look(position, careful);
            let mut found = false;
            for (marked, _) in self.marked.iter_mut().zip(&beliefs.risks).filter(|m| *m.1 > MINE) {
                found |= !std::mem::replace(marked, true);
            }
            if enough(&beliefs) || !found && (careful || !position.is_begun()) {
                return beliefs;
            }
            careful = !found;
        }
    }
}

fn is_covered(tile: Tile) -> bool {
    tile.can_open() || tile == Tile::Flag
}

#[cfg(test)]
mod tests {
    use flagstone_engine::generate::uniform;
    use flagstone_engine::random::Rng;
    use flagstone_engine::rules::{Action, Board, Minefield};
    use flagstone_engine::solver::analyse;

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
        // Mines wall in the two cells at the top left; beyond a wall of mines the board is untouched.
        let grid: Grid = "square-14x5".parse().unwrap();
        let mines = [0, 28, 29, 4, 18, 32, 46, 60].into_iter().chain(61..70);
        let layout = Board::from_mines(grid, mines);
        let tile = |cell| match !layout.is_mine(cell) && cell % 14 < 4 && cell != 14 {
            true => Tile::Open(layout.mines_around(cell)),
            false => Tile::Covered,
        };
        let position = Position::with_mines(grid, 17, (0..grid.cells()).map(tile).collect());
        let Beliefs { risks, favourite } =
            NeuralPlayer::new(grid, Rule::Opening).believe(&position);
        assert!(risks[13] < 0.3 && matches!(favourite, Some(0 | 14)), "{favourite:?}");
    }

    /// Plays until it must guess, and gives the size of each plan. The solver must prove them all.
    fn sure_plans(grid: Grid, mines: usize, start: Cell, seed: u64) -> impl Iterator<Item = usize> {
        let layout = uniform(grid, mines, start, Rule::Opening, &mut Rng::new(seed));
        let (mut board, mut player) =
            (Minefield::with_layout(layout), NeuralPlayer::new(grid, Rule::Opening));
        board.apply(Action::Reveal, start);
        std::iter::from_fn(move || {
            let Decision::Sure(cells) = player.plan(board.position())? else { return None };
            let odds = analyse(board.position()).unwrap().probabilities;
            assert!(cells.iter().all(|&cell| odds[cell] == 0.0), "{grid}, seed {seed}");
            cells.iter().for_each(|&cell| drop(board.apply(Action::Reveal, cell)));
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
