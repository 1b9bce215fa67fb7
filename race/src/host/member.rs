//! A player in a room. They stay a member when their connection drops, so that they can come back.

use std::time::{Duration, Instant};

use super::connections::Peer;
use super::run::RefereedRun;
use crate::Name;
use crate::protocol::{Player, PlayerId, Presence, Refusal, ToPlayer};
use crate::wire::{EncodedMessage, encode};

/// How long a player whose connection has dropped is waited for.
const REJOIN_GRACE: Duration = Duration::from_secs(15);

pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    /// The secret with which they can take their place again.
    pub token: String,
    pub ready: bool,
    /// Their connection, while they have one.
    pub peer: Option<Peer>,
    /// When they were last known to be connected.
    pub last_seen: Instant,
    /// Why they cannot come back, if they cannot.
    pub left: Option<Refusal>,
    /// Their part in the current race, if they are in it.
    pub run: Option<RefereedRun>,
}

impl Member {
    pub fn new(id: PlayerId, name: Name, now: Instant) -> Self {
        let token = format!("{:032x}", rand::random::<u128>());
        Self { id, name, token, ready: false, peer: None, last_seen: now, left: None, run: None }
    }

    pub fn presence(&self) -> Presence {
        match (self.left, &self.peer) {
            (Some(_), _) => Presence::Left,
            (None, Some(_)) => Presence::Here,
            (None, None) => Presence::Away,
        }
    }

    pub fn is_here(&self) -> bool {
        self.peer.is_some()
    }

    /// Whether they are gone, and no longer waited for.
    pub fn is_overdue(&self, now: Instant) -> bool {
        !self.is_here() && (self.left.is_some() || now - self.last_seen > REJOIN_GRACE)
    }

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_done())
    }

    /// Sends a line without waiting. A reader who has fallen too far behind is cut off, and can
    /// rejoin.
    pub fn send(&mut self, line: &EncodedMessage) {
        if let Some(peer) = &self.peer
            && peer.lines.try_send(line.clone()).is_err()
        {
            self.peer = None;
        }
    }

    /// Ends their connection, and tells them why. They can rejoin.
    pub fn hang_up(&mut self, reason: Refusal) {
        self.send(&encode(&ToPlayer::Bye { reason }));
        self.peer = None;
    }

    /// Ends their connection and their race, for good.
    pub fn dismiss(&mut self, reason: Refusal) {
        self.hang_up(reason);
        self.left = Some(reason);
        self.ready = false;
        if let Some(run) = &mut self.run {
            run.stop();
        }
    }

    /// What the room is told of them.
    pub fn player(&self, elapsed: u32) -> Player {
        Player {
            id: self.id,
            name: self.name.clone(),
            ready: self.ready,
            presence: self.presence(),
            standing: self.run.as_ref().map(|run| run.standing(elapsed)).unwrap_or_default(),
        }
    }
}
