//! Cutting a drill out of a real game.
//!
//! A part of a board is a small board of its own, whose edge numbers count only the mines on it. That
//! can spoil the move or give it away, so ever larger parts are tried until one keeps it.

use serde::{Deserialize, Serialize};

use super::scene::{Place, Scene, sides};
use super::{Drill, Topic};
use crate::review::{Grade, Judged};
use flagstone_engine::play::{Record, Round};
use flagstone_engine::proof::{Pattern, Proof, Target};
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Grid, Position, Shape};

/// The cells to leave around those that matter, along each axis. The last takes in an Expert board.
const MARGINS: [usize; 6] = [1, 2, 3, 4, 6, 30];
/// A part that is larger than this makes no drill.
const LARGEST: usize = 640;
/// A part is rather small, with an easier move beside the one that is meant, than larger than this.
const LARGEST_PURE: usize = 200;

/// A move of a game that there is something to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// Its place in the record's events.
    pub event: usize,
    /// The cell that could be proven there, or that was guessed.
    pub cell: Cell,
}

impl Moment {
    /// What a move called for. `None` if it was a guess that no other would have bettered.
    pub fn of(judged: &Judged) -> Option<(Topic, Self)> {
        let (topic, cell) = match judged.grade {
            Grade::ForcedGuess(guess) => (guess.poor.then_some(Topic::Guess)?, judged.target),
            Grade::NeedlessGuess { safe, .. } => (Topic::Pattern(judged.pattern?), safe),
            _ => (Topic::Pattern(judged.pattern?), judged.target),
        };
        Some((topic, Self { event: judged.event, cell }))
    }
}

impl Drill {
    /// The position before a move, cut down to the cells that matter, and turned at random.
    pub fn cut(record: &Record, topic: Topic, moment: Moment, rng: &mut Rng) -> Option<Self> {
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        events.into_iter().take(moment.event).for_each(|event| drop(round.replay(event)));
        let (position, cell) = (round.position(), moment.cell);
        position.tiles().get(cell)?;
        let whole = Scene::of(record.board.as_ref()?, position);
        let (topic, core) = match topic {
            Topic::Guess => (topic, vec![cell]),
            Topic::Pattern(_) => grounds(position, cell)?,
        };
        let parts = MARGINS.iter().filter_map(|&margin| {
            let (corner, size) = window(position.grid(), &core, margin);
            let inside = |place: Place| [0, 1, 2].map(|axis| corner[axis] + place[axis]);
            let (part, moved) = (size.iter().product::<usize>() <= LARGEST)
                .then(|| whole.mapped(size, inside))??;
            let (part, turned) = part.turned(rng)?;
            Some((part, turned[moved[cell]?]?))
        });
        let parts: Vec<(Scene, Cell)> = parts.collect();
        let drill = |topic, position: Position, (part, cell): &(Scene, Cell)| {
            let drill = position[*cell]
                .can_open()
                .then(|| Self::of(topic, &part.layout, position, Target::Cell(*cell)))??;
            (topic != Topic::Guess || !drill.safest().contains(cell)).then_some(drill)
        };
        let settled = |part: &(Scene, Cell)| drill(topic, part.0.played_up_to(topic), part);
        let small = || parts.iter().filter(|part| part.0.layout.grid().cells() <= LARGEST_PURE);
        let flags = topic != Topic::Pattern(Pattern::B1);
        let as_it_was = |part: &(Scene, Cell)| drill(topic, part.0.flooded(flags), part);
        // Without the player's flags, the same cell may be proven by a pattern of another name.
        let renamed = |part: &(Scene, Cell)| {
            let position = part.0.flooded(flags);
            let pattern = Proof::of(&position, Target::Cell(part.1))?.pattern();
            let is_alike =
                matches!(topic, Topic::Pattern(meant) if meant.technique() <= pattern.technique());
            is_alike.then(|| drill(Topic::Pattern(pattern), position, part))?
        };
        (small().filter_map(settled).find(|drill| drill.is_pure(&mut 0)))
            .or_else(|| parts.iter().find_map(|part| settled(part).or_else(|| as_it_was(part))))
            .or_else(|| parts.iter().find_map(renamed))
    }
}

/// What proves a cell, and all the cells that its proof speaks of.
fn grounds(position: &Position, cell: Cell) -> Option<(Topic, Vec<Cell>)> {
    let proof = Proof::of(position, Target::Cell(cell))?;
    let mut cells = vec![cell];
    for reading in proof.steps().iter().flat_map(|step| &step.inferences) {
        let grouped = reading.given.iter().chain(reading.group()).flat_map(|group| &group.cells);
        cells.extend(reading.source.cell().iter().chain(&reading.rest).chain(grouped));
    }
    Some((Topic::Pattern(proof.pattern()), cells))
}

/// The first corner and the sides of the box around some cells.
fn window(grid: Grid, cells: &[Cell], margin: usize) -> (Place, Place) {
    let along =
        |axis: usize| cells.iter().map(move |&cell| Place::from(grid.coordinates(cell))[axis]);
    let mut corner = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0).saturating_sub(margin));
    if grid.shape() == Shape::Hex {
        corner[1] -= corner[1] % 2;
    }
    let end = |axis: usize| (along(axis).max().unwrap_or(0) + margin + 1).min(sides(grid)[axis]);
    (corner, [0, 1, 2].map(|axis| end(axis) - corner[axis]))
}
