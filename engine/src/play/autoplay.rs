//! A computer player at a whole round, under whatever luck rule it has.

use super::{Device, Input, Round};
use crate::generate::{NoGuessError, Spare};
use crate::random::Rng;
use crate::rules::{Action, State};
use crate::solver::{Player, first_move};

/// Plays to the end, and tells whether the game was won.
pub fn autoplay(mut round: Round, player: Player, rng: &mut Rng) -> Result<bool, NoGuessError> {
    let setup = round.setup();
    let mut next = round
        .marked_start()
        .or_else(|| Some(first_move(setup.grid(), setup.mines(), Spare::Opening)));
    while let Some(cell) = next {
        round.submit(0, Input::Act(Device::Computer, Action::Reveal, cell));
        round.settle(0)?;
        next = (round.state() == State::Playing)
            .then(|| player.choose(round.position(), rng))
            .flatten();
    }
    Ok(round.state() == State::Won)
}
