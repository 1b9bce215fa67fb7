//! Where a won game spent more clicks than it had to.
//!
//! A move loses a click if the fewest that are left after it are not one fewer than before it.

use super::best_chords;
use super::terrain::Terrain;
use crate::play::{Record, Round};
use crate::rules::{Action, Board, Cell, Position, State, Tile};

/// Each move's position is kept, so moves times cells have a limit.
const MAX_TILES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A flag that no shortest way needs, or any other change of a mark.
    Flag,
    /// A left click on a cell that a chord on this number would have opened with others.
    MissedChord(Cell),
    /// A left click on a cell that an opening would have opened.
    Rim,
    /// A chord that no shortest way has, and the nearest number that one chords.
    WeakChord(Option<Cell>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostClick {
    /// Its place in the record's events.
    pub event: usize,
    pub cell: Cell,
    pub fault: Fault,
    /// A flag on a safe cell loses two, since it must come off again.
    pub clicks: usize,
}

/// `fewest`, `idle` and the clicks of `moves` add up to the game's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostClicks {
    pub fewest: usize,
    /// The clicks that changed nothing.
    pub idle: usize,
    pub moves: Vec<LostClick>,
}

struct Move {
    event: usize,
    action: Action,
    cell: Cell,
    before: Position,
}

/// The fewest clicks that are left, and the numbers that they chord.
type Rest = (usize, Vec<Cell>);

impl LostClicks {
    /// `None` unless the game was won with no aid, and there is a proof throughout.
    pub fn of(record: &Record) -> Option<Self> {
        let layout = record.board.as_ref()?;
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let (mut moves, mut before) = (Vec::new(), round.position().clone());
        for (event, input) in events.into_iter().enumerate() {
            let intent = round.intent(input.1);
            if !round.replay(input).is_empty() {
                let (action, cell) =
                    intent.filter(|_| moves.len() * before.tiles().len() < MAX_TILES)?;
                let before = std::mem::replace(&mut before, round.position().clone());
                moves.push(Move { event, action, cell, before });
            }
        }
        if round.state() != State::Won || round.marks().aided || !round.struck().is_empty() {
            return None;
        }
        let whole = rest(layout, &moves[0].before)?;
        let idle = (round.clicks().total() as usize).checked_sub(moves.len())?;
        let mut lost = Self { fewest: whole.0, idle, moves: Vec::new() };
        lost.search(layout, &moves, &whole, 0)?;
        Some(lost)
    }

    /// Halves a stretch of moves until it has lost nothing, or is one move.
    fn search(
        &mut self,
        layout: &Board,
        moves: &[Move],
        before: &Rest,
        after: usize,
    ) -> Option<()> {
        match (moves, (moves.len() + after).checked_sub(before.0)?) {
            (_, 0) => {}
            ([only], clicks) => {
                let fault = fault(layout, only, &before.1);
                self.moves.push(LostClick { event: only.event, cell: only.cell, fault, clicks });
            }
            _ => {
                let (first, second) = moves.split_at(moves.len() / 2);
                let middle = rest(layout, &second[0].before)?;
                self.search(layout, first, before, middle.0)?;
                self.search(layout, second, &middle, after)?;
            }
        }
        Some(())
    }

    pub fn total(&self) -> usize {
        self.idle + self.moves.iter().map(|lost| lost.clicks).sum::<usize>()
    }
}

fn rest(layout: &Board, position: &Position) -> Option<Rest> {
    let terrain = Terrain::new(layout, position);
    let swept = best_chords(&terrain, position).filter(|swept| swept.proven)?;
    let cells = 0..position.grid().cells();
    let wrong = cells.filter(|&cell| position[cell] == Tile::Flag && !layout.is_mine(cell)).count();
    Some((wrong + terrain.openings + terrain.lones() - swept.saved, swept.chords))
}

fn fault(layout: &Board, made: &Move, chords: &[Cell]) -> Fault {
    let (grid, cell) = (layout.grid(), made.cell);
    let others = || chords.iter().copied().filter(|&other| other != cell);
    let nearest = others().min_by_key(|&other| grid.distance(cell, other));
    match made.action {
        Action::Flag | Action::Question | Action::Unflag => Fault::Flag,
        Action::Chord => Fault::WeakChord(nearest.filter(|&other| grid.distance(cell, other) <= 2)),
        Action::Reveal if !Terrain::new(layout, &made.before).is_target(cell) => Fault::Rim,
        Action::Reveal => {
            let touching = others().find(|other| grid.neighbours(cell).contains(other));
            Fault::MissedChord(touching.or(nearest).unwrap_or(cell))
        }
    }
}
