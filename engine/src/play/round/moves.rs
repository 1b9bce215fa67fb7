//! Playing by whole moves, for a caller that has no mouse and can wait for slow work.

use super::Round;
use crate::Error;
use crate::play::{Device, GameId, Input, Origin, Record};
use crate::rules::{Action, Board, Cell, Luck, Setup};

impl Round {
    /// A new game whose mines are laid from a seed at the first reveal, as the setup asks.
    ///
    /// Its record says that the board was known, because whoever has the seed can work it out. For
    /// another [`Origin`], give a [`Record`] to [`Self::new`].
    pub fn seeded(setup: Setup, seed: u64) -> Self {
        Self::before_events(Record::new(GameId(seed.into()), setup, Origin::SEED, seed))
    }

    /// A new game on these mines, so its first reveal may hit one. Its record says that the board
    /// was known.
    ///
    /// # Errors
    /// [`Error::Mines`] if the board has no safe cell.
    pub fn on_board(board: Board) -> Result<Self, Error> {
        let setup = Setup::new(board.grid(), board.mine_count(), Luck::Random)?;
        let mut record = Record::new(GameId(0), setup, Origin::FILE, 0);
        record.board = Some(board);
        Ok(Self::before_events(record))
    }

    /// Opens a cell, and returns the cells that changed. The game's time runs from the first one.
    ///
    /// A move that makes no sense, such as opening a flag or playing on after the end, changes
    /// nothing. A move is recorded as a key press.
    ///
    /// # Errors
    /// [`Error::NoCell`]. The first reveal lays the mines, and fails if no board suits the setup:
    /// [`Error::TooDense`], [`Error::Difficulty`] or [`Error::Bbbv`].
    pub fn open(&mut self, now: i64, cell: Cell) -> Result<Vec<Cell>, Error> {
        self.make_move(now, Action::Reveal, cell)
    }

    /// Puts a flag on a covered cell or takes it off, as a right click does, and returns the cells
    /// that changed.
    ///
    /// # Errors
    /// [`Error::NoCell`].
    pub fn flag(&mut self, now: i64, cell: Cell) -> Result<Vec<Cell>, Error> {
        self.setup().grid().check_cell(cell)?;
        self.make_move(now, self.options.next_mark(self.position()[cell]), cell)
    }

    /// Opens the unflagged neighbours of a number that has exactly its count of flags, and returns
    /// the cells that changed.
    ///
    /// # Errors
    /// [`Error::NoCell`].
    pub fn chord(&mut self, now: i64, cell: Cell) -> Result<Vec<Cell>, Error> {
        self.make_move(now, Action::Chord, cell)
    }

    fn make_move(&mut self, now: i64, action: Action, cell: Cell) -> Result<Vec<Cell>, Error> {
        self.setup().grid().check_cell(cell)?;
        let mut changed = self.submit(now, Input::Act(Device::Keyboard, action, cell));
        changed.extend(self.run_jobs(now)?);
        Ok(changed)
    }
}
