//! The terminal front end: [`screen`] is full-screen, and [`plain`] reads and prints lines.
//!
//! Both play a [`session::Session`]. It runs the window's `Game` and `Lane`s on GLib's main
//! context, which needs no display.

mod coach;
mod later;
mod message;
mod picture;
mod plain;
mod screen;
mod session;

use std::io::Write;

use anyhow::Result;
use gtk::glib;

use self::session::Session;
use crate::store::Deal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    FullScreen,
    /// Lines that a person types.
    Plain,
    /// Lines from a pipe or a file.
    Piped,
}

/// Plays the chosen board; with none, an unfinished game or else the default board.
pub fn run(deal: Option<Deal>, mode: Mode, out: &mut impl Write) -> Result<()> {
    // With no D-Bus, dconf warns at every write. No score is lost: the history has it too.
    glib::log_set_handler(Some("dconf"), glib::LogLevels::all(), false, false, |_, _, _| {});
    let context = glib::MainContext::default();
    let _owner = context.acquire()?;
    let mut session = Session::open(deal, mode == Mode::Piped)?;
    match mode {
        Mode::FullScreen => screen::run(&mut session, out),
        Mode::Plain | Mode::Piped => plain::run(&mut session, out),
    }
}
