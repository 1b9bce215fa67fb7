//! Measuring a bot.

use super::{Error, Grid, Position};
use crate::generate::Spare;
use crate::play::series::{self, NotCovered, Orders};

/// What a game's first click is sure to find free of mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The cell.
    Classic,
    /// Its neighbours too, unless the board is too dense for that.
    Opening,
}

impl Rule {
    pub(super) fn spare(self) -> Spare {
        match self {
            Self::Classic => Spare::Classic,
            Self::Opening => Spare::Opening,
        }
    }
}

/// Numbered games on random boards. Two bots that begin a game on the same cell get the same mines,
/// here and in `flagstone autoplay --seed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    grid: Grid,
    mines: usize,
    rule: Rule,
    seed: u64,
}

/// How a bot did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many it played.
    pub games: u64,
    /// How many it won.
    pub wins: u64,
}

impl Series {
    /// The series of a seed.
    ///
    /// # Errors
    /// [`Error::Mines`].
    pub fn new(grid: Grid, mines: usize, rule: Rule, seed: u64) -> Result<Self, Error> {
        Ok(Self { grid, mines: grid.check_mines(mines)?, rule, seed })
    }

    /// Plays one game, and tells whether it was won. Games can be shared out among threads.
    ///
    /// The bot names cells, which are opened in order before it is asked again. It picks the first
    /// cell too, and to name none is to give up.
    ///
    /// # Errors
    /// [`Error::NotCovered`] if it names a cell that it can see is open, or that is not on the grid.
    pub fn play(
        &self,
        game: u64,
        mut bot: impl FnMut(&Position) -> Vec<usize>,
    ) -> Result<bool, Error> {
        let (mut orders, mut fault) = (Orders::default(), None);
        let choose = |position: &_| {
            orders.next(position).or_else(|| {
                let taken = orders.take(position, bot(&Position::of(position)));
                taken.inspect_err(|&NotCovered(cell)| fault = Some(Error::NotCovered(cell))).ok()?
            })
        };
        let won =
            series::play_game(choose, self.grid.0, self.mines, self.rule.spare(), self.seed, game);
        fault.map_or(Ok(won), Err)
    }

    /// Plays the first so many games.
    ///
    /// # Errors
    /// As [`Self::play`].
    pub fn measure(
        &self,
        games: u64,
        mut bot: impl FnMut(&Position) -> Vec<usize>,
    ) -> Result<Score, Error> {
        let wins = (0..games).map(|game| self.play(game, &mut bot).map(u64::from));
        Ok(Score { games, wins: wins.sum::<Result<_, _>>()? })
    }
}

impl Score {
    /// The share that was won: 0 with no games.
    pub fn rate(self) -> f64 {
        self.wins.min(self.games) as f64 / self.games.max(1) as f64
    }

    /// The 95% interval for the bot's true rate, by Wilson's method.
    pub fn interval(self) -> [f64; 2] {
        series::interval(self.wins.min(self.games), self.games)
    }
}
