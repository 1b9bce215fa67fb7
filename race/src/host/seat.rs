//! A player's place in a room. It outlasts their connection, so that they can come back to it.

use std::time::{Duration, Instant};

use super::connections::Peer;
use super::entry::Entry;
use crate::Name;
use crate::protocol::{Player, PlayerId, Presence, Refusal, ToPlayer};
use crate::wire::{Line, encode};

/// How long a player whose connection has dropped is waited for.
const GRACE: Duration = Duration::from_secs(15);

pub struct Seat {
    pub id: PlayerId,
    pub name: Name,
    pub token: String,
    pub ready: bool,
    pub peer: Option<Peer>,
    /// When they were last known to be connected.
    pub seen: Instant,
    /// Why they cannot come back, if they cannot.
    pub left: Option<Refusal>,
    pub entry: Option<Entry>,
}

impl Seat {
    pub fn new(id: PlayerId, name: Name, ready: bool, now: Instant) -> Self {
        let token = format!("{:032x}", rand::random::<u128>());
        Self { id, name, token, ready, peer: None, seen: now, left: None, entry: None }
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

    pub fn is_overdue(&self, now: Instant) -> bool {
        !self.is_here() && (self.left.is_some() || now - self.seen > GRACE)
    }

    pub fn is_running(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| !entry.is_done())
    }

    /// It never waits. A reader who has fallen too far behind is cut off, and can rejoin.
    pub fn send(&mut self, line: &Line) {
        self.peer.take_if(|peer| peer.lines.try_send(line.clone()).is_err());
    }

    pub fn hang_up(&mut self, reason: Refusal) {
        self.send(&encode(&ToPlayer::Bye { reason }));
        self.peer = None;
    }

    pub fn vacate(&mut self, reason: Refusal) {
        self.hang_up(reason);
        (self.left, self.ready) = (Some(reason), false);
        self.entry.iter_mut().for_each(Entry::stop);
    }

    pub fn player(&self, elapsed: u32) -> Player {
        Player {
            id: self.id,
            name: self.name.clone(),
            ready: self.ready,
            presence: self.presence(),
            standing: self.entry.as_ref().map(|entry| entry.standing(elapsed)).unwrap_or_default(),
        }
    }
}
