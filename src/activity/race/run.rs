//! The player's own run in one heat.

use std::sync::Arc;

use flagstone_engine::play::{GameId, Round};
use flagstone_race::protocol::{Standing, Status};
use flagstone_race::{FlagExpander, Heat, RaceClient, Runner};

use crate::session::clock;

pub struct OwnRun {
    heat: Arc<Heat>,
    /// The round on the table that it follows.
    game: GameId,
    runner: Runner,
    /// In a room, this puts the moves into the terms of the protocol.
    spelling: Option<FlagExpander>,
    has_claimed_finish: bool,
    has_given_up: bool,
}

impl OwnRun {
    /// Begins a heat, or rejoins it. Returns the round for the table too.
    pub fn begin(heat: Arc<Heat>, is_in_room: bool) -> (Self, Round) {
        let mut round = heat.course.round(&heat.earlier).unwrap_or_else(|| heat.course.opened());
        round.run_from(clock::now() - i64::from(heat.head_start) - i64::from(heat.elapsed()));
        // In a room the earlier moves are the player's own. Against a ghost they were given to both.
        let (runner, spelling) = if is_in_room {
            (Runner::new(heat.course.opened()), Some(FlagExpander::new(round.clone())))
        } else {
            (Runner::new(round.clone()), None)
        };
        let game = round.record().id;
        let mut run =
            Self { heat, game, runner, spelling, has_claimed_finish: false, has_given_up: false };
        run.follow(&round, None);
        (run, round)
    }

    pub fn heat(&self) -> &Heat {
        &self.heat
    }

    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    pub fn standing(&self) -> Standing {
        let standing = self.runner.standing(self.heat.elapsed());
        if self.has_given_up { Standing { status: Status::Stopped, ..standing } } else { standing }
    }

    /// In a room it is the host that marks a player as stopped.
    pub fn give_up(&mut self, client: Option<&RaceClient>) {
        match client {
            Some(client) => client.give_up(self.heat.id),
            None => self.has_given_up = true,
        }
    }

    /// Plays the round's new moves. In a room it passes them on, and claims a finish.
    pub fn follow(&mut self, round: &Round, client: Option<&RaceClient>) {
        if round.record().id != self.game {
            return;
        }
        let new_events = &round.record().events[self.runner.round().record().events.len()..];
        for &event in new_events {
            self.runner.play(event);
        }
        let (Some(client), Some(spelling)) = (client, &mut self.spelling) else { return };
        let moves: Vec<_> = new_events.iter().flat_map(|&event| spelling.expand(event)).collect();
        client.play(self.heat.id, &moves);
        if round.state().is_over() && !self.has_claimed_finish {
            self.has_claimed_finish = true;
            client.finish(self.heat.id, round.duration());
        }
    }
}
