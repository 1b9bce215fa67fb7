//! Each computer player's next move, with its reason.

use std::time::Duration;

use flagstone_engine::coach::{self, Hint};
use flagstone_engine::logic::{self, Technique};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Grid, Position, Start, Tile};
use flagstone_engine::solver::Player;

use super::Computer;
use crate::text::hints::{self, Page};
use crate::text::neural;

/// How long a reason shows at the slowest speed, which is about the time it takes to read.
pub const READING_TIME: Duration = Duration::from_millis(2400);
pub const SPEEDS: [u32; 4] = [1, 4, 16, 64];

pub type Move = (Page, Vec<(Action, Cell)>);

#[derive(Default)]
pub enum Mind {
    #[default]
    Solver,
    Neural(flagstone_neural::Player),
    Basic,
}

impl Mind {
    pub fn new(computer: Computer, grid: Grid) -> Option<Self> {
        match computer {
            Computer::Solver => Some(Self::Solver),
            Computer::Neural => flagstone_neural::Player::new(grid).map(Self::Neural),
            Computer::Basic => Some(Self::Basic),
        }
    }

    pub fn think(&mut self, position: &Position, start: Start) -> Option<Move> {
        let explain = |hint: Hint| (hints::answer(&hint, position), hint.actions(position));
        let reveal = |cell| Hint::Deep(cell).actions(position);
        let opening = !position.is_begun();
        match self {
            Self::Solver => coach::plan(position, start).map(explain),
            Self::Neural(player) if opening => {
                Some(explain(Hint::first_move(position, start, player.choose(position)?)))
            }
            Self::Neural(player) => {
                let plan = player.plan(position)?;
                let mines: Vec<Cell> = (0..position.grid().cells())
                    .filter(|&cell| player.has_marked(cell) && position[cell] != Tile::Flag)
                    .filter(|cell| !plan.cells().contains(cell))
                    .collect();
                let flags = mines.iter().map(|&cell| (Action::Flag, cell));
                let actions = flags.chain(plan.cells().iter().copied().flat_map(reveal)).collect();
                Some((neural::plan(&plan, &mines), actions))
            }
            Self::Basic => match logic::next_steps(position) {
                Some(steps) if steps.iter().all(|step| step.technique == Technique::OneNumber) => {
                    Some(explain(Hint::Steps(steps)))
                }
                _ => match Player::Basic.choose(position, &mut Rng::new(rand::random()))? {
                    cell if opening => Some(explain(Hint::first_move(position, start, cell))),
                    cell => Some((neural::random_guess(cell), reveal(cell))),
                },
            },
        }
    }
}
