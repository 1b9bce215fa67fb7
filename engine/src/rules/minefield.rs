//! The one rule engine: what each action does to a board.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Grid, Position, Tile};

/// Something that a player does to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Reveal,
    /// Reveals the unflagged neighbours of a number that has exactly its count of flags.
    Chord,
    Flag,
    Question,
    /// Takes away a flag or a question mark.
    Unflag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing is revealed yet.
    Ready,
    Playing,
    Won,
    Lost,
}

impl State {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

/// A position and the layout under it.
#[derive(Clone, Debug)]
pub struct Minefield {
    position: Position,
    layout: Option<Board>,
    state: State,
    flags: usize,
    safe_left: usize,
    /// The mines that have been hit, if mines do not kill.
    struck: Option<Vec<Cell>>,
    scene: Option<Position>,
}

impl Minefield {
    /// A covered board. It takes flags at once, and reveals once it has had [`Self::lay`].
    pub fn new(grid: Grid, mines: usize) -> Self {
        Self {
            position: Position::blank(grid, mines),
            layout: None,
            state: State::Ready,
            flags: 0,
            safe_left: grid.cells() - mines,
            struck: None,
            scene: None,
        }
    }

    pub fn with_layout(layout: Board) -> Self {
        let mut board = Self::new(layout.grid(), layout.mine_count());
        board.lay(layout);
        board
    }

    /// Puts mines under the tiles. The layout must agree with all that is shown.
    pub fn lay(&mut self, layout: Board) {
        assert_eq!(
            (layout.grid(), layout.mine_count()),
            (self.position.grid(), self.position.assumed_mines())
        );
        self.layout = Some(layout);
    }

    /// From now on a mine that is hit gets a flag, and the game goes on.
    pub(crate) fn disarm(&mut self) {
        self.struck.get_or_insert_default();
    }

