//! A player's connection to a room. It never makes its caller wait, and it rejoins by itself.

mod link;
mod spelling;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use flagstone_engine::play::Event;
use tokio::sync::watch;

pub use self::spelling::Spelling;
use crate::protocol::{Player, PlayerId, Refusal, Room};
use crate::worker::Worker;
use crate::{Address, Course, Name, RoomCode, wire};

#[derive(Clone, Debug)]
pub struct Invitation {
    /// Ways to the one host, tried in turn.
    pub addresses: Vec<Address>,
    pub code: RoomCode,
    pub name: Name,
    pub(crate) token: Option<String>,
}

impl Invitation {
    pub fn new(addresses: Vec<Address>, code: RoomCode, name: Name) -> Self {
        Self { addresses, code, name, token: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    UnknownHost,
    /// Nothing listens there.
    Refused,
    Unreachable,
    /// What answers does not speak the protocol.
    NotARace,
    /// The connection dropped, and could not be made again.
    Vanished,
    Told(Refusal),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    Connecting,
    Up,
    Rejoining,
    Ended(Failure),
}

/// A race that has started.
#[derive(Clone, Debug)]
pub struct Heat {
    pub id: u32,
    pub course: Course,
    pub began: Instant,
    /// The moves that the player had made before this program joined.
    pub earlier: Vec<Event>,
    /// The milliseconds that are on every clock at the start: those in which a ghost opened up.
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
    pub link: Link,
    pub you: PlayerId,
    pub room: Option<Room>,
    /// When the countdown ends, while there is one.
    pub start: Option<Instant>,
    pub heat: Option<Arc<Heat>>,
    /// The moves of those who are done, once this player is.
    pub replays: BTreeMap<PlayerId, Arc<[Event]>>,
}

impl RaceView {
    pub fn own(&self) -> Option<&Player> {
        self.room.as_ref()?.players.iter().find(|player| player.id == self.you)
    }

    /// Whether there are rivals of whom no more is being heard.
    pub fn is_alone(&self) -> bool {
        let mut rivals = self.room.iter().flat_map(|room| &room.players);
        self.link != Link::Up
            && rivals.any(|it| it.id != self.you && it.standing.status.is_running())
    }
}

enum Order {
    Ready(bool),
    Play(u32, Vec<Event>),
    /// A time to claim, or none to give up.
    End(u32, Option<u32>),
}

/// Dropping it leaves the room.
pub struct RaceClient {
    worker: Worker<Order>,
    view: watch::Receiver<RaceView>,
}

impl RaceClient {
    pub fn join(invitation: Invitation) -> io::Result<Self> {
        let (shown, view) = watch::channel(RaceView::default());
        let worker = Worker::spawn(|orders| link::run(invitation, orders, shown))?;
        Ok(Self { worker, view })
    }

    pub fn view(&self) -> RaceView {
        self.view.borrow().clone()
    }

    pub fn updates(&self) -> Updates {
        Updates(self.view.clone())
    }

    pub fn set_ready(&self, ready: bool) {
        self.worker.order(Order::Ready(ready));
    }

    /// Sends the events that follow those given so far.
    pub fn play(&self, race: u32, events: &[Event]) {
        self.worker.order(Order::Play(race, events.to_vec()));
    }

    pub fn finish(&self, race: u32, ms: u32) {
        self.worker.order(Order::End(race, Some(ms)));
    }

    pub fn give_up(&self, race: u32) {
        self.worker.order(Order::End(race, None));
    }
}

/// A client's changes, for any executor. A slow reader skips to the latest.
pub struct Updates(watch::Receiver<RaceView>);

impl Updates {
    /// Waits for a change. `false` if there will be no more.
    pub async fn changed(&mut self) -> bool {
        self.0.changed().await.is_ok()
    }
}
