//! The computer players that the front ends offer.

mod mind;

use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Grid, Position};
use flagstone_engine::solver::Player;

pub use self::mind::{Mind, Move, READING_TIME, SPEEDS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Computer {
    #[default]
    Solver,
    Neural,
    Basic,
}

/// Picks each cell to reveal in one game, from what a player can see.
pub type Chooser = Box<dyn FnMut(&Position) -> Option<Cell> + Send>;

impl Computer {
    /// The engine's own player, for those that follow rules.
    pub fn of_engine(self) -> Option<Player> {
        match self {
            Self::Solver => Some(Player::Solver),
            Self::Neural => None,
            Self::Basic => Some(Player::Basic),
        }
    }

    /// `None` for the network on a grid that it has no model for.
    pub fn chooser(self, grid: Grid, mut rng: Rng) -> Option<Chooser> {
        if let Some(player) = self.of_engine() {
            return Some(Box::new(move |position| player.choose(position, &mut rng)));
        }
        let mut player = flagstone_neural::Player::new(grid)?;
        Some(Box::new(move |position| player.choose(position)))
    }
}
