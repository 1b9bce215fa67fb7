//! The counters by name, and what kind of number each is.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A figure that speed players watch. It is displayed, parsed and stored as its name in snake case.
///
/// ```
/// use flagstone_engine::counters::Counter;
///
/// assert_eq!("bbbv_per_second".parse(), Ok(Counter::BbbvPerSecond));
/// assert_eq!(Counter::Ioe.to_string(), "ioe");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Counter {
    /// The time since the first reveal.
    Seconds,
    /// The time that the whole board would take at the pace so far.
    EstimatedSeconds,
    /// The part of the board's 3BV that is open.
    BbbvSolved,
    /// Solved 3BV a second.
    BbbvPerSecond,
    /// All clicks, those that changed nothing included.
    Clicks,
    /// Clicks a second.
    ClicksPerSecond,
    /// Left clicks.
    Left,
    /// Right clicks.
    Right,
    /// Chords.
    Double,
    /// The clicks that opened a cell, or put the first flag on a mine.
    EffectiveClicks,
    /// The index of efficiency: solved 3BV a click.
    Ioe,
    /// The share of the clicks that were effective.
    Correctness,
    /// Solved 3BV for each effective click.
    Throughput,
    /// The index of speed of a won game: the logarithm of its 3BV over that of its time.
    Ios,
    /// The square of the time, over the solved 3BV.
    Rqp,
    /// The time to the power of 1.7, over the solved 3BV.
    Qg,
    /// A speed that can be compared between the three classic boards, and that only they have.
    Stnb,
    /// How far the pointer has moved, in pixels of cells that are 16 wide.
    Path,
    /// The luck so far: minus the decimal logarithm of the chance of surviving the moves made.
    Pluck,
    /// The board's connected groups of zeros.
    Openings,
    /// The board's groups of touching numbers that border no opening.
    Islands,
    /// The clicks of a greedy way to clear the board with flags and chords.
    Zini,
    /// The fewest clicks that clear the board.
    FewestClicks,
}

impl Counter {
    /// Every counter but the fewest clicks, which can take seconds.
    pub(crate) fn quick() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&counter| counter != Self::FewestClicks)
    }

    /// Whether it tells the player something that the board does not show. Solved 3BV does: it
    /// says whether a number touches a covered zero.
    pub fn leaks(self) -> bool {
        !matches!(
            self,
            Self::Seconds
                | Self::Clicks
                | Self::ClicksPerSecond
                | Self::Left
                | Self::Right
                | Self::Double
                | Self::Path
        )
    }

    /// Whether it is the same for every game on a board.
    pub fn is_of_the_board(self) -> bool {
        matches!(self, Self::Openings | Self::Islands | Self::Zini | Self::FewestClicks)
    }

    /// Whether its value is always a whole number.
    pub fn is_whole(self) -> bool {
        let counts_clicks = matches!(
            self,
            Self::Clicks | Self::Left | Self::Right | Self::Double | Self::EffectiveClicks
        );
        counts_clicks || self == Self::BbbvSolved || self.is_of_the_board()
    }
}
