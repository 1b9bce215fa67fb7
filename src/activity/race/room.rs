//! A player's place in a room on the network, which they may also host.

use flagstone_race::protocol::{Phase, Presence};
use flagstone_race::{Host, LinkState, RaceClient, RaceView};

/// What a room's main button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAction {
    Start,
    /// Starts without waiting for everyone to be ready.
    StartNow,
    Ready,
    NotReady,
    Rematch,
}

/// The host's field comes first, so that on a drop the room closes before its player leaves.
pub struct Membership {
    pub host: Option<Host>,
    pub client: RaceClient,
}

impl Membership {
    pub fn act(&self, action: RoomAction) {
        match (action, &self.host) {
            (RoomAction::StartNow, Some(host)) => host.start_now(),
            _ => self.client.set_ready(action != RoomAction::NotReady),
        }
    }
}

/// What the main button does just now, if anything.
pub fn next_action(view: &RaceView, is_hosting: bool) -> Option<RoomAction> {
    let room = view.room.as_ref()?;
    let own = view.own()?;
    let present = room.players.iter().filter(|player| player.presence == Presence::Here).count();
    let is_running = view.start.is_some() || own.standing.status.is_running();
    if is_running || view.link != LinkState::Up || (is_hosting && present < 2) {
        return None;
    }
    let is_lobby = room.phase == Phase::Lobby;
    Some(match (own.ready, is_hosting) {
        (true, true) => RoomAction::StartNow,
        (true, false) => RoomAction::NotReady,
        (false, true) if is_lobby => RoomAction::Start,
        (false, false) if is_lobby => RoomAction::Ready,
        (false, _) => RoomAction::Rematch,
    })
}