    /// The mines that were hit since [`Self::disarm`], in order.
    pub(crate) fn struck(&self) -> &[Cell] {
        self.struck.as_deref().unwrap_or_default()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// After a loss: the position before the last move, with the mines that it hit and the wrong
    /// flags that misled it. It gives no other mine away.
    pub fn scene(&self) -> Option<&Position> {
        self.scene.as_ref()
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn flags(&self) -> usize {
        self.flags
    }

    /// How many safe cells are still covered.
    pub fn safe_left(&self) -> usize {
        self.safe_left
    }

    /// Applies an action and returns the cells that changed. Any action is allowed at any time;
    /// one that makes no sense changes nothing.
    pub fn apply(&mut self, action: Action, cell: Cell) -> Vec<Cell> {
        if self.state.is_over() {
            return Vec::new();
        }
        match action {
            Action::Reveal => self.open(&[cell]),
            Action::Chord
                if self.position[cell] == Tile::Open(self.position.flags_around(cell)) =>
            {
                self.open(&self.position.grid().neighbours(cell))
            }
            Action::Chord => Vec::new(),
            Action::Flag => self.mark(cell, Tile::Flag),
            Action::Question => self.mark(cell, Tile::Question),
            Action::Unflag => self.mark(cell, Tile::Covered),
        }
    }

    /// Flags the cells that a number at or beside a newly opened cell leaves no doubt about,
    /// and returns them.
    pub fn auto_flag(&mut self, opened: &[Cell]) -> Vec<Cell> {
        if self.state != State::Playing {
            return Vec::new();
        }
        let grid = self.position.grid();
        let is_number = |&cell: &Cell| matches!(self.position[cell], Tile::Open(1..));
        // After a huge flood, one pass over the board is quicker than a look around each cell.
        let numbers: Vec<Cell> = if opened.len() > 10_000 {
            (0..grid.cells()).filter(is_number).collect()
        } else {
            let opened = opened.iter().copied().filter(|&cell| self.position[cell].is_open());
            opened
                .flat_map(|cell| grid.neighbours(cell).into_iter().chain([cell]))
                .filter(is_number)
                .collect()
        };
        numbers.into_iter().flat_map(|cell| self.flag_around(cell)).collect()
    }

    /// Flags a number's covered neighbours if they must all be mines, and returns those.
    pub fn flag_around(&mut self, cell: Cell) -> Vec<Cell> {
        let mut flagged = Vec::new();
        let closed = self.position.count_around(cell, |tile| !tile.is_open());
        if self.position[cell] == Tile::Open(closed) {
            let grid = self.position.grid();
            grid.each_neighbour(cell, |other| flagged.extend(self.mark(other, Tile::Flag)));
        }
        flagged
    }

    fn mark(&mut self, cell: Cell, mark: Tile) -> Vec<Cell> {
        let old = self.position[cell];
        if old.is_open() || old == mark {
            return Vec::new();
        }
        self.flags = self.flags + usize::from(mark == Tile::Flag) - usize::from(old == Tile::Flag);
        self.position.tiles[cell] = mark;
        vec![cell]
    }

    fn open(&mut self, targets: &[Cell]) -> Vec<Cell> {
        let Some(layout) = self.layout.clone() else {
            return Vec::new();
        };
        let closed = targets.iter().filter(|&&cell| self.position[cell].can_open());
        let (mut hit, mut changed): (Vec<Cell>, Vec<Cell>) =
            closed.partition(|&&c| layout.is_mine(c));
        if hit.is_empty() && changed.is_empty() {
            return changed;
        }
        if !hit.is_empty() && self.struck.is_none() {
            let scene = self.scene.insert(self.position.clone());
            for &cell in targets {
                scene.tiles[cell] = match (scene[cell], layout.is_mine(cell)) {
                    (Tile::Flag, false) => Tile::WrongFlag,
                    (tile, true) if tile.can_open() => Tile::Exploded,
                    (tile, _) => tile,
                };
            }
        }
        flood(&mut self.position.tiles, &layout, &mut changed);
        self.safe_left -= changed.len();
        if let Some(struck) = &mut self.struck {
            struck.extend(&hit);
            changed.extend(hit.drain(..).flat_map(|cell| self.mark(cell, Tile::Flag)));
        }

        self.state = match (hit.is_empty(), self.safe_left) {
            (false, _) => State::Lost,
            (true, 0) => State::Won,
            (true, _) => State::Playing,
        };
        if self.state.is_over() {
            self.show_ending(&layout, &hit, &mut changed);
        }
        changed
    }

    fn show_ending(&mut self, layout: &Board, hit: &[Cell], changed: &mut Vec<Cell>) {
        let won = self.state == State::Won;
        changed.reserve(layout.mine_count());
        for (cell, tile) in self.position.tiles.iter_mut().enumerate() {
            *tile = match (*tile == Tile::Flag, layout.is_mine(cell)) {
                (true, false) => Tile::WrongFlag,
                (false, true) if won => Tile::Flag,
                (false, true) if hit.contains(&cell) => Tile::Exploded,
                (false, true) => Tile::Mine,
                _ => continue,
            };
            changed.push(cell);
        }
        if won {
            self.flags = layout.mine_count();
        }
    }
}

/// Opens the safe cells in `opened`, and adds all that their zeros lead to.
fn flood(tiles: &mut [Tile], layout: &Board, opened: &mut Vec<Cell>) {
    // The list is also the queue; a queued cell shows 0 until its turn.
    for &cell in &*opened {
        tiles[cell] = Tile::Open(0);
    }
    // On a huge board, growing step by step would touch twice the memory.
    if opened.iter().any(|&cell| layout.mines_around(cell) == 0) {
        opened.reserve(tiles.len());
    }
    let (grid, mut next) = (layout.grid(), 0);
    while let Some(&cell) = opened.get(next) {
        next += 1;
        match layout.mines_around(cell) {
            0 => grid.each_neighbour(cell, |other| {
                if tiles[other].can_open() {
                    tiles[other] = Tile::Open(0);
                    opened.push(other);
                }
            }),
            number => tiles[cell] = Tile::Open(number),
        }
    }
}
