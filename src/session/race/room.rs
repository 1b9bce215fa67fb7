//! A player's place in a room on the network, which they may also host.

use flagstone_race::protocol::{Phase, Presence};
use flagstone_race::{Host, Link, RaceClient, RaceView};

/// What a room's main button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAction {
    Start,
    /// Without waiting for everyone to be ready.
    StartNow,
    Ready,
    NotReady,
    Rematch,
}

/// The host comes first, so that the room closes before its player leaves.
pub struct Membership {
    pub host: Option<Host>,
    pub client: RaceClient,
}

impl Membership {
    pub fn take(&self, step: RoomAction) {
        match (step, &self.host) {
            (RoomAction::StartNow, Some(host)) => host.start_now(),
            _ => self.client.set_ready(step != RoomAction::NotReady),
        }
    }
}

pub fn next_step(view: &RaceView, hosting: bool) -> Option<RoomAction> {
    let (room, own) = (view.room.as_ref()?, view.own()?);
    let here = room.players.iter().filter(|player| player.presence == Presence::Here).count();
    let busy = view.start.is_some() || own.standing.status.is_running();
    if busy || view.link != Link::Up || (hosting && here < 2) {
        return None;
    }
    Some(match (hosting, own.ready, room.phase == Phase::Lobby) {
        (true, true, _) => RoomAction::StartNow,
        (true, false, true) => RoomAction::Start,
        (false, true, _) => RoomAction::NotReady,
        (false, false, true) => RoomAction::Ready,
        (_, false, false) => RoomAction::Rematch,
    })
}
