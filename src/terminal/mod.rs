//! The terminal front end: [`screen`] is full-screen, and [`plain`] reads and prints lines.
//!
//! Both play a [`session::Session`]. It runs the window's `Game` and `Lane`s on GLib's main
//! context, which needs no display.

mod coach;
mod demo;
mod later;
mod message;
mod picture;
mod plain;
mod race;
pub mod scores;
mod screen;
mod session;
pub mod table;

use std::io::{self, IsTerminal, Write};
use std::rc::Rc;

use anyhow::Result;
use gtk::{gio, glib};

pub use self::plain::line::parse_cell;
use self::session::Session;
use crate::live::game::Game;
use crate::live::race::Race;
use crate::store::Deal;
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    FullScreen,
    /// Lines that a person types.
    Plain,
    /// Lines from a pipe or a file.
    Piped,
}

impl Mode {
    pub fn choose(plain: bool) -> Self {
        let can_draw =
            io::stdout().is_terminal() && std::env::var("TERM").is_ok_and(|t| t != "dumb");
        match io::stdin().is_terminal() {
            false => Mode::Piped,
            true if plain || !can_draw => Mode::Plain,
            true => Mode::FullScreen,
        }
    }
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

/// Races in the room that `enter` hosts or joins.
pub fn race(
    mode: Mode,
    out: &mut impl Write,
    enter: impl FnOnce(&Game, &gio::Settings) -> Result<Rc<Race>>,
) -> Result<()> {
    silence_dconf();
    let context = glib::MainContext::default();
    let _owner = context.acquire()?;
    // With a board of its own, the session leaves an unfinished game alone.
    let mut session = Session::open(Some(Deal::Fresh(Default::default())), mode == Mode::Piped)?;
    let race = enter(&session.game, &session.library.settings)?;
    while race.view().room.is_none() {
        race::check(&race)?;
        context.iteration(true);
    }
    session.race = Some(race.clone());
    match mode {
        Mode::FullScreen => screen::run(&mut session, out),
        Mode::Plain | Mode::Piped => plain::race::run(&mut session, &race, out),
    }
}

/// Writes one line to stderr.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "flagstone: {}", printable(message));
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
