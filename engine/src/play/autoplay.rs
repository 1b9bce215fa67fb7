//! A computer player at a whole round, under whatever luck rule it has.

use super::{Device, Input, Round};
use crate::generate::NoGuessError;
use crate::rules::{Action, Cell, Position, State};

/// Plays to the end, and tells whether the game was won. `choose` names a covered cell to reveal,
/// or none to give up. A marked start is opened without asking it.
///
/// For random boards, [`Series`](super::Series) is quicker.
///
/// # Errors
/// If no board suits the round's setup.
pub fn autoplay(
    mut round: Round,
    mut choose: impl FnMut(&Position) -> Option<Cell>,
) -> Result<bool, NoGuessError> {
    let mut next = round.marked_start().or_else(|| choose(round.position()));
    while let Some(cell) = next {
        round.submit(0, Input::Act(Device::Computer, Action::Reveal, cell));
        round.run_jobs(0)?;
        if round.state() != State::Playing {
            break;
        }
        next = choose(round.position());
    }
    Ok(round.state() == State::Won)
}
