//! What each cell shows, in characters that need no colour to be told apart.

use std::collections::HashMap;

use flagstone_engine::play::Round;
use flagstone_engine::rules::{Cell, Grid, Position, Tile};
use flagstone_engine::solver::Analysis;

use super::coach::Coach;
use crate::text::hints::Mark;
use crate::text::names;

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
    position: &'a Position,
    minus_flags: bool,
    marks: HashMap<Cell, Mark>,
    odds: Option<&'a Analysis>,
}

impl<'a> Picture<'a> {
    pub fn new(round: &'a Round, coach: &'a Coach) -> Self {
        let start = round.marked_start().map(|cell| (cell, Mark::Safe));
        let hinted = coach.page().into_iter().flat_map(|page| page.marks.iter().rev().copied());
        Self {
            position: round.position(),
            minus_flags: round.options().minus_flags,
            marks: start.into_iter().chain(hinted).collect(),
            odds: coach.odds(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.position.grid()
    }

    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(&cell).copied()
    }

    pub fn face(&self, cell: Cell) -> Face {
        match (self.position[cell], self.mark(cell), self.odds) {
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
            (tile, _, Some(odds)) if tile.can_open() => match odds.probabilities[cell] {
                0.0 => Face::Safe,
                1.0 => Face::Mine,
                risk => Face::Risk(names::unproven_percent(risk)),
            },
            (tile, ..) => Face::Tile(tile),
        }
    }
}
