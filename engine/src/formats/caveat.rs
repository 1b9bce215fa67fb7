//! Why a game cannot be compared with ordinary random games.

use serde::{Deserialize, Serialize};

use crate::rules::Luck;

/// A reason why a game cannot be compared with ordinary random games. In those the player has no
/// help, only the first click's own cell is spared, and any mine kills.
///
/// [`Replay::caveats`](super::Replay::caveats) lists a game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Caveat {
    /// A hint, probabilities or a computer player had a part in it, or it was in a cheating mode.
    Assisted,
    /// The player could have seen the mines before.
    KnownBoard,
    /// It was paused, or resumed from a save.
    Paused,
    /// An aid such as auto-flag was on.
    Aided,
    /// It was played under this luck rule, which is never [`Luck::Random`].
    Luck(Luck),
    /// The first click was promised an opening, as it is by default in Flagstone.
    Opening,
    /// The board was picked for a range of 3BV. Only Flagstone's own format records that.
    ChosenBbbv,
    /// A mine would only have frozen the player for a while. Only Flagstone's own format records
    /// that.
    MinesFreeze,
}
