//! The computer players, and each one's next move with its reason.

use flagstone_coach::hint::{self, Hint};
use flagstone_engine::efficient::{EfficientPlayer, Play};
use flagstone_engine::generate::Rule;
use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Grid, Position, Start, Tile};
use flagstone_engine::solver::Policy;
use flagstone_neural::{Decision, NeuralPlayer};

/// The name of a computer player, as `--player` takes it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Computer {
    #[default]
    Solver,
    Neural,
    Efficient,
    Basic,
}

impl Computer {
    /// The engine's policy that it follows. The network and the efficient player follow none.
    pub fn policy(self) -> Option<Policy> {
        match self {
            Self::Solver => Some(Policy::Solver),
            Self::Neural | Self::Efficient => None,
            Self::Basic => Some(Policy::Basic),
        }
    }
}

/// What a computer player does next.
#[derive(Clone, Debug)]
pub struct ComputerMove {
    pub reason: MoveReason,
    /// Empty once the move has been made.
    pub actions: Vec<(Action, Cell)>,
}

#[derive(Clone, Debug)]
pub enum MoveReason {
    Hint(Hint),
    /// The network's decision, and the mines that it has newly marked.
    Network(Decision, Vec<Cell>),
    Efficient(Play),
    Random(Cell),
}

impl ComputerMove {
    fn of_hint(hint: Hint, position: &Position) -> Self {
        Self { actions: hint.actions(position), reason: MoveReason::Hint(hint) }
    }
}

/// A computer player in one game. It sees only what a person could.
pub struct ComputerPlayer {
    brain: Brain,
    /// What the first click is promised.
    rule: Rule,
    rng: Rng,
}

enum Brain {
    Policy(Policy),
    /// The network remembers the mines that it has marked.
    Network(Box<NeuralPlayer>),
    Efficient(EfficientPlayer),
}

impl ComputerPlayer {
    pub fn new(computer: Computer, grid: Grid, rule: Rule, rng: Rng) -> Self {
        let brain = match computer.policy() {
            Some(policy) => Brain::Policy(policy),
            None if computer == Computer::Efficient => Brain::Efficient(EfficientPlayer::new(rule)),
            None => Brain::Network(Box::new(NeuralPlayer::new(grid, rule))),
        };
        Self { brain, rule, rng }
    }

    /// The next cell to reveal.
    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        match &mut self.brain {
            Brain::Policy(policy) => policy.choose(position, self.rule, &mut self.rng),
            Brain::Network(network) => network.choose(position),
            Brain::Efficient(player) => player.next_play(position)?.opens.first().copied(),
        }
    }

    /// The next click. Only the efficient player's may be other than a reveal.
    pub fn next_click(&mut self, position: &Position) -> Option<(Action, Cell)> {
        match &mut self.brain {
            Brain::Efficient(player) => Some(player.next_play(position)?.first_click()),
            _ => Some((Action::Reveal, self.choose(position)?)),
        }
    }

    /// The next move with its reason, for someone who watches the cells `near` the last one.
    pub fn explain(
        &mut self,
        position: &Position,
        start: Start,
        near: Option<Cell>,
    ) -> Option<ComputerMove> {
        // On mines that are laid already, the coach knows where the solver does best to begin.
        let is_solver = matches!(self.brain, Brain::Policy(Policy::Solver));
        if !position.is_begun() && (start == Start::Anywhere || !is_solver) {
            let hint = Hint::first_move(position, start, self.choose(position)?);
            return Some(ComputerMove::of_hint(hint, position));
        }
        match &mut self.brain {
            Brain::Policy(Policy::Solver) => {
                Some(ComputerMove::of_hint(hint::next_move(position, start, near)?, position))
            }
            Brain::Policy(Policy::Basic) => {
                if let Some(proof) = Proof::of(position, Target::Safe { near: None })
                    && proof.technique() == Technique::OneNumber
                {
                    return Some(ComputerMove::of_hint(Hint::Proof(proof), position));
                }
                let cell = self.choose(position)?;
                let actions = Hint::Deep(cell).actions(position);
                Some(ComputerMove { reason: MoveReason::Random(cell), actions })
            }
            Brain::Network(network) => network_move(network, position),
            Brain::Efficient(player) => {
                let play = player.next_play(position)?;
                let actions = play.clicks().collect();
                Some(ComputerMove { reason: MoveReason::Efficient(play), actions })
            }
        }
    }
}

/// Flags the mines that the network has newly marked, and opens the cells that it has chosen.
fn network_move(network: &mut NeuralPlayer, position: &Position) -> Option<ComputerMove> {
    let decision = network.plan(position)?;
    let mines: Vec<Cell> = (0..position.grid().cells())
        .filter(|&cell| network.has_marked(cell) && position[cell] != Tile::Flag)
        .filter(|cell| !decision.cells().contains(cell))
        .collect();
    let mut actions: Vec<_> = mines.iter().map(|&cell| (Action::Flag, cell)).collect();
    for &cell in decision.cells() {
        actions.extend(Hint::Deep(cell).actions(position));
    }
    Some(ComputerMove { reason: MoveReason::Network(decision, mines), actions })
}
