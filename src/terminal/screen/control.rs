//! What commands and the mouse do.

use std::cell::RefCell;
use std::rc::Rc;

use flagstone_engine::play::{Button, Device, Input};
use flagstone_engine::rules::{Logic, Luck};
use ratatui::crossterm::event::{
    KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind as Kind,
};
use ratatui::layout::Position;
use ratatui::text::Text;
use strum::VariantArray;

use super::keys::{self, Request};
use super::{Screen, TextPage, page};
use crate::jobs::Task;
use crate::present::names;
use crate::session::cursor::Intent;
use crate::session::drills::Plan;
use crate::session::{Command, GameState, Lesson, Mode, NewBoard};
use crate::store::keys::Keys;

/// Cells for each notch of the wheel.
const NOTCH: isize = 3;

impl Screen<'_> {
    /// The footer's buttons come first, so a key does what it is shown to do.
    pub(super) fn press(&self, key: KeyEvent) -> Option<Request> {
        let key = keys::unchanged(&Keys::read(&self.session.store().settings), key);
        let name = keys::name(key);
        let button = self.footer().1.into_iter().find(|button| Some(button.key) == name.as_deref());
        button.map(|button| button.request).or_else(|| keys::request(key))
    }

    pub(super) fn obey(&mut self, time: i64, request: Request) {
        if self.page.is_some() {
            return self.obey_on_page(request);
        }
        let (session, offered_ghosts) = (self.session, std::mem::take(&mut self.offers_ghosts));
        if session.race().is_some_and(|race| self.obey_in_race(&race, &request)) {
            return;
        }
        let (usual, paused) = (session.usual(), session.game().paused());
        match request {
            Request::Send(command) => session.send(command),
            Request::NextLevel => {
                session.send(Command::Level(usual.level().map_or_else(Default::default, next)))
            }
            Request::NextGrid => session.send(Command::Grid(next(usual.grid().shape()))),
            Request::NextLuck => session.send(match (usual.luck(), usual.logic()) {
                (Luck::NoGuess, logic) if logic < Some(Logic::Evil) => {
                    Command::Logic(Some(logic.map_or(Logic::Easy, next)))
                }
                (luck, _) => Command::Luck(next(luck)),
            }),
            Request::Drill => {
                session.send(Command::Drill(Plan::Mixed(usual.grid().shape()).into()))
            }
            Request::Watch => session.send(Command::Watch(self.context.computer.get())),
            Request::NextComputer => {
                let mut others =
                    std::iter::successors(Some(self.context.computer.get()), |&it| Some(next(it)))
                        .skip(1)
                        .take(3);
                let computer = others
                    .find(|&it| offered_ghosts || session.allows(&Command::Watch(it)))
                    .unwrap_or_default();
                self.context.computer.set(computer);
                self.offers_ghosts = offered_ghosts;
                if !offered_ghosts {
                    session.send(Command::Watch(computer));
                }
            }
            Request::Learn => {
                let next = session.next_in_course().or_else(|| {
                    Lesson::all().find(|&it| !it.is_in_course() && !session.has_done(it))
                });
                session.send(Command::Start(NewBoard::Lesson(next.unwrap_or_default())));
            }
            Request::Versus => self.offers_ghosts = true,
            Request::Help => self.open_page(async { page::help() }),
            Request::Scores => {
                let store = session.store().clone();
                self.open_page(async move {
                    page::scores(names::category(usual), store.scores().merged().await.table(usual))
                });
            }
            Request::Act(Intent::Open) if paused => session.send(Command::Resume),
            _ if paused => {}
            Request::Move(across, down) => self.view.move_cursor(across, down, 0),
            Request::Page(by) => self.view.turn_page(by),
            Request::Zoom(by) => self.view.zoom(by),
            Request::Act(intent) => self.act(time, intent),
            Request::Remove | Request::Redraw | Request::Suspend | Request::Quit => {}
        }
    }

    fn act(&mut self, time: i64, intent: Intent) {
        let (cell, seen) = (self.view.cursor, self.view.shows_cursor());
        self.view.move_cursor(0, 0, 0);
        // Nobody should blow up on a cell that they could not see was chosen.
        if seen || self.session.game().state() == GameState::Ready {
            self.session.send(Command::Act(time, Device::Keyboard, intent, cell));
        }
    }

    /// Follows the mouse, and returns the request of a button that it clicked.
    pub(super) fn point(&mut self, time: i64, event: MouseEvent) -> Option<Request> {
        let at = Position::new(event.column, event.row);
        let clicked = event.kind == Kind::Down(MouseButton::Left);
        if let Some(button) = self.buttons.iter().find(|button| clicked && button.0.contains(at)) {
            return Some(button.1.clone());
        }
        let wheel = match event.kind {
            Kind::ScrollUp => Some((0, -NOTCH)),
            Kind::ScrollDown => Some((0, NOTCH)),
            Kind::ScrollLeft => Some((-NOTCH, 0)),
            Kind::ScrollRight => Some((NOTCH, 0)),
            _ => None,
        };
        // Terminals keep some modifiers for themselves, so any one turns the wheel sideways.
        let wheel = wheel.map(|(x, y)| if event.modifiers.is_empty() { (x, y) } else { (y, x) });
        match wheel {
            _ if self.page.is_some() => return wheel.map(|(x, y)| Request::Move(x, y)),
            _ if self.session.race().is_some() && self.session.mode() != Mode::Race => {}
            _ if self.session.game().paused() => {
                return clicked.then_some(Request::Send(Command::Resume));
            }
            Some((across, down)) => {
                self.view.scroll_by(across, down);
                self.view.hover = None;
            }
            None => self.point_at_board(time, event, at),
        }
        None
    }

    fn point_at_board(&mut self, time: i64, event: MouseEvent, at: Position) {
        let point = self.view.point(at);
        let cell = point.cell(self.view.geometry.grid);
        let moved = std::mem::replace(&mut self.view.hover, cell) != cell;
        let button = |button| match button {
            MouseButton::Left if event.modifiers.contains(KeyModifiers::SHIFT) => Button::ShiftLeft,
            MouseButton::Left => Button::Left,
            MouseButton::Middle => Button::Middle,
            MouseButton::Right => Button::Right,
        };
        let input = match event.kind {
            Kind::Down(pressed) => {
                self.view.cursor = cell.unwrap_or(self.view.cursor);
                self.view.cursor_visible = false;
                Input::Press(button(pressed), point)
            }
            Kind::Up(released) => Input::Release(button(released), point),
            // No button is down after all: it was released outside the terminal.
            Kind::Moved if self.session.game().tense() => Input::Cancel,
            _ if moved => Input::Move(point),
            _ => return,
        };
        self.session.send(Command::Input(time, input));
    }

    /// A page hides the board, so the clock stops while it shows.
    fn open_page(&mut self, page: impl Future<Output = Text<'static>> + 'static) {
        let (text, reading) = (Rc::<RefCell<Text>>::default(), Task::default());
        let place = text.clone();
        reading.wait_for(page, move |page| *place.borrow_mut() = page);
        self.page = Some(TextPage {
            text,
            _reading: reading,
            scroll: (0, 0),
            was_paused: self.session.game().paused(),
        });
        self.session.send(Command::Pause);
    }

    fn obey_on_page(&mut self, request: Request) {
        let Some(page) = &mut self.page else { return };
        let (across, down) = match request {
            Request::Move(across, down) => (across, down),
            Request::Page(by) => (0, by * NOTCH),
            _ => {
                if !page.was_paused {
                    self.session.send(Command::Resume);
                }
                return self.page = None;
            }
        };
        let step = |at: u16, by: isize| at.saturating_add_signed(by as i16);
        page.scroll = (step(page.scroll.0, down), step(page.scroll.1, across));
    }
}

/// The choice after this one, and the first after the last.
pub(super) fn next<T: VariantArray + Copy + PartialEq>(current: T) -> T {
    let mut after = T::VARIANTS.iter().copied().skip_while(|&choice| choice != current);
    after.nth(1).unwrap_or(T::VARIANTS[0])
}
