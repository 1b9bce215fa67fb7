//! What commands and the mouse do.

use flagstone_engine::play::{Button, Device, Input};
use flagstone_engine::rules::{Level, Setup, State};
use ratatui::crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind as Kind};
use ratatui::layout::Position;
use ratatui::text::Text;
use strum::VariantArray;

use super::keys::{Choice, Command};
use super::{Screen, Sheet, sheet};
use crate::live::cursor::Intent;
use crate::store::Deal;
use crate::terminal::later::Later;
use crate::text::names;

/// Cells for each notch of the wheel.
const NOTCH: isize = 3;

impl Screen<'_> {
    pub(super) fn obey(&mut self, time: i64, command: Command) {
        if self.sheet.is_some() {
            return self.obey_in_sheet(command);
        }
        if self.session.race.clone().is_some_and(|race| self.obey_in_race(&race, command)) {
            return;
        }
        let (setup, paused) = (self.session.usual(), self.session.game.paused());
        let luck = setup.luck();
        match command {
            Command::Preset(choice) => self.session.deal(Deal::Fresh(preset(setup, choice))),
            Command::NextLuck => self.session.deal(Deal::Fresh(setup.with_luck(next(luck)))),
            Command::New => self.session.deal(Deal::Fresh(setup)),
            Command::Retry if self.session.round().state() != State::Ready => {
                let record = Box::new(self.session.round().record().clone());
                self.session.deal(Deal::Retry(record));
            }
            Command::Daily => self.session.deal_daily(),
            Command::FewerMines => {
                let fewer = self.session.game.fewer_mines();
                let fewer = fewer.and_then(|mines| Setup::new(setup.grid(), mines, luck).ok());
                fewer.into_iter().for_each(|setup| self.session.deal(Deal::Fresh(setup)));
            }
            Command::Undo => self.session.undo(),
            Command::Pause => self.session.set_paused(!paused),
            Command::Hint => self.session.next_hint(),
            Command::Odds => self.session.toggle_odds(),
            Command::Watch => self.session.watch(),
            Command::MinusFlags => self.session.toggle_minus_flags(),
            Command::Dismiss => {
                self.session.coach.demo = None;
                self.session.coach.close_hint();
                if self.session.round().state() == State::Ready {
                    self.session.game.cancel_job();
                }
            }
            Command::Help => self.open_sheet(async { sheet::help() }),
            Command::Scores => {
                let library = self.session.library.clone();
                self.open_sheet(async move {
                    sheet::scores(
                        names::category(setup),
                        library.merged_scores().await.table(setup),
                    )
                });
            }
            Command::Act(Intent::Open) if paused => self.session.set_paused(false),
            _ if paused => {}
            Command::Move(across, down) => self.view.move_cursor(across, down, 0),
            Command::Page(by) => self.view.turn_page(by),
            Command::Zoom(by) => self.view.zoom(by),
            Command::Act(intent) => self.act(time, intent),
            Command::Retry
            | Command::Remove
            | Command::Redraw
            | Command::Suspend
            | Command::Quit => {}
        }
    }

    fn act(&mut self, time: i64, intent: Intent) {
        let (cell, seen) = (self.view.cursor, self.view.shows_cursor());
        self.view.move_cursor(0, 0, 0);
        let round = self.session.round();
        // Nobody should blow up on a cell that they could not see was chosen.
        if !seen && round.state() != State::Ready {
            return;
        }
        let action = intent.action(&round, cell);
        drop(round);
        self.session.submit(time, Input::Act(Device::Keyboard, action, cell));
    }

    /// Follows the mouse, and returns the command of a button that it clicked.
    pub(super) fn point(&mut self, time: i64, event: MouseEvent) -> Option<Command> {
        let at = Position::new(event.column, event.row);
        let clicked = event.kind == Kind::Down(MouseButton::Left);
        if let Some(button) = self.buttons.iter().find(|button| clicked && button.0.contains(at)) {
            return Some(button.1);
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
            _ if self.sheet.is_some() => return wheel.map(|(x, y)| Command::Move(x, y)),
            _ if self.session.race.is_some() && !self.session.round().is_race() => {}
            _ if self.session.game.paused() => return clicked.then_some(Command::Pause),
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
            Kind::Moved if self.session.round().is_armed() => Input::Cancel,
            _ if moved => Input::Move(point),
            _ => return,
        };
        self.session.submit(time, input);
    }

    /// A sheet hides the board, so the clock stops while it shows.
    fn open_sheet(&mut self, page: impl Future<Output = Text<'static>> + 'static) {
        let mut text = Later::default();
        text.wait_for(page);
        self.sheet = Some(Sheet { text, scroll: (0, 0), was_paused: self.session.game.paused() });
        self.session.set_paused(true);
    }

    fn obey_in_sheet(&mut self, command: Command) {
        let Some(sheet) = &mut self.sheet else { return };
        let (across, down) = match command {
            Command::Move(across, down) => (across, down),
            Command::Page(by) => (0, by * NOTCH),
            _ => {
                self.session.set_paused(sheet.was_paused);
                self.sheet = None;
                return;
            }
        };
        let step = |at: u16, by: isize| at.saturating_add_signed(by as i16);
        sheet.scroll = (step(sheet.scroll.0, down), step(sheet.scroll.1, across));
    }
}

/// The preset that a choice leads to from a board.
pub(super) fn preset(from: Setup, choice: Choice) -> Setup {
    let (shape, level) = (from.grid().shape(), from.level());
    let (shape, level) = match choice {
        Choice::Level(level) => (shape, level),
        Choice::NextLevel => (shape, level.map_or(Level::default(), next)),
        Choice::NextGrid => (next(shape), level.unwrap_or_default()),
    };
    Setup::preset(shape, level, from.luck())
}

/// The choice after this one, and the first after the last.
fn next<T: VariantArray + Copy + PartialEq>(current: T) -> T {
    let mut after = T::VARIANTS.iter().copied().skip_while(|&choice| choice != current);
    after.nth(1).unwrap_or(T::VARIANTS[0])
}
