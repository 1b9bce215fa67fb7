//! The solver and the players, against known answers and brute force.

mod analysis;
mod board;
mod grades;
mod players;
mod positions;
mod redraw;
mod review;
#[allow(dead_code)]
#[path = "../engine/support.rs"]
mod support;
