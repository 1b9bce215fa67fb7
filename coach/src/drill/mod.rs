//! Drills: small boards in mid-play, each with one move to find.

mod cut;
mod generate;
mod scene;
mod topic;

pub use self::cut::Moment;
pub use self::generate::rare_boards;
pub use self::topic::{Subject, Topic};

use self::scene::Scene;
use flagstone_engine::logic::Technique;
use flagstone_engine::play::{Device, Event, GameId, Input, Origin, Record, Stakes};
use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::rules::{Action, Board, Cell, Luck, Position, Setup, Tile};
use flagstone_engine::solver::{self, Analysis};

/// How much safer than any other cell the answer to a generated guess is.
const CLEAR_LEAD: f64 = 0.04;
/// The work of looking for one cell's proof past pairs of numbers, where a proof by pairs is 1.
const HARD_PROOF: usize = 8;

/// ```
/// use flagstone_engine::drill::{Drill, Subject};
/// use flagstone_engine::{random::Rng, rules::*};
///
/// let subject = Subject { shape: Shape::Square, topic: "1-2-1".parse().unwrap() };
/// let drill = Drill::generate(subject, &mut Rng::new(7)).unwrap();
/// let safe = drill.analysis().safe[0];
/// assert_eq!(drill.judge(drill.position(), Action::Reveal, safe), Some(true));
/// ```
#[derive(Clone, Debug)]
pub struct Drill {
    topic: Topic,
    layout: Board,
    /// The mines that easier moves show are flagged.
    position: Position,
    analysis: Analysis,
    /// Of the move that it is about. A guess has none.
    proof: Option<Proof>,
}

impl Drill {
    pub fn subject(&self) -> Subject {
        Subject { shape: self.position.grid().shape(), topic: self.topic }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// It is always exact.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The covered cells with the lowest risk.
    pub fn safest(&self) -> Vec<Cell> {
        let odds = &self.analysis.probabilities;
        let lowest = self.unknown().map(|cell| odds[cell]).fold(1.0, f64::min);
        self.unknown().filter(|&cell| odds[cell] <= lowest * (1.0 + 1e-9)).collect()
    }

    /// Whether an action on the board as it is `now` is right. `None` if it is no answer.
    pub fn judge(&self, now: &Position, action: Action, cell: Cell) -> Option<bool> {
        if action == Action::Flag {
            let is_answer = self.topic != Topic::Guess && self.position[cell] == Tile::Covered;
            return is_answer.then(|| self.analysis.mines.contains(&cell));
        }
        let opened = now.targets(action, cell);
        let right = if self.topic == Topic::Guess { &self.safest() } else { &self.analysis.safe };
        (!opened.is_empty()).then(|| opened.iter().all(|cell| right.contains(cell)))
    }

    /// A game that stands at its position.
    pub fn record(&self, id: GameId) -> Record {
        let setup = Setup::new(self.layout.grid(), self.layout.mine_count(), Luck::Random);
        let mut record = Record::new(id, setup.expect("a cell is open"), ORIGIN, 0);
        record.board = Some(self.layout.clone());
        record.events.extend(self.position.tiles().iter().enumerate().filter_map(
            |(cell, tile)| {
                let action = match tile {
                    Tile::Flag => Action::Flag,
                    Tile::Open(_) => Action::Reveal,
                    _ => return None,
                };
                Some(Event(0, Input::Act(Device::Computer, action, cell)))
            },
        ));
        record
    }

    fn unknown(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.position.grid().cells()).filter(|&cell| self.position[cell] == Tile::Covered)
    }

    /// A position, if its topic is what proves the goal there; or for a guess, if no cell is safe.
    fn of(topic: Topic, layout: &Board, position: Position, goal: Target) -> Option<Self> {
        let analysis = solver::analyse(&position).ok().filter(|analysis| analysis.counted)?;
        let proof = match topic {
            Topic::Guess => analysis.safe.is_empty().then_some(None)?,
            Topic::Pattern(pattern) => {
                // The mine that it shows has to be found first.
                let mine = analysis
                    .mines
                    .iter()
                    .filter(|_| pattern == Pattern::B1)
                    .map(|&mine| Target::Cell(mine));
                let mut proofs = [goal]
                    .into_iter()
                    .chain(mine)
                    .filter_map(|goal| Proof::after(&position, &analysis, goal));
                Some(proofs.find(|proof| proof.pattern() == pattern)?)
            }
        };
        let drill = Self { topic, layout: layout.clone(), position, analysis, proof };
        Some(drill).filter(|drill| drill.unknown().any(|cell| !layout.is_mine(cell)))
    }

    /// Whether it cannot be answered without what it is about: by an easier pattern, or by luck.
    /// `work` gains what its hard proofs take.
    fn is_pure(&self, work: &mut usize) -> bool {
        let Topic::Pattern(pattern) = self.topic else {
            let (odds, safest) = (&self.analysis.probabilities, self.safest());
            let near = self.unknown().filter(|&cell| odds[cell] < odds[safest[0]] + CLEAR_LEAD);
            return near.count() == safest.len() && 3 * safest.len() <= self.unknown().count();
        };
        // Only pairs of numbers come in kinds of which some are plainly easier.
        if pattern.technique() != Technique::TwoNumbers {
            return true;
        }
        let later = Scene::of(&self.layout, &self.position).played(Technique::TwoNumbers);
        let needs_it = |&cell: &Cell| {
            let proof = Proof::after(&self.position, &self.analysis, Target::Cell(cell));
            let pairs = proof.filter(|proof| proof.technique() <= Technique::TwoNumbers);
            *work += if pairs.is_some() { 0 } else { HARD_PROOF };
            pairs.is_none_or(|proof| proof.steps().iter().any(|step| step.kind == pattern))
        };
        let proven = self.analysis.safe.iter().chain(&self.analysis.mines);
        proven.filter(|&&cell| later[cell] != self.position[cell]).all(needs_it)
    }

    /// Whether its topic shows a safe cell to a player who uses no flags.
    fn holds_unflagged(&self) -> bool {
        let Topic::Pattern(pattern) = self.topic else { return true };
        let proof = Proof::trusting(&self.position, &[], Target::Safe { near: None });
        proof.is_some_and(|proof| {
            proof.pattern() == pattern
                || proof.first_move().kind == Pattern::B1 && pattern == Pattern::B1
        })
    }
}

/// The origin of a drill's game.
pub const ORIGIN: Origin = Origin::new("drill", Stakes::Prepared).unwrap();
