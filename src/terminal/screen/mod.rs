//! The full-screen game, and its loop.
//!
//! [`tty`], [`keys`], [`view`], [`board`] and [`bars`] know nothing of a session, so any loop that
//! has a `Round` can use them.

mod bars;
mod board;
mod control;
mod draw;
mod footer;
mod geometry;
mod keys;
mod race;
mod sheet;
mod theme;
mod tty;
mod view;

use std::io::{self, Write};

use anyhow::Result;
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Cell;
use flagstone_race::protocol::PlayerId;
use gtk::glib;
use ratatui::crossterm::event::Event;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::bars::Areas;
use self::keys::Command;
use self::theme::Theme;
use self::tty::{Signal, Tty};
use self::view::View;
use super::later::Later;
use super::message;
use super::session::Session;

struct Screen<'a> {
    session: &'a mut Session,
    theme: Theme,
    view: View,
    /// The game that the view is set up for.
    shown: GameId,
    /// The cell that a hint last brought into view.
    hinted: Option<Cell>,
    sheet: Option<Sheet>,
    /// The player that a race's host has picked from the list.
    chosen: Option<PlayerId>,
    /// A failure of storage. It shows until the next command.
    trouble: Option<String>,
    /// What the last frame had, and where. There are no areas on a screen that is too small.
    areas: Option<Areas>,
    buttons: Vec<(Rect, Command)>,
}

struct Sheet {
    text: Later<Text<'static>>,
    scroll: (u16, u16),
    was_paused: bool,
}

enum Ending {
    Quit,
    Signal(i32),
}

pub fn run(session: &mut Session, out: &mut impl Write) -> Result<()> {
    let ending = Tty::take().and_then(|mut tty| Screen::new(session).run(&mut tty));
    let saved = session.close();
    match (ending?, &session.race) {
        // So that whoever sent the signal sees that it ended the process.
        (Ending::Signal(signal), _) => signal_hook::low_level::emulate_default_handler(signal)?,
        (Ending::Quit, Some(race)) => {
            super::race::check(race)?;
            if race.view().heat.is_some() {
                super::race::write_results(&race.view(), out)?;
            }
        }
        (Ending::Quit, None) if saved => writeln!(out, "{}", message::saved())?,
        (Ending::Quit, None) => {
            let result =
                message::shareable(session).or_else(|| Some(message::result(session)?.title));
            result.map_or(Ok(()), |result| writeln!(out, "{result}"))?;
        }
    }
    Ok(())
}

impl<'a> Screen<'a> {
    fn new(session: &'a mut Session) -> Self {
        let round = session.round();
        let (view, shown) =
            (View::new(round.setup().grid(), round.marked_start()), round.record().id);
        drop(round);
        Self {
            session,
            theme: Theme::from_environment(),
            view,
            shown,
            hinted: None,
            sheet: None,
            chosen: None,
            trouble: None,
            areas: None,
            buttons: Vec::new(),
        }
    }

    /// Sleeps until there is input, a signal, a result or a new second on the clock.
    fn run(&mut self, tty: &mut Tty) -> io::Result<Ending> {
        loop {
            self.catch_up();
            if !self.session.coach.odds_are_due() {
                tty.draw(|frame| self.draw(frame.buffer_mut()))?;
            }
            glib::MainContext::default().iteration(true);
            self.catch_up();
            if self.session.race.as_ref().is_some_and(|race| super::race::check(race).is_err()) {
                return Ok(Ending::Quit);
            }
            while let Some(signal) = tty.signal() {
                match signal {
                    Signal::End(signal) => return Ok(Ending::Signal(signal)),
                    Signal::Suspend => self.suspend(tty)?,
                    Signal::Continued => tty.refresh()?,
                }
            }
            // Keys that follow “new game” are meant for that game, so they wait for it.
            while !self.session.is_dealing()
                && let Some((time, event)) = tty.event()?
            {
                let command = match event {
                    Event::Key(key) => keys::command(key),
                    Event::Mouse(mouse) if self.areas.is_some() => self.point(time, mouse),
                    _ => None,
                };
                match command {
                    Some(Command::Quit) => return Ok(Ending::Quit),
                    Some(Command::Suspend) => self.suspend(tty)?,
                    Some(Command::Redraw) => tty.refresh()?,
                    Some(command) if self.areas.is_some() => {
                        self.trouble = None;
                        self.obey(time, command);
                        self.catch_up();
                    }
                    _ => {}
                }
            }
        }
    }

    fn catch_up(&mut self) {
        self.session.update();
        if self.sheet.is_none() {
            self.session.run_demo();
        }
        if self.trouble.is_none() {
            self.trouble = self.session.trouble();
        }
        let round = self.session.round();
        if std::mem::replace(&mut self.shown, round.record().id) != self.shown {
            self.view.begin(round.setup().grid(), round.marked_start());
        }
    }

    fn suspend(&mut self, tty: &mut Tty) -> io::Result<()> {
        self.session.set_paused(true);
        tty.suspend()
    }
}
