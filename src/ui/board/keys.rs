//! Keyboard play.

use std::cell::Cell as Slot;
use std::rc::Rc;

use flagstone_engine::play::{Device, Point};
use flagstone_engine::rules::{Cell, Tile};
use gtk::gdk::{self, Key};
use gtk::glib::{self, Propagation};
use gtk::{prelude::*, subclass::prelude::*};

use super::BoardView;
use crate::session::cursor::{self, Intent};
use crate::session::{self, GameState, clock};
use crate::store::keys::{Binding, Keys};

#[derive(Clone, Copy)]
enum Command {
    Move(isize, isize),
    /// To the next layer of a cube, or else to the edge.
    Page(isize),
    /// To the next number that still touches a covered cell, or the one before.
    Unfinished {
        forward: bool,
    },
    ReadCell,
    ReadNeighbours,
    ReadCounters,
    Act(Intent),
    Dismiss,
}

/// Farther than any board is wide.
const EDGE: isize = 10_000;

const KEYS: &[(&[Key], Command)] = &[
    (&[Key::Left, Key::KP_Left], Command::Move(-1, 0)),
    (&[Key::Right, Key::KP_Right], Command::Move(1, 0)),
    (&[Key::Up, Key::KP_Up], Command::Move(0, -1)),
    (&[Key::Down, Key::KP_Down], Command::Move(0, 1)),
    (&[Key::Home, Key::KP_Home], Command::Move(-EDGE, 0)),
    (&[Key::End, Key::KP_End], Command::Move(EDGE, 0)),
    (&[Key::Page_Up, Key::KP_Page_Up], Command::Page(-1)),
    (&[Key::Page_Down, Key::KP_Page_Down], Command::Page(1)),
    (&[Key::space, Key::Return, Key::KP_Enter], Command::Act(Intent::Open)),
    (&[Key::Escape], Command::Dismiss),
];

/// `None` for those that are the window's.
fn bound(binding: Binding) -> Option<Command> {
    Some(match binding {
        Binding::Left => Command::Move(-1, 0),
        Binding::Right => Command::Move(1, 0),
        Binding::Up => Command::Move(0, -1),
        Binding::Down => Command::Move(0, 1),
        Binding::Reveal => Command::Act(Intent::Open),
        Binding::Flag => Command::Act(Intent::Mark),
        Binding::Chord => Command::Act(Intent::Chord),
        Binding::NextNumber => Command::Unfinished { forward: true },
        Binding::PreviousNumber => Command::Unfinished { forward: false },
        Binding::ReadCell => Command::ReadCell,
        Binding::ReadNeighbours => Command::ReadNeighbours,
        Binding::ReadCounters => Command::ReadCounters,
        _ => return None,
    })
}

impl BoardView {
    pub(super) fn set_up_keys(&self) {
        let keys = gtk::EventControllerKey::new();
        // The acting key that is down: its auto-repeat must not toggle a flag on and off.
        let held = Rc::new(Slot::new(None));
        keys.connect_key_pressed(glib::clone!(
            #[strong]
            held,
            move |keys, _, code, _| {
                let event =
                    keys.current_event().and_then(|event| event.downcast::<gdk::KeyEvent>().ok());
                let board = keys.widget().and_downcast::<Self>();
                board.iter().for_each(Self::drop_old_news);
                let chosen =
                    board.as_ref().and_then(|board| board.imp().settings.get().map(Keys::read));
                let found =
                    board.zip(event.and_then(|event| command(&event, &chosen.unwrap_or_default())));
                let Some((board, command)) = found else {
                    return Propagation::Proceed;
                };
                if held.replace(Some(code)) != Some(code)
                    || matches!(command, Command::Move(..) | Command::Page(_))
                {
                    board.run(command, clock::at(keys.current_event_time()));
                }
                Propagation::Stop
            }
        ));
        keys.connect_key_released(glib::clone!(
            #[strong]
            held,
            move |_, _, _, _| held.set(None)
        ));
        self.add_controller(keys);
        self.connect_has_focus_notify(move |board| {
            held.set(None);
            board.changed();
        });
    }

