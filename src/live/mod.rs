//! A game or a race in progress on GLib's main loop. It needs no display, so the window and the
//! terminal both use it.

pub mod clock;
pub mod cursor;
pub mod game;
pub mod lane;
pub mod race;
