//! The desktop front end.
//!
//! [`Game`](crate::live::game::Game) wraps the engine's round. The window's header, [`strip::Strip`],
//! [`board::Board`] and [`footer::Footer`] all follow its properties, and commands are actions.

mod application;
mod art;
mod ask;
mod board;
mod calendar;
mod closed;
mod code;
mod custom;
mod footer;
mod preferences;
mod race;
mod renderer;
mod replay;
mod scores;
mod shortcuts;
mod statistics;
mod strip;
mod toast;
mod tutorial;
mod weak;
mod widgets;
mod window;

pub use application::{Start, run};
use toast::toast;
