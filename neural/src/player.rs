//! Turns the network's beliefs into moves.

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use crate::network::Network;
use crate::plane::Plane;

/// Below this risk, cells are opened together with no second look.
const SAFE: f32 = 0.005;
/// Above this it marks a mine, which carries the news further than one pass can see.
const MINE: f32 = 0.995;

/// Plays one game. It remembers the mines that it has marked, and trusts nobody else's flags.
pub struct Player {
    network: Network,
    plane: Plane,
    marked: Vec<bool>,
    planned: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beliefs {
    /// Each cell's chance of a mine; 0 if revealed.
    pub risks: Vec<f32>,
    /// The cell to open. `None` if none is covered.
    pub best: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    /// Cells that it is all but sure are safe.
    Sure(Vec<Cell>),
    Guess {
        cell: Cell,
        risk: f32,
    },
}

impl Plan {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Sure(cells) => cells,
            Self::Guess { cell, .. } => std::slice::from_ref(cell),
        }
    }
}

impl Player {
    /// `None` on a grid that has no model. This is cheap: the model loads at the first move.
    pub fn new(grid: Grid) -> Option<Self> {
        let (network, marked) = (Network::new(grid.shape())?, vec![false; grid.cells()]);
        Some(Self { network, plane: Plane(grid), marked, planned: Vec::new() })
    }

    /// Whether there is a model for a grid.
    pub fn knows(grid: Grid) -> bool {
        Network::new(grid.shape()).is_some()
    }

    pub fn has_marked(&self, cell: Cell) -> bool {
        self.marked[cell]
    }

    /// One pass through the network, which marks nothing.
    pub fn glance(&self, position: &Position) -> Beliefs {
        self.read(position, &self.pass(self.plane.codes(position, &self.marked), position))
    }

    fn pass(&self, codes: Vec<i32>, position: &Position) -> Vec<f32> {
        assert_eq!(position.grid(), self.plane.0);
        flagstone_engine::work::checkpoint();
        self.network.pass(codes, self.plane.width(), position.mines())
    }

    fn read(&self, position: &Position, planes: &[f32]) -> Beliefs {
        let (odds, preferences) = planes.split_at(planes.len() / 2);
        let risk = |cell| match position[cell] {
            Tile::Open(_) => 0.0,
            _ if self.marked[cell] => 1.0,
            _ => 1.0 / (1.0 + (-odds[self.plane.place(cell)]).exp()),
        };
        let cells = 0..position.grid().cells();
        let liking = |cell: Cell| (!self.marked[cell], preferences[self.plane.place(cell)]);
        let best = (cells.clone().filter(|&cell| is_covered(position[cell])))
            .reduce(|best, cell| if liking(cell) > liking(best) { cell } else { best });
        // An untouched board shows nothing to choose by, so it starts in the middle.
        let untouched = position.tiles().iter().all(|&tile| is_covered(tile));
        let best = if untouched { Some(position.grid().centre()) } else { best };
        Beliefs { risks: cells.map(risk).collect(), best }
    }

    /// Looks and marks mines until it finds no more.
    pub fn believe(&mut self, position: &Position) -> Beliefs {
        self.ponder(position, |_| false)
    }

    /// What to open next. `None` if no cell is covered.
    pub fn plan(&mut self, position: &Position) -> Option<Plan> {
        let sure = |beliefs: &Beliefs| -> Vec<Cell> {
            let is_sure = |&cell: &Cell| is_covered(position[cell]) && beliefs.risks[cell] < SAFE;
            (0..position.grid().cells()).filter(is_sure).collect()
        };
        let beliefs = self.ponder(position, |beliefs| !sure(beliefs).is_empty());
        match sure(&beliefs) {
            cells if position.is_begun() && !cells.is_empty() => Some(Plan::Sure(cells)),
            _ => beliefs.best.map(|cell| Plan::Guess { cell, risk: beliefs.risks[cell] }),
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
        loop {
            let mut codes = self.plane.codes(position, &self.marked);
            let mut planes = self.pass(codes.clone(), position);
            let beliefs = self.read(position, &planes);
            let mut found = false;
            for (marked, _) in self.marked.iter_mut().zip(&beliefs.risks).filter(|m| *m.1 > MINE) {
                found |= !std::mem::replace(marked, true);
            }
            if enough(&beliefs) {
                return beliefs;
            }
            if !found {
                // Upside down it errs differently, so the mean of both views is better.
                codes.reverse();
                let turned = self.pass(codes, position);
                let turned = turned.chunks(turned.len() / 2).flat_map(|plane| plane.iter().rev());
                planes.iter_mut().zip(turned).for_each(|(own, other)| *own = own.midpoint(*other));
                return self.read(position, &planes);
            }
        }
    }
}

fn is_covered(tile: Tile) -> bool {
    tile.can_open() || tile == Tile::Flag
}

#[cfg(test)]
mod tests {
    use super::*;

    fn believe(text: &str, shape: &str, mines: usize) -> Beliefs {
        let position = Position::from_text(text, shape.parse().ok(), mines).unwrap();
        Player::new(position.grid()).unwrap().believe(&position)
    }

    #[test]
    fn the_mine_count_reaches_cells_that_no_number_touches() {
        let risk = |mines| believe("01####\n01####", "square", mines).risks[5];
        assert!(risk(1) < 0.1 && risk(6) > 0.6, "{} and {}", risk(1), risk(6));
    }

    #[test]
    fn the_smallest_and_fullest_boards_get_chances_and_a_move() {
        for shape in ["square", "hex"] {
            for (text, mines) in [("#", 0), ("1#", 1), ("#\n1\n#", 1), ("###\n###", 5)] {
                let Beliefs { risks, best } = believe(text, shape, mines);
                assert!(risks.iter().all(|risk| (0.0..=1.0).contains(risk)) && best.is_some());
            }
            assert_eq!(believe("00", shape, 0), Beliefs { risks: vec![0.0; 2], best: None });
        }
    }

    #[test]
    fn a_mine_that_was_hit_is_never_chosen_and_a_flag_is_not_trusted() {
        let tiles = vec![Tile::Exploded, Tile::Open(1), Tile::Flag];
        let position = Position::new("square-3x1".parse().unwrap(), 1, tiles);
        assert_eq!(Player::new(position.grid()).unwrap().choose(&position), Some(2));
    }
}
