//! The one rule engine: what each action does to a board.

use serde::{Deserialize, Serialize};

use super::{Action, Board, Cell, Grid, Position, Tile};
use crate::Error;

/// After a flood of more cells than this, one pass over the board finds its numbers sooner than a
/// look around each opened cell.
const HUGE_FLOOD: usize = 10_000;

/// How far a game has got. Written as `ready`, `playing`, `won` or `lost`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    /// Nothing is revealed yet.
    Ready,
    /// Some safe cells are open, and some are not.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was opened.
    Lost,
}

impl State {
    /// Whether the game is won or lost.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

/// A position and the board under it: the rules alone, with no clock and no record.
///
/// It is for playing games by the million, so it takes its arguments on trust.
/// [`Round`](crate::Round) is the same game with checks.
///
/// ```
/// use flagstone_engine::{Action, Board, Grid, State, rules::Minefield};
///
/// let mut field = Minefield::with_board(Board::new(Grid::square(4, 1)?, &[3])?);
/// field.apply(Action::Reveal, 0);
/// assert_eq!(field.state(), State::Won);
/// # Ok::<(), flagstone_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minefield {
    position: Position,
    /// Absent until the mines are laid.
    board: Option<Board>,
    state: State,
    flags: usize,
    safe_left: usize,
    /// The mines that have been hit, if mines do not kill.
    struck: Option<Vec<Cell>>,
    /// What [`Self::scene`] gives.
    scene: Option<Position>,
}

impl Minefield {
    /// A covered field with no mines laid yet. It takes flags at once, and reveals once it has had
    /// [`Self::lay`].
    ///
    /// # Panics
    /// It may if there are more mines than cells.
    pub fn new(grid: Grid, mines: usize) -> Self {
        Self {
            position: Position::blank(grid, mines),
            board: None,
            state: State::Ready,
            flags: 0,
            safe_left: grid.cells() - mines,
            struck: None,
            scene: None,
        }
    }

    /// A covered field over a board's mines.
    pub fn with_board(board: Board) -> Self {
        let mut field = Self::new(board.grid(), board.mine_count());
        field.lay(board);
        field
    }

    /// Puts mines under the tiles. The board must agree with all that is shown.
    ///
    /// # Panics
    /// If the board has another grid or another mine count.
    pub fn lay(&mut self, board: Board) {
        assert_eq!(board.grid(), self.position.grid());
        assert_eq!(board.mine_count(), self.position.assumed_mines());
        self.board = Some(board);
    }

    /// After this a mine that is hit gets a flag, and the game goes on.
    pub(crate) fn disarm(&mut self) {
        self.struck.get_or_insert_default();
    }

    /// The mines that were hit since [`Self::disarm`], in order.
    pub(crate) fn struck(&self) -> &[Cell] {
        self.struck.as_deref().unwrap_or_default()
    }

    /// What the player sees.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// After a loss: the position before the last move, with the mines that it hit and the wrong
    /// flags that misled it. It gives no other mine away.
    pub fn scene(&self) -> Option<&Position> {
        self.scene.as_ref()
    }

    /// How far the game has got.
    pub fn state(&self) -> State {
        self.state
    }

    /// How many cells have a flag.
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// How many safe cells are still covered.
    pub fn safe_left(&self) -> usize {
        self.safe_left
    }

