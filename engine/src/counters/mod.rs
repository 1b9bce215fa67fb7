//! A game's figures, and the counters that speed players watch. `docs/speed.md` defines them.

mod appraisal;
mod counter;
mod figures;
mod pace;
mod tally;
mod value;

pub use self::appraisal::Appraisal;
pub use self::counter::Counter;
pub use self::figures::{Figures, Progress};
pub use self::pace::PaceCurve;
pub use self::tally::{Counts, Tally};
