//! The computer players, and each one's next move with its reason.

use flagstone_coach::hint::{self, Hint};
use flagstone_engine::generate::Rule;
use flagstone_engine::logic::Technique;
use flagstone_engine::proof::{Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Action, Cell, Grid, Position, Start, Tile};
use flagstone_engine::solver::Policy;
use flagstone_neural::Decision;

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
    Basic,
}

/// Picks each cell to reveal in one game, from what a player can see.
pub type Chooser = Box<dyn FnMut(&Position) -> Option<Cell> + Send>;

impl Computer {
    /// The engine's own player, for those that follow rules.
    pub fn of_engine(self) -> Option<Policy> {
        match self {
            Self::Solver => Some(Policy::Solver),
            Self::Neural => None,
            Self::Basic => Some(Policy::Basic),
        }
    }

    /// The `rule` is that of the first click.
    pub fn chooser(self, grid: Grid, rule: Rule, mut rng: Rng) -> Chooser {
        if let Some(player) = self.of_engine() {
            return Box::new(move |position| player.choose(position, rule, &mut rng));
        }
        let mut player = flagstone_neural::NeuralPlayer::new(grid, rule);
        Box::new(move |position| player.choose(position))
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub why: Why,
    /// Empty once the move has been made.
    pub actions: Vec<(Action, Cell)>,
}

#[derive(Clone, Debug)]
pub enum Why {
    Hint(Hint),
    /// With the mines that the network has newly marked.
    Network(Decision, Vec<Cell>),
    Random(Cell),
}

/// A computer player in one game. The network remembers the mines that it has marked.
pub enum Explainer {
    /// With the rule of the first click.
    Solver(Rule),
    Neural(flagstone_neural::NeuralPlayer),
    Basic,
}

impl Explainer {
    pub fn new(computer: Computer, grid: Grid, rule: Rule) -> Self {
        match computer {
            Computer::Solver => Self::Solver(rule),
            Computer::Neural => Self::Neural(flagstone_neural::NeuralPlayer::new(grid, rule)),
            Computer::Basic => Self::Basic,
        }
    }

    pub fn next_move(
        &mut self,
        position: &Position,
        start: Start,
        near: Option<Cell>,
    ) -> Option<Move> {
        let explain = |hint: Hint| Move { actions: hint.actions(position), why: Why::Hint(hint) };
        let first = |cell| explain(Hint::first_move(position, start, cell));
        let reveal = |cell| Hint::Deep(cell).actions(position);
        match self {
            Self::Solver(rule) if !position.is_begun() && start == Start::Anywhere => {
                Policy::Solver.choose(position, *rule, &mut Rng::new(0)).map(first)
            }
            Self::Solver(_) => hint::plan(position, start, near).map(explain),
            Self::Neural(player) if !position.is_begun() => player.choose(position).map(first),
            Self::Neural(player) => {
                let plan = player.plan(position)?;
                let mines: Vec<Cell> = (0..position.grid().cells())
                    .filter(|&cell| player.has_marked(cell) && position[cell] != Tile::Flag)
                    .filter(|cell| !plan.cells().contains(cell))
                    .collect();
                let flags = mines.iter().map(|&cell| (Action::Flag, cell));
                let actions = flags.chain(plan.cells().iter().copied().flat_map(reveal)).collect();
                Some(Move { why: Why::Network(plan, mines), actions })
            }
            Self::Basic => match Proof::of(position, Target::Safe { near: None }) {
                Some(proof) if proof.technique() == Technique::OneNumber => {
                    Some(explain(Hint::Proof(proof)))
                }
                _ => match Policy::Basic.choose(
                    position,
                    Rule::default(),
                    &mut Rng::new(rand::random()),
                )? {
                    cell if !position.is_begun() => Some(first(cell)),
                    cell => Some(Move { why: Why::Random(cell), actions: reveal(cell) }),
                },
            },
        }
    }
}
