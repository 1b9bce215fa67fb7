//! What each cell shows, in characters that need no colour to be told apart.

use std::collections::HashMap;

use std::cell::Ref;
use std::sync::Arc;

use flagstone_engine::rules::{Cell, Grid, Position, Tile};

use crate::session::{Odds, Session};
use crate::text::hints::Mark;
use crate::text::status;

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
}

impl Face {
    pub fn text(self) -> String {
        let symbol = match self {
            Self::Number(number) => return number.to_string(),
            Self::Risk(percent) => return format!("{percent}%"),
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
    marks: HashMap<Cell, Mark>,
    odds: Option<Arc<Odds>>,
}

impl<'a> Picture<'a> {
    pub fn new(session: &'a Session) -> Self {
        let status = session.game().status();
        let start = status.start.map(|cell| (cell, Mark::Safe));
        let hinted =
            status::page(session).into_iter().flat_map(|page| page.marks.into_iter().rev());
        Self {
            position: session.game().position(),
            minus_flags: status.minus_flags,
            marks: start.into_iter().chain(hinted).collect(),
            odds: session.overlay().odds(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.position.grid()
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(&cell).copied()
    }

    pub fn face(&self, cell: Cell) -> Face {
        match (self.position[cell], self.mark(cell), &self.odds) {
            // A hint's words name its numbers in full.
            (Tile::Open(number @ 1..), Some(Mark::Clue), _) => Face::Number(number.into()),
            (Tile::Open(number @ 1..), ..) => {
                let flags = if self.minus_flags { self.position.flags_around(cell) } else { 0 };
                Face::Number(i16::from(number) - i16::from(flags))
            }
            (_, Some(Mark::Wrong), _) => Face::Tile(Tile::WrongFlag),
            (_, Some(Mark::Safe), _) => Face::Safe,
            (_, Some(Mark::Mine | Mark::Known), _) => Face::Mine,
            (_, Some(Mark::Guess), _) => Face::Guess,
            (tile, _, Some(odds)) if tile.can_open() => match odds.exact_percent(cell) {
                0 => Face::Safe,
                100 => Face::Mine,
                risk => Face::Risk(risk),
            },
            (tile, ..) => Face::Tile(tile),
        }
    }
}
