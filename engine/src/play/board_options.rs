//! How a game's mines are laid, beyond its kind of board.

use serde::{Deserialize, Serialize};

use crate::generate::{NoGuessError, Rule, no_guess, uniform};
use crate::graded::graded;
use crate::random::Rng;
use crate::rules::{Board, Cell, Luck, Setup};

/// The cells of all the random boards that are tried for a range of 3BV.
const TRIED_CELLS: usize = 100_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardOptions {
    /// A board that needs no guess always has an opening.
    pub rule: Rule,
    /// The least and the most 3BV.
    pub bbbv: Option<(u32, u32)>,
}

impl BoardOptions {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// The first of a seed's boards that is in the range.
    pub fn lay(self, setup: Setup, start: Cell, seed: u64) -> Result<Board, NoGuessError> {
        let (grid, mines, rng) = (setup.grid(), setup.mines(), &mut Rng::new(seed));
        let mut draw = || match (setup.luck(), setup.logic()) {
            (_, Some(logic)) => graded(grid, mines, start, logic, rng),
            (Luck::NoGuess, None) => no_guess(grid, mines, start, rng),
            _ => Ok(uniform(grid, mines, start, self.rule, rng)),
        };
        let Some((least, most)) = self.bbbv else { return draw() };
        let tries = match (setup.luck(), setup.logic()) {
            (_, Some(_)) => (TRIED_CELLS / 500 / grid.cells()).min(400),
            (Luck::NoGuess, None) => TRIED_CELLS / 20 / grid.cells(),
            _ => TRIED_CELLS / grid.cells(),
        };
        let miss = |bbbv: usize| {
            (least as usize).saturating_sub(bbbv) + bbbv.saturating_sub(most as usize)
        };
        let mut nearest = usize::MAX;
        for tried in 0..tries.max(5) {
            crate::work::checkpoint();
            crate::work::progress(tried, tries);
            let layout = draw()?;
            nearest = std::cmp::min_by_key(nearest, layout.bbbv(), |&bbbv| miss(bbbv));
            if miss(nearest) == 0 {
                return Ok(layout);
            }
        }
        Err(NoGuessError::Bbbv { nearest })
    }
}
