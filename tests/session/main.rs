//! The session, with no display: commands go in, and the game, notices and the store come out.

mod analysis;
mod drills;
mod lessons;
mod player;
mod random;
mod replay;
mod results;
mod rooms;
mod scripts;
mod speed;
mod teaching;
