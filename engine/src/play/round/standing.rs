//! What a game counts as: ranked or practice, and with which marks.

use super::Round;
use crate::play::Stakes;

/// What a score is marked with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    /// The game was paused, or resumed from a save.
    pub paused: bool,
    /// An aid such as auto-flag was on.
    pub aided: bool,
    /// The player placed no flag.
    pub no_flags: bool,
    /// The first click spared no neighbour, so it may have been a number.
    pub classic: bool,
}

impl Round {
    /// What its score is marked with so far.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// Whether a hint, probabilities or a computer player had a part in it.
    pub fn is_assisted(&self) -> bool {
        self.assisted || self.record.assisted
    }

    /// Whether the game had help, or a board that could have been seen.
    pub fn is_practice(&self) -> bool {
        self.assisted || !matches!(self.record.origin.stakes(), Stakes::Ranked | Stakes::Unranked)
    }

    /// Whether a computer player has made most of the moves.
    pub fn is_played_by_computer(&self) -> bool {
        2 * self.computer_moves > self.moves && !self.is_set_up_by_computer()
    }

    /// The moves to show to the player, which leave out those that only set a position up.
    pub fn moves_played(&self) -> u32 {
        if self.is_set_up_by_computer() { self.moves - self.computer_moves } else { self.moves }
    }

    fn is_set_up_by_computer(&self) -> bool {
        self.record.origin.stakes() == Stakes::Prepared
    }

    /// Whether its player may be shown what only the mines tell, such as the 3BV that is solved.
    pub fn has_no_secrets(&self) -> bool {
        self.state().is_over() || (self.is_practice() && !self.is_competitive())
    }

    /// Whether a win may enter the high scores.
    pub fn may_rank(&self) -> bool {
        !self.assisted && self.record.origin.stakes() == Stakes::Ranked
    }
}
