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
    silence_dconf();
    let context = glib::MainContext::default();
    let _owner = context.acquire()?;
    let mut session = Session::open(deal, mode == Mode::Piped)?;
    match mode {
        Mode::FullScreen => screen::run(&mut session, out),
        Mode::Plain | Mode::Piped => plain::run(&mut session, out),
    }
}

/// With no D-Bus, dconf warns at every write. No score is lost: the history has it too.
fn silence_dconf() {
    glib::log_set_writer_func(|level, fields| {
        let is_dconf = |field: &glib::LogField| {
            field.key() == "GLIB_DOMAIN" && field.value_str() == Some("dconf")
        };
        match fields.iter().any(is_dconf) {
            true => glib::LogWriterOutput::Handled,
            false => glib::log_writer_default(level, fields),
        }
    });
}
