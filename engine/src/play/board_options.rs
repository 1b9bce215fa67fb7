//! How a game's mines are laid, beyond its kind of board.

use serde::{Deserialize, Serialize};

use crate::generate::{NoGuessError, Rule, no_guess, uniform};
use crate::graded::graded;
use crate::random::Rng;
use crate::rules::{Board, Cell, Luck, Setup};
use crate::work;

/// The cells of all the random boards that are tried for a range of 3BV.
const TRIED_CELLS: usize = 100_000_000;

/// The fewest boards that are tried for a range of 3BV, however large they are.
const MIN_TRIES: usize = 5;

/// What is asked of a game's board beyond its [`Setup`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardOptions {
    /// What the first click is spared. A board that needs no guess always has an opening.
    pub rule: Rule,
    /// The lowest and the highest 3BV that the board may have.
    pub bbbv: Option<(u32, u32)>,
}

impl BoardOptions {
    /// Whether these are the default options.
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// The first of a seed's boards that is in the range of 3BV.
    ///
    /// # Errors
    /// If a fixed amount of work finds no such board.
    ///
    /// # Panics
    /// It may if `start` is not on the grid.
    pub fn lay(self, setup: Setup, start: Cell, seed: u64) -> Result<Board, NoGuessError> {
        let mut rng = Rng::new(seed);
        let Some((min, max)) = self.bbbv else {
            return self.draw(setup, start, &mut rng);
        };
        let distance = |bbbv: usize| {
            (min as usize).saturating_sub(bbbv).saturating_add(bbbv.saturating_sub(max as usize))
        };
        let tries = tries(setup);
        let mut nearest = usize::MAX;
        for tried in 0..tries.max(MIN_TRIES) {
            work::checkpoint();
            work::progress(tried, tries);
            let board = self.draw(setup, start, &mut rng)?;
            let bbbv = board.bbbv();
            if distance(bbbv) == 0 {
                return Ok(board);
            }
            if distance(bbbv) < distance(nearest) {
                nearest = bbbv;
            }
        }
        Err(NoGuessError::Bbbv { nearest })
    }

    /// The next board of a stream, whatever its 3BV.
    fn draw(self, setup: Setup, start: Cell, rng: &mut Rng) -> Result<Board, NoGuessError> {
        let grid = setup.grid();
        let mines = setup.mines();
        if let Some(logic) = setup.logic() {
            graded(grid, mines, start, logic, rng)
        } else if setup.luck() == Luck::NoGuess {
            no_guess(grid, mines, start, rng)
        } else {
            Ok(uniform(grid, mines, start, self.rule, rng))
        }
    }
}

/// How many boards to try for a range of 3BV: fewer of the kinds that take longer to make.
fn tries(setup: Setup) -> usize {
    let cells = setup.grid().cells();
    if setup.logic().is_some() {
        (TRIED_CELLS / 500 / cells).min(400)
    } else if setup.luck() == Luck::NoGuess {
        TRIED_CELLS / 20 / cells
    } else {
        TRIED_CELLS / cells
    }
}
