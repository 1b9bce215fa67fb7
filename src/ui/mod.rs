//! The desktop front end.
//!
//! It draws a [`Session`](crate::session::Session) and sends it commands. `docs/architecture.md` has
//! the tree of widgets.

mod analysis;
mod announce;
mod answer;
mod application;
mod art;
mod ask;
mod board;
mod calendar;
mod check;
mod chooser;
mod code;
mod compositor;
mod counters;
mod custom;
mod double_click;
mod exercise;
mod footer;
mod help;
mod home;
mod import;
mod keys;
mod memory;
mod narrow;
mod navigation;
mod paste;
mod path;
mod preferences;
mod race;
mod renderer;
mod replay;
mod save;
mod shortcuts;
mod sound;
mod spoken;
mod star_row;
mod statistics;
mod strip;
mod view;
mod widgets;
mod window;

pub use application::{Launch, run};
pub use paste::read_file;
