//! A player's place in a room on the network, which they may also host.

use flagstone_race::protocol::{Phase, Presence};
use flagstone_race::{Client, Host, Link, View};

/// What a room's main button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start,
    /// Without waiting for everyone to be ready.
    StartNow,
    Ready,
    NotReady,
    Rematch,
}

/// The host comes first, so that the room closes before its player leaves.
pub struct Seat {
    pub host: Option<Host>,
    pub client: Client,
}

impl Seat {
    pub fn take(&self, step: Step) {
        match (step, &self.host) {
            (Step::StartNow, Some(host)) => host.start_now(),
            _ => self.client.set_ready(step != Step::NotReady),
        }
    }
}

pub fn next_step(view: &View, hosting: bool) -> Option<Step> {
    let (room, own) = (view.room.as_ref()?, view.own()?);
    let here = room.players.iter().filter(|player| player.presence == Presence::Here).count();
    let busy = view.start.is_some() || own.standing.status.is_running();
    if busy || view.link != Link::Up || (hosting && here < 2) {
        return None;
    }
    Some(match (hosting, own.ready, room.phase == Phase::Lobby) {
        (true, true, _) => Step::StartNow,
        (true, false, true) => Step::Start,
        (false, true, _) => Step::NotReady,
        (false, false, true) => Step::Ready,
        (_, false, false) => Step::Rematch,
    })
}
