//! Where a won game spent more clicks than it had to.
//!
//! A move loses a click if the fewest that are left after it are not one fewer than before it.

use serde::{Deserialize, Serialize};

use super::sweep::best_chords;
use super::terrain::Terrain;
use crate::play::{Record, Round};
use crate::rules::{Action, Board, Cell, Position, State, Tile};

/// Each move's position is kept, so moves times cells have a limit.
const MAX_TILES: usize = 4_000_000;

/// How far from a weak chord a better one may be, to be named as its alternative.
const MAX_ALTERNATIVE_DISTANCE: usize = 2;

/// What was wrong with a move that lost a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// A flag that no shortest way needs, or any other change of a mark.
    Flag,
    /// A left click on a cell that a chord on this number would have opened with others.
    MissedChord(Cell),
    /// A left click on a cell that an opening would have opened.
    Rim,
    /// A chord that no shortest way has, and a number nearby that one does chord.
    WeakChord(Option<Cell>),
}

/// A move that cost more than it gained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LostClick {
    /// Its index among the record's events.
    pub event: usize,
    /// The cell that was clicked.
    pub cell: Cell,
    /// What was wrong with it.
    pub fault: Fault,
    /// How many clicks it lost. A flag on a safe cell loses two, since it must come off again.
    pub clicks: usize,
}

/// Where a won game's clicks went. `fewest`, `idle` and the clicks of `moves` add up to them all.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LostClicks {
    /// The fewest clicks that clear the board.
    pub fewest: usize,
    /// The clicks that changed nothing.
    pub idle: usize,
    /// The moves that lost clicks, in the order of the game.
    pub moves: Vec<LostClick>,
}

/// A click that changed the board.
struct PlayedClick {
    /// Its index among the record's events.
    event: usize,
    action: Action,
    cell: Cell,
    before: Position,
}

/// A shortest way to clear what is left of a board.
struct Remainder {
    clicks: usize,
    /// The numbers that it chords.
    chords: Vec<Cell>,
}

impl LostClicks {
    /// Looks through a game. It is `None` unless the game was won with no aid, and the fewest
    /// clicks can be proven throughout.
    pub fn of(record: &Record) -> Option<Self> {
        let board = record.board.as_ref()?;
        let (mut round, events) = Round::rewound(record.clone()).ok()?;
        let mut played = Vec::new();
        let mut position = round.position().clone();
        for (index, event) in events.into_iter().enumerate() {
            let intent = round.intent(event.1);
            if round.replay(event).is_empty() {
                continue;
            }
            if played.len() * position.tiles().len() >= MAX_TILES {
                return None;
            }
            let (action, cell) = intent?;
            let before = std::mem::replace(&mut position, round.position().clone());
            played.push(PlayedClick { event: index, action, cell, before });
        }
        if round.state() != State::Won || round.marks().aided || !round.struck().is_empty() {
            return None;
        }
        let whole = Remainder::of(board, &played[0].before)?;
        let idle = (round.clicks().total() as usize).checked_sub(played.len())?;
        let moves = find_lost(board, &played, &whole, 0)?;
        Some(Self { fewest: whole.clicks, idle, moves })
    }

    /// How many more clicks the game took than the fewest.
    pub fn total(&self) -> usize {
        self.idle + self.moves.iter().map(|lost| lost.clicks).sum::<usize>()
    }
}

/// The clicks that a stretch of moves lost, given what was left before it and after it. It halves
/// the stretch until that has lost nothing, or is one move.
fn find_lost(
    board: &Board,
    played: &[PlayedClick],
    before: &Remainder,
    clicks_after: usize,
) -> Option<Vec<LostClick>> {
    let clicks = (played.len() + clicks_after).checked_sub(before.clicks)?;
    if clicks == 0 {
        return Some(Vec::new());
    }
    if let [only] = played {
        let fault = fault(board, only, &before.chords);
        return Some(vec![LostClick { event: only.event, cell: only.cell, fault, clicks }]);
    }
    let (first, second) = played.split_at(played.len() / 2);
    let middle = Remainder::of(board, &second[0].before)?;
    let mut lost = find_lost(board, first, before, middle.clicks)?;
    lost.extend(find_lost(board, second, &middle, clicks_after)?);
    Some(lost)
}

impl Remainder {
    /// `None` if no way is proven to be the shortest.
    fn of(board: &Board, position: &Position) -> Option<Self> {
        let terrain = Terrain::new(board, position);
        let best = best_chords(&terrain, position).filter(|best| best.proven)?;
        let is_wrong_flag = |&cell: &Cell| position[cell] == Tile::Flag && !board.is_mine(cell);
        let wrong_flags = (0..position.grid().cells()).filter(is_wrong_flag).count();
        let clicks = wrong_flags + terrain.openings + terrain.lone_count() - best.saved;
        Some(Self { clicks, chords: best.chords })
    }
}

/// What was wrong with a move, given the chords of a shortest way from before it.
fn fault(board: &Board, click: &PlayedClick, chords: &[Cell]) -> Fault {
    let grid = board.grid();
    let distance = |other: Cell| grid.distance(click.cell, other);
    let others = || chords.iter().copied().filter(|&other| other != click.cell);
    let nearest = others().min_by_key(|&other| distance(other));
    match click.action {
        Action::Flag | Action::Question | Action::Unflag => Fault::Flag,
        Action::Chord => {
            Fault::WeakChord(nearest.filter(|&other| distance(other) <= MAX_ALTERNATIVE_DISTANCE))
        }
        Action::Reveal if !Terrain::new(board, &click.before).is_target(click.cell) => Fault::Rim,
        Action::Reveal => {
            let touching = others().find(|other| grid.neighbours(click.cell).contains(other));
            Fault::MissedChord(touching.or(nearest).unwrap_or(click.cell))
        }
    }
}
