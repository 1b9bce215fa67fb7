//! A computer player at a whole round, under whatever luck rule it has.

use super::{Device, Input, Round};
use crate::generate::NoGuessError;
use crate::rules::{Action, Cell, Position, State};

/// Plays to the end, and tells whether the game was won.
pub fn autoplay(
    mut round: Round,
    mut choose: impl FnMut(&Position) -> Option<Cell>,
) -> Result<bool, NoGuessError> {
    let mut next = round.marked_start().or_else(|| choose(round.position()));
    while let Some(cell) = next {
        round.submit(0, Input::Act(Device::Computer, Action::Reveal, cell));
        round.run_jobs(0)?;
        next = (round.state() == State::Playing).then(|| choose(round.position())).flatten();
    }
    Ok(round.state() == State::Won)
}
