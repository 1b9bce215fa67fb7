//! Races: over a network, and against ghosts. `docs/races.md` has the rules and the protocol.
//!
//! A [`Host`] serves a room, and every player, the one who hosts included, is in it through a
//! [`RaceClient`]. Each runs on a thread of its own. Players send their moves; the host plays them
//! again in a [`Runner`], and tells everyone the standings. A [`Ghost`] is a runner whose moves
//! are known beforehand.

mod address;
mod client;
mod code;
mod course;
mod discovery;
mod ghost;
mod host;
mod name;
mod pace;
pub mod protocol;
mod runner;
mod wire;
mod worker;

pub use address::Address;
pub use client::{
    FlagExpander, Heat, Invitation, LinkError, LinkState, RaceClient, RaceView, Updates,
};
pub use code::RoomCode;
pub use course::{Course, CourseError, ORIGIN};
pub use discovery::{FoundRoom, RoomBrowser};
pub use ghost::Ghost;
pub use host::{Host, HostOptions};
pub use name::Name;
pub use pace::{MAX_COMPUTER_CELLS, Pace};
pub use runner::Runner;
