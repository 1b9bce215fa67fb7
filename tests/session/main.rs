//! The session, with no display: commands go in, and the game, notices and the store come out.

mod analysis;
mod drills;
mod player;
mod random;
mod scripts;
mod speed;
mod teaching;