    fn run(&self, command: Command, time: i64) {
        let (imp, session::GameStatus { state, paused, .. }) = (self.imp(), self.status().clone());
        if paused {
            if matches!(command, Command::Act(Intent::Open)) {
                self.send(session::Command::Resume);
            }
            return;
        }
        let was_visible = imp.cursor_visible.replace(!matches!(command, Command::Dismiss));
        match command {
            // A key here rather than an accelerator, which would take Escape away from menus.
            Command::Dismiss => self.send(session::Command::Dismiss),
            Command::Move(across, down) => self.move_cursor([across, down, 0]),
            Command::Page(by) if self.geometry().grid().is_layered() => {
                self.move_cursor([0, 0, by])
            }
            Command::Page(by) => self.move_cursor([0, by * EDGE, 0]),
            Command::Unfinished { forward } => self.find_unfinished(forward),
            Command::ReadCell => self.describe_cursor(),
            Command::ReadNeighbours => self.read_neighbours(),
            Command::ReadCounters => self.read_counters(),
            // Nobody should blow up on a cell that they could not see was chosen.
            Command::Act(_) if !was_visible && state != GameState::Ready => {}
            Command::Act(intent) => {
                self.send(session::Command::Act(time, Device::Keyboard, intent, imp.cursor.get()))
            }
        }
        imp.keys_lead.set(true);
        if imp.cursor_visible.get() {
            self.scroll_to(imp.cursor.get());
        }
        self.changed();
    }

    /// Shows the cursor, and returns its cell. One that is `typed` in moves on, in reading order.
    pub fn cursor(&self, typed: bool) -> Cell {
        let (imp, cell) = (self.imp(), self.imp().cursor.get());
        imp.cursor.set((cell + usize::from(typed)) % self.geometry().grid().cells());
        imp.cursor_visible.set(true);
        imp.keys_lead.set(true);
        self.scroll_to(imp.cursor.get());
        self.changed();
        self.update_label();
        cell
    }

    fn move_cursor(&self, mut by: [isize; 3]) {
        if self.geometry().is_turned() {
            by.swap(0, 1);
        }
        let at = &self.imp().cursor;
        at.set(cursor::step(self.geometry().grid(), at.get(), by));
        self.describe_cursor();
    }

    fn find_unfinished(&self, forward: bool) {
        let (position, cursor) = (self.position(), &self.imp().cursor);
        let cells = position.grid().cells();
        let mut ahead = (1..=cells)
            .map(|step| (cursor.get() + if forward { step } else { cells - step }) % cells);
        let unfinished = |&cell: &Cell| {
            position[cell].is_open() && position.count_around(cell, Tile::can_open) > 0
        };
        cursor.set(ahead.find(unfinished).unwrap_or(cursor.get()));
        self.describe_cursor();
    }

    /// Hides the cursor for a click or a tap; the keys go on from there.
    pub(super) fn take_over_from_keys(&self, point: Point) {
        let imp = self.imp();
        imp.cursor.set(point.cell(self.geometry().grid()).unwrap_or(imp.cursor.get()));
        if imp.cursor_visible.replace(false) {
            self.changed();
        }
        self.grab_focus();
    }
}

/// GDK's own matching knows about Caps Lock.
fn command(event: &gdk::KeyEvent, keys: &Keys) -> Option<Command> {
    let plain = !event.modifier_state().intersects(gtk::accelerator_get_default_mod_mask());
    let latin = crate::ui::keys::latin(event.keyval(), event.keycode()).filter(|_| plain);
    let pressed = |&key: &Key| {
        latin == Some(key) || event.matches(key, gdk::ModifierType::empty()) != gdk::KeyMatch::None
    };
    let fixed = KEYS.iter().find(|(keys, _)| keys.iter().any(pressed)).map(|entry| entry.1);
    fixed.or_else(|| {
        bound(keys.all().find(|(_, name)| Key::from_name(*name).as_ref().is_some_and(pressed))?.0)
    })
}
