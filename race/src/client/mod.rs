//! A player's connection to a room. It never makes its caller wait, and it rejoins by itself.

mod flags;
mod link;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use flagstone_engine::play::Event;
use tokio::sync::watch;

pub use self::flags::FlagExpander;
use crate::protocol::{Player, PlayerId, Refusal, Room};
use crate::worker::NetworkThread;
use crate::{Address, Course, Name, RoomCode, wire};

/// All that it takes to join a room.
#[derive(Clone, Debug)]
pub struct Invitation {
    /// The host's addresses, which are tried in turn.
    pub addresses: Vec<Address>,
    pub code: RoomCode,
    /// The name to play under.
    pub name: Name,
    /// The secret that leads back to the player's place in the room, once they have one.
    pub(crate) token: Option<String>,
}

impl Invitation {
    pub fn new(addresses: Vec<Address>, code: RoomCode, name: Name) -> Self {
        Self { addresses, code, name, token: None }
    }
}

/// Why a player is not in a room, or is in it no longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    /// No address could be found for the host's name.
    UnknownHost,
    /// Nothing listens there.
    Refused,
    /// The connection timed out, or the network has no way there.
    Unreachable,
    /// What answers does not speak the protocol.
    NotARace,
    /// The connection dropped, and could not be made again.
    Vanished,
    /// The host ended the connection, for this reason.
    Told(Refusal),
}

/// The state of a player's connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LinkState {
    #[default]
    Connecting,
    Up,
    Rejoining,
    Ended(LinkError),
}

/// A race that has started.
#[derive(Clone, Debug)]
pub struct Heat {
    /// The number by which messages name this race.
    pub id: u32,
    pub course: Course,
    pub began: Instant,
    /// The moves that the player had made before this program joined.
    pub earlier: Vec<Event>,
    /// The milliseconds that are on every clock at the start. Against a ghost, this is the time
    /// that its game took to open up.
    pub head_start: u32,
}

impl Heat {
    /// Milliseconds since the start.
    pub fn elapsed(&self) -> u32 {
        wire::millis(self.began.elapsed())
    }
}

/// All that a player knows of a room.
#[derive(Clone, Debug, Default)]
pub struct RaceView {
    pub link: LinkState,
    /// The player's own id.
    pub you: PlayerId,
    /// The room as the host last described it.
    pub room: Option<Room>,
    /// When the countdown ends, while there is one.
    pub start: Option<Instant>,
    /// The latest race that has started.
    pub heat: Option<Arc<Heat>>,
    /// The moves of those who are done, once this player is.
    pub replays: BTreeMap<PlayerId, Arc<[Event]>>,
}

impl RaceView {
    /// The player's own entry in the room.
    pub fn own(&self) -> Option<&Player> {
        self.room.as_ref()?.players.iter().find(|player| player.id == self.you)
    }

    /// Whether the connection is down while rivals were still racing.
    pub fn is_alone(&self) -> bool {
        let Some(room) = &self.room else { return false };
        let mut rivals = room.players.iter().filter(|player| player.id != self.you);
        self.link != LinkState::Up && rivals.any(|rival| rival.standing.status.is_running())
    }
}

/// What a [`RaceClient`] asks of its thread.
enum ClientCommand {
    SetReady(bool),
    Play { race: u32, events: Vec<Event> },
    Finish { race: u32, ms: u32 },
    GiveUp { race: u32 },
}

/// A player in a room. Dropping it leaves the room.
pub struct RaceClient {
    worker: NetworkThread<ClientCommand>,
    view: watch::Receiver<RaceView>,
}

impl RaceClient {
    /// Starts to connect. The view's `link` tells how that goes.
    pub fn join(invitation: Invitation) -> io::Result<Self> {
        let (sender, view) = watch::channel(RaceView::default());
        let worker = NetworkThread::spawn(|commands| link::run(invitation, commands, sender))?;
        Ok(Self { worker, view })
    }

    pub fn view(&self) -> RaceView {
        self.view.borrow().clone()
    }

    pub fn updates(&self) -> Updates {
        Updates(self.view.clone())
    }

    pub fn set_ready(&self, ready: bool) {
        self.worker.send(ClientCommand::SetReady(ready));
    }

    /// Sends the events that follow those given so far.
    pub fn play(&self, race: u32, events: &[Event]) {
        self.worker.send(ClientCommand::Play { race, events: events.to_vec() });
    }

    /// Claims a time, which the host checks against the moves.
    pub fn finish(&self, race: u32, ms: u32) {
        self.worker.send(ClientCommand::Finish { race, ms });
    }

    pub fn give_up(&self, race: u32) {
        self.worker.send(ClientCommand::GiveUp { race });
    }
}

/// A client's changes, for any executor. A slow reader skips to the latest.
pub struct Updates(watch::Receiver<RaceView>);

impl Updates {
    /// Waits for a change. Returns `false` if there will be no more.
    pub async fn changed(&mut self) -> bool {
        self.0.changed().await.is_ok()
    }
}
