//! A finished game, graded move by move.
//!
//! A move that opens cells is graded from what the player could see. Only flags get hindsight.

mod evidence;
mod grader;
mod sight;

pub use evidence::Evidence;
pub use grader::{loss, review};

use std::cmp::Reverse;

use crate::verdict::Guess;
use flagstone_engine::proof::Pattern;
use flagstone_engine::rules::{Action, Cell, Position};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// In the order of play.
    pub moves: Vec<Judged>,
    /// False if the work budget ran out. Later moves that needed more than a glance are then
    /// missing, except the fatal one.
    pub complete: bool,
    /// For a loss, the position of [`Round::scene`](flagstone_engine::play::Round::scene).
    pub scene: Option<Position>,
    /// The place in `moves` of the wrong flag that misled a fatal chord.
    misled_by: Option<usize>,
}

/// One action on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judged {
    /// Its place in the record's events.
    pub event: usize,
    /// What the counter of moves showed after it. A wasted click does not add to that.
    pub number: u32,
    /// The record's clock.
    pub time: u32,
    /// Milliseconds since the previous action; 0 until the game's clock has started.
    pub thought: u32,
    pub action: Action,
    /// The cell acted on: for a chord, the number.
    pub cell: Cell,
    /// The cell that it is graded by. Only for a chord is that another.
    pub target: Cell,
    /// What proved the target; for a needless guess, the safe move; for a forced one, its 50/50.
    pub pattern: Option<Pattern>,
    /// A chord has the grade of the riskiest cell that it opened or, if it lost, that it hit.
    pub grade: Grade,
    /// Whether it lost the game.
    pub fatal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    /// The first reveal.
    Opening,
    /// It opened only cells that were provably safe.
    Proven,
    /// No cell was known to be safe, or none could ever have spared this guess. Its risk is 0
    /// where the luck rule made it safe.
    ForcedGuess(Guess),
    /// A guess while a cell was provably safe. `safe` is the easiest such cell near it.
    NeedlessGuess { risk: f64, safe: Cell },
    /// It opened a proven mine.
    Blunder,
    /// A flag on a safe cell.
    WrongFlag,
    /// Any other change of a flag or a question mark.
    Mark,
    /// It changed nothing.
    Wasted,
}

/// What lost a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// A proven mine, or a chord on a wrong flag when no guess was called for.
    Mistake,
    NeedlessGuess,
    /// A forced guess that was clearly riskier than the best.
    PoorGuess,
    BadLuck,
}

impl Judged {
    /// `None` unless it lost the game.
    pub fn cause(&self) -> Option<Cause> {
        self.fatal.then_some(match self.grade {
            Grade::ForcedGuess(Guess { poor: true, .. }) => Cause::PoorGuess,
            Grade::ForcedGuess(_) => Cause::BadLuck,
            Grade::NeedlessGuess { .. } if self.action == Action::Reveal => Cause::NeedlessGuess,
            _ => Cause::Mistake,
        })
    }
}

impl Review {
    /// How many moves were guesses, forced or needless.
    pub fn guesses(&self) -> usize {
        let is_guess = |judged: &&Judged| {
            matches!(judged.grade, Grade::ForcedGuess(_) | Grade::NeedlessGuess { .. })
        };
        self.moves.iter().filter(is_guess).count()
    }

    /// `None` unless the game was lost.
    pub fn cause(&self) -> Option<Cause> {
        self.moves.last()?.cause()
    }

    /// The place in `moves` of what lost the game: the fatal move, or the flag that misled it.
    pub fn culprit(&self) -> Option<usize> {
        self.misled_by.or(self.fatal())
    }

    /// The places in `moves` of up to `count` longest thoughts, longest first.
    pub fn hesitations(&self, count: usize) -> Vec<usize> {
        let thought = |at: usize| self.moves[at].thought;
        let mut places: Vec<usize> = (0..self.moves.len()).filter(|&at| thought(at) > 0).collect();
        places.sort_by_key(|&at| Reverse(thought(at)));
        places.truncate(count);
        places
    }

    fn fatal(&self) -> Option<usize> {
        self.moves.last()?.fatal.then(|| self.moves.len() - 1)
    }
}