    /// Applies an action and returns the cells that changed. Any action is allowed at any time;
    /// one that makes no sense changes nothing.
    ///
    /// # Panics
    /// If the cell is not on the grid.
    pub fn apply(&mut self, action: Action, cell: Cell) -> Vec<Cell> {
        if self.state.is_over() {
            return Vec::new();
        }
        match action {
            Action::Reveal => self.open(&[cell]),
            Action::Chord if self.position.can_chord(cell) => {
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
    ///
    /// # Panics
    /// If a cell is not on the grid.
    pub fn auto_flag(&mut self, opened: &[Cell]) -> Vec<Cell> {
        if self.state != State::Playing {
            return Vec::new();
        }
        let grid = self.position.grid();
        let is_number = |&cell: &Cell| matches!(self.position[cell], Tile::Open(1..));
        let mut numbers = Vec::new();
        if opened.len() > HUGE_FLOOD {
            numbers.extend((0..grid.cells()).filter(is_number));
        } else {
            for &cell in opened.iter().filter(|&&cell| self.position[cell].is_open()) {
                numbers.extend(grid.neighbours(cell).into_iter().filter(is_number));
                if is_number(&cell) {
                    numbers.push(cell);
                }
            }
        }
        numbers.into_iter().flat_map(|cell| self.flag_around(cell)).collect()
    }

    /// Flags a number's covered neighbours if they must all be mines, and returns those.
    pub(crate) fn flag_around(&mut self, cell: Cell) -> Vec<Cell> {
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
        if mark == Tile::Flag {
            self.flags += 1;
        } else if old == Tile::Flag {
            self.flags -= 1;
        }
        self.position.tiles[cell] = mark;
        vec![cell]
    }

    fn open(&mut self, targets: &[Cell]) -> Vec<Cell> {
        let Some(board) = self.board.clone() else {
            return Vec::new();
        };
        let closed = targets.iter().filter(|&&cell| self.position[cell].can_open());
        let (hit, mut changed): (Vec<Cell>, Vec<Cell>) =
            closed.partition(|&&cell| board.is_mine(cell));
        if hit.is_empty() && changed.is_empty() {
            return changed;
        }
        let is_lost = !hit.is_empty() && self.struck.is_none();
        if is_lost {
            self.scene = Some(self.losing_scene(&board, targets));
        }
        flood(&mut self.position.tiles, &board, &mut changed);
        self.safe_left = self.safe_left.saturating_sub(changed.len());
        if let Some(struck) = &mut self.struck {
            struck.extend(&hit);
            for &cell in &hit {
                changed.extend(self.mark(cell, Tile::Flag));
            }
        }

        self.state = if is_lost {
            State::Lost
        } else if self.safe_left == 0 {
            State::Won
        } else {
            State::Playing
        };
        if self.state.is_over() {
            self.show_ending(&board, &hit, &mut changed);
        }
        changed
    }

    /// The position as it is, with the mines and the wrong flags among a move's targets shown.
    fn losing_scene(&self, board: &Board, targets: &[Cell]) -> Position {
        let mut scene = self.position.clone();
        for &cell in targets {
            let tile = &mut scene.tiles[cell];
            if *tile == Tile::Flag && !board.is_mine(cell) {
                *tile = Tile::WrongFlag;
            } else if tile.can_open() && board.is_mine(cell) {
                *tile = Tile::Exploded;
            }
        }
        scene
    }

    /// Shows the mines and the wrong flags of a finished game, and adds those cells to `changed`.
    fn show_ending(&mut self, board: &Board, hit: &[Cell], changed: &mut Vec<Cell>) {
        let won = self.state == State::Won;
        changed.reserve(board.mine_count());
        for (cell, tile) in self.position.tiles.iter_mut().enumerate() {
            let is_flagged = *tile == Tile::Flag;
            if is_flagged == board.is_mine(cell) {
                continue;
            }
            *tile = if is_flagged {
                Tile::WrongFlag
            } else if won {
                Tile::Flag
            } else if hit.contains(&cell) {
                Tile::Exploded
            } else {
                Tile::Mine
            };
            changed.push(cell);
        }
        if won {
            self.flags = board.mine_count();
        }
    }
}

impl Board {
    /// What a player sees after opening these cells. A zero opens its neighbours.
    ///
    /// # Errors
    /// [`Error::NoCell`] or [`Error::Mine`].
    pub fn opened(&self, cells: &[Cell]) -> Result<Position, Error> {
        let mut position = Position::blank(self.grid(), self.mine_count());
        for &cell in cells {
            self.grid().check_cell(cell)?;
            if self.is_mine(cell) {
                return Err(Error::Mine(cell));
            }
        }
        flood(&mut position.tiles, self, &mut cells.to_vec());
        Ok(position)
    }
}

/// Opens the safe cells in `opened`, and adds all that their zeros lead to.
fn flood(tiles: &mut [Tile], board: &Board, opened: &mut Vec<Cell>) {
    // The list is also the queue; a queued cell shows 0 until its turn.
    for &cell in &*opened {
        tiles[cell] = Tile::Open(0);
    }
    // On a huge board, growing step by step would touch twice the memory.
    if opened.iter().any(|&cell| board.mines_around(cell) == 0) {
        opened.reserve(tiles.len());
    }
    let grid = board.grid();
    let mut next = 0;
    while let Some(&cell) = opened.get(next) {
        next += 1;
        match board.mines_around(cell) {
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
