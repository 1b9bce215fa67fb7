//! The messages between a host and its players, and their limits. Each is one line of JSON.

use std::time::Duration;

use flagstone_engine::play::Event;
use flagstone_engine::rules::Setup;
use serde::{Deserialize, Serialize};

use crate::{Course, Name};

/// The protocol's version, which both sides must share.
pub(crate) const VERSION: u32 = 1;
/// How many players a room holds.
pub const MAX_PLAYERS: usize = 16;

/// The longest first line from a player, in bytes.
pub(crate) const MAX_HELLO: usize = 1 << 10;
/// The longest later line from a player, in bytes.
pub(crate) const MAX_TO_HOST: usize = 64 << 10;
/// The longest line from a host, in bytes. It must hold the mines of the largest board.
pub(crate) const MAX_TO_PLAYER: usize = 256 << 10;

/// The most events in one race of one player: over two hours of a moving pointer.
pub(crate) const MAX_EVENTS: usize = 500_000;
/// How many events are sent in one line, at most.
pub(crate) const EVENTS_PER_LINE: usize = 500;

/// The shortest time between two batches of moves, and between two standings.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// Each side sends something at least this often.
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(1);
/// Each side gives up on the other after hearing nothing for this long.
pub(crate) const SILENCE_TIMEOUT: Duration = Duration::from_secs(8);

/// The usual wait between everyone's being ready and the start.
pub const COUNTDOWN: Duration = Duration::from_secs(3);

/// A player's number within a room.
pub type PlayerId = u32;

/// The player who hosts.
pub const HOST: PlayerId = 0;

/// A message from a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum ToHost {
    Hello {
        version: u32,
        room: String,
        name: Name,
        /// The token of an earlier welcome, to have the same place again.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
    Ready {
        ready: bool,
    },
    /// The events that follow those sent so far.
    Moves {
        race: u32,
        events: Vec<Event>,
    },
    Finish {
        race: u32,
        ms: u32,
    },
    GiveUp {
        race: u32,
    },
    Leave,
    Ping,
}

/// A message from a host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum ToPlayer {
    Welcome {
        version: u32,
        player: PlayerId,
        token: String,
    },
    Room(Room),
    Countdown {
        ms: u32,
    },
    /// `elapsed` is above 0 for a player who rejoins. Their own moves come before this.
    Start {
        race: u32,
        course: Course,
        elapsed: u32,
    },
    /// A part of a player's moves.
    Replay {
        race: u32,
        player: PlayerId,
        events: Vec<Event>,
        last: bool,
    },
    /// The last message on a connection.
    Bye {
        reason: Refusal,
    },
    Ping,
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    Version,
    WrongCode,
    TooManyTries,
    Full,
    Started,
    Removed,
    /// The same player has connected again.
    Replaced,
    Closed,
    Malformed,
    TooLong,
    Flooding,
    Silent,
}

/// What every player is told of a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// The board of the next race.
    pub setup: Setup,
    pub phase: Phase,
    /// In the order in which they joined, so the host is first.
    pub players: Vec<Player>,
}

/// How far a room's race has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Lobby,
    Countdown,
    Racing,
    /// Nobody is worth waiting for any more, though a straggler may yet finish.
    Over,
}

/// What everyone is told of one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub ready: bool,
    pub presence: Presence,
    #[serde(flatten)]
    pub standing: Standing,
}

/// Whether a player is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    Here,
    /// The connection has dropped.
    Away,
    /// Gone for good, and listed only for the results.
    Left,
}

/// How a player is doing. It gives no cell away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub status: Status,
    /// How much they have solved of the 3BV that the opening left.
    pub percent: u8,
    /// How many mines they have hit.
    pub mines: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finish: Option<Finish>,
}

/// Where a player is in a race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Not in a race.
    #[default]
    Waiting,
    Racing,
    /// They have hit a mine, and cannot move for a while.
    Frozen,
    Finished,
    /// They gave up, left or, as a ghost, ran out of moves.
    Stopped,
    /// Their moves did not bear out their claim.
    Rejected,
}

impl Status {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Racing | Self::Frozen)
    }

    pub fn is_done(self) -> bool {
        matches!(self, Self::Finished | Self::Stopped | Self::Rejected)
    }
}

/// The result of a player who cleared the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    pub ms: u32,
    pub bbbv: u32,
    /// Whether the claim came so late that the time is the host's.
    pub late: bool,
}

impl Finish {
    pub fn bbbv_per_second(self) -> Option<f64> {
        if self.ms == 0 {
            return None;
        }
        Some(f64::from(self.bbbv) * 1000.0 / f64::from(self.ms))
    }
}

impl Room {
    /// The players from first to last, each with their place if they have finished.
    pub fn ranking(&self) -> Vec<(Option<usize>, &Player)> {
        let time = |player: &Player| player.standing.finish.map(|finish| finish.ms);
        let place =
            |ms| 1 + self.players.iter().filter_map(time).filter(|&other| other < ms).count();
        let mut ranking: Vec<_> =
            self.players.iter().map(|player| (time(player).map(place), player)).collect();
        ranking.sort_by_key(|&(place, Player { standing, .. })| {
            let rejected = standing.status == Status::Rejected;
            (place.unwrap_or(usize::MAX), rejected, std::cmp::Reverse(standing.percent))
        });
        ranking
    }
}
