//! What each cell shows, in characters that need no colour to be told apart.

use std::collections::HashMap;

use std::cell::Ref;
use std::sync::Arc;

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use crate::present::page::{Letter, Mark};
use crate::present::status;
use crate::session::{Odds, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Any tile but a number from 1 up.
    Tile(Tile),
    /// A number, less its flagged neighbours if the player prefers.
    Number(i16),
    /// Covered cells that help has told about.
    Safe,
    Mine,
    Guess,
    Risk(u8),
    /// In a proof's group, and perhaps in another.
    Grouped(Letter, Option<Letter>),
}

impl Face {
    pub fn text(self) -> String {
        let symbol = match self {
            Self::Number(number) => return number.to_string(),
            Self::Risk(percent) => return format!("{percent}%"),
            Self::Grouped(first, second) => {
                return [Some(first), second]
                    .iter()
                    .flatten()
                    .map(|it| it.to_string().to_lowercase())
                    .collect();
            }
            Self::Tile(Tile::Covered) => '#',
            Self::Tile(Tile::Flag) => 'F',
            Self::Tile(Tile::Question) => '?',
            Self::Tile(Tile::Open(_)) => '.',
            Self::Tile(Tile::Mine) => '*',
            Self::Tile(Tile::Exploded) => '@',
            Self::Tile(Tile::WrongFlag) => 'X',
            Self::Safe => '✓',
            Self::Mine => '!',
            Self::Guess => '%',
        };
        symbol.to_string()
    }
}

/// A position with the help that is on show. It has no way to the hidden mines.
pub struct Picture<'a> {
    position: Ref<'a, Position>,
    minus_flags: bool,
    /// Each cell's, in the order of drawing.
    marks: HashMap<Cell, Vec<Mark>>,
    dims: bool,
    odds: Option<Arc<Odds>>,
}

impl<'a> Picture<'a> {
    pub fn new(session: &'a Session) -> Self {
        let status = session.game().status();
        let start = status.start.map(|cell| (cell, Mark::Safe));
        let (mut page, mut marks) =
            (status::page(session).unwrap_or_default(), HashMap::<_, Vec<_>>::new());
        page.marks.sort_by_key(|&(_, mark)| mark);
        for (cell, mark) in start.into_iter().chain(page.marks) {
            marks.entry(cell).or_default().push(mark);
        }
        Self {
            position: session.game().position(),
            // A proof's words name its numbers in full.
            minus_flags: status.minus_flags && marks.is_empty(),
            marks,
            dims: page.dims,
            odds: session.overlay().odds(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.position.grid()
    }

    /// The number or group that a cell belongs to, and the mark that says so.
    pub fn owner(&self, cell: Cell) -> Option<(Mark, Letter)> {
        self.marks.get(&cell)?.iter().rev().find_map(|&mark| match mark {
            Mark::Number(letter) => Some((mark, letter.unwrap_or(Letter(0)))),
            Mark::Beside(letter) | Mark::Grouped(letter, _) => Some((mark, letter)),
            _ => None,
        })
    }

    /// Whether a lesson shades it, as a cell that a number counts.
    pub fn is_around(&self, cell: Cell) -> bool {
        self.marks.get(&cell).is_some_and(|marks| marks.contains(&Mark::Around))
    }

    pub fn is_dimmed(&self, cell: Cell) -> bool {
        self.dims && self.marks.get(&cell).is_none_or(|marks| marks == &[Mark::Counted])
    }

    pub fn face(&self, cell: Cell) -> Face {
        let is_face = |mark: &Mark| (Mark::Counted..=Mark::Fatal).contains(mark);
        let mark = self.marks.get(&cell).and_then(|marks| marks.iter().copied().rfind(is_face));
        match (self.position[cell], mark, &self.odds) {
            (Tile::Open(number @ 1..), ..) => {
                let flags = if self.minus_flags { self.position.flags_around(cell) } else { 0 };
                Face::Number(i16::from(number) - i16::from(flags))
            }
            (_, Some(Mark::Wrong), _) => Face::Tile(Tile::WrongFlag),
            (_, Some(Mark::Fatal), _) => Face::Tile(Tile::Exploded),
            (_, Some(Mark::Grouped(first, second)), _) => Face::Grouped(first, second),
            (_, Some(Mark::Safe | Mark::Cleared), _) => Face::Safe,
            (_, Some(Mark::Mine | Mark::Known | Mark::Counted), _) => Face::Mine,
            (_, Some(Mark::Guess), _) => Face::Guess,
            (_, Some(Mark::Risk(percent)), _) => Face::Risk(percent),
            (tile, _, Some(odds)) if tile.can_open() => match odds.exact_percent(cell) {
                0 => Face::Safe,
                100 => Face::Mine,
                risk => Face::Risk(risk),
            },
            (tile, ..) => Face::Tile(tile),
        }
    }
}
