//! The terminal front end: [`screen`] is full-screen, and [`plain`] reads and prints lines.
//!
//! Both draw a [`Session`] and send it commands, as the window does.

mod context;
mod picture;
mod plain;
mod race;
pub mod scores;
mod screen;
pub mod table;

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use gtk::glib;

use self::context::Context;
pub use self::plain::line::parse_cell;
pub use self::plain::print;
use crate::present::printable;
use crate::session::drills::Set;
use crate::session::{Command, Computer, NewBoard, Session};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    FullScreen,
    /// Lines that a person types.
    Plain,
    /// Lines from a pipe or a file.
    Piped,
}

impl Interface {
    pub fn choose(plain: bool) -> Self {
        let can_draw =
            io::stdout().is_terminal() && std::env::var("TERM").is_ok_and(|t| t != "dumb");
        match io::stdin().is_terminal() {
            false => Interface::Piped,
            true if plain || !can_draw => Interface::Plain,
            true => Interface::FullScreen,
        }
    }
}

/// Plays the chosen board; with none, an unfinished game or else the default board.
pub fn run(
    board: Option<NewBoard>,
    mode: Interface,
    computer: Computer,
    out: &mut impl Write,
) -> Result<()> {
    silence_dconf();
    let main = glib::MainContext::default();
    let _owner = main.acquire()?;
    let context = Context::open(mode == Interface::Piped, computer)?;
    let piped = |board: Option<_>| {
        NewBoard::Piped(Box::new(board.unwrap_or(NewBoard::Fresh(Default::default()))))
    };
    context.session.send(Command::Begin(if context.piped { Some(piped(board)) } else { board }));
    while context.session.is_loading() {
        context.turn();
    }
    if !context.piped {
        context.session.pause_when_away();
    }
    match mode {
        Interface::FullScreen => screen::run(&context, out),
        Interface::Plain | Interface::Piped => plain::run(&context, out),
    }
}

/// Plays a set of drills. An unfinished game is left alone.
pub fn drill(set: Set, mode: Interface, out: &mut impl Write) -> Result<()> {
    silence_dconf();
    let main = glib::MainContext::default();
    let _owner = main.acquire()?;
    let context = Context::open(mode == Interface::Piped, Computer::default())?;
    context.session.send(Command::Drill(set));
    context.wait_until_idle();
    match mode {
        Interface::FullScreen => screen::run(&context, out),
        Interface::Plain | Interface::Piped => plain::drill::run(&context, out),
    }
}

/// Runs the race that `enter` gives the command for. An unfinished game is left alone.
pub fn race(
    mode: Interface,
    out: &mut impl Write,
    enter: impl FnOnce(&Session) -> Result<Command>,
) -> Result<()> {
    silence_dconf();
    let main = glib::MainContext::default();
    let _owner = main.acquire()?;
    let context = Context::open(mode == Interface::Piped, Computer::default())?;
    context.session.store().recover();
    context.session.send(enter(&context.session)?);
    while context.session.race().is_none_or(|race| race.view().room.is_none()) {
        context.check_race()?;
        context.turn();
    }
    match mode {
        Interface::FullScreen => screen::run(&context, out),
        Interface::Plain | Interface::Piped => plain::race::run(&context, out),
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
