//! What to tell a player: hints, the computer's next move, and whether a loss was avoidable.
//! All of it is worked out from a [`Position`](crate::rules::Position).

mod hint;
mod verdict;

pub use hint::{Hint, hint, plan};
pub use verdict::{Guess, POOR_MARGIN};
pub(crate) use verdict::{Verdict, verdict};
