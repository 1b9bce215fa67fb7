//! The full-screen game, and its loop.

mod bars;
mod board;
mod control;
mod draw;
mod footer;
mod geometry;
mod keys;
mod page;
mod race;
mod theme;
mod tty;
mod view;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use anyhow::Result;
use flagstone_engine::play::GameId;
use flagstone_engine::rules::Cell;
use flagstone_race::protocol::PlayerId;
use ratatui::crossterm::event::Event;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::bars::Areas;
use self::keys::Request;
use self::theme::Theme;
use self::tty::{Signal, Tty};
use self::view::Viewport;
use super::context::{self, Context};
use crate::jobs::Task;
use crate::present::status;
use crate::session::{Command, Mode, Session};

struct Screen<'a> {
    context: &'a Context,
    session: &'a Session,
    /// Whether the program was started for a race, and so ends with it.
    only_races: bool,
    /// Likewise.
    only_drills: bool,
    theme: Theme,
    view: Viewport,
    /// The game that the view is set up for.
    shown: GameId,
    /// The cell that a hint last brought into view.
    hinted: Option<Cell>,
    page: Option<TextPage>,
    offers_ghosts: bool,
    /// The player that a race's host has picked from the list.
    chosen: Option<PlayerId>,
    /// It shows until the next request.
    problem: Option<String>,
    /// What the last frame had, and where. There are no areas on a screen that is too small.
    areas: Option<Areas>,
    buttons: Vec<(Rect, Request)>,
}

/// The help or the high scores, in the board's place.
struct TextPage {
    text: Rc<RefCell<Text<'static>>>,
    _reading: Task,
    scroll: (u16, u16),
    was_paused: bool,
}

pub fn run(context: &Context, out: &mut impl Write) -> Result<()> {
    let (session, mut screen) = (&context.session, Screen::new(context));
    let ending = Tty::take().and_then(|mut tty| screen.run(&mut tty));
    let (raced, view) =
        (context.check_race(), session.begun_race().map(|race| race.view().clone()));
    let saved = context.close();
    if let Some(signal) = ending? {
        // So that whoever sent the signal sees that it ended the process.
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    raced?;
    if let Some(view) = view.filter(|view| view.heat.is_some()) {
        super::race::write_results(&view, out)?;
    } else if saved? {
        writeln!(out, "{}", context::saved())?;
    } else if let Some(result) = status::shareable(session).or_else(|| {
        Some(
            crate::present::result::message(session)
                .filter(|_| session.mode() != Mode::Drill)?
                .title,
        )
    }) {
        writeln!(out, "{result}")?;
    }
    Ok(())
}

impl<'a> Screen<'a> {
    fn new(context: &'a Context) -> Self {
        let (session, game) = (&context.session, context.session.game());
        Self {
            context,
            session,
            only_races: session.race().is_some(),
            only_drills: session.drills().is_some(),
            theme: Theme::from_environment(),
            view: Viewport::new(game.setup().grid(), game.status().start),
            shown: game.id(),
            hinted: None,
            page: None,
            offers_ghosts: false,
            chosen: None,
            problem: None,
            areas: None,
            buttons: Vec::new(),
        }
    }

    /// Sleeps until there is input, a signal, a result or a new second on the clock. Returns the
    /// signal that ended it, if one did.
    fn run(&mut self, tty: &mut Tty) -> io::Result<Option<i32>> {
        tty.draw(|frame| self.draw(frame.buffer_mut()))?;
        loop {
            while let Some(signal) = tty.signal() {
                match signal {
                    Signal::End(signal) => return Ok(Some(signal)),
                    Signal::Suspend => self.suspend(tty)?,
                    Signal::Continued => tty.refresh()?,
                }
            }
            if self.only_races
                && self.session.race().is_none_or(|race| super::race::check(&race).is_err())
            {
                return Ok(None);
            }
            self.catch_up();
            // Keys that follow “new game” are meant for that game, so they wait for it.
            while !self.session.is_loading()
                && let Some((time, event)) = tty.event()?
            {
                let request = match event {
                    Event::Key(key) => self.press(key),
                    Event::Mouse(mouse) if self.areas.is_some() => self.point(time, mouse),
                    _ => None,
                };
                match request {
                    Some(ref request) if self.asks_before(request) => {}
                    Some(Request::Quit) => return Ok(None),
                    Some(Request::Suspend) => self.suspend(tty)?,
                    Some(Request::Redraw) => tty.refresh()?,
                    Some(request) if self.areas.is_some() => {
                        self.problem = None;
                        self.obey(time, request);
                        if self.only_drills && self.session.mode() != Mode::Drill {
                            return Ok(None);
                        }
                        self.catch_up();
                    }
                    _ => {}
                }
            }
            tty.draw(|frame| self.draw(frame.buffer_mut()))?;
            self.context.turn();
        }
    }

    fn catch_up(&mut self) {
        if self.problem.is_none() {
            self.problem = self.context.problem();
        }
        let game = self.session.game();
        if std::mem::replace(&mut self.shown, game.id()) != self.shown {
            self.view.begin(game.setup().grid(), game.status().start);
        }
    }

    fn suspend(&mut self, tty: &mut Tty) -> io::Result<()> {
        self.session.send(Command::Pause);
        tty.suspend()
    }
}
