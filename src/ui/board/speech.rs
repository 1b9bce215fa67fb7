//! What a screen reader says of the board.
//!
//! Before GTK 4.14 the one way to be heard is to change the board's label, though current Orca
//! drops a label that is much like the last. With announcements, the label is only what is read
//! when the board gets the focus.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use flagstone_engine::rules::{Luck, Setup};
use gtk::{prelude::*, subclass::prelude::*};

use super::Board;
use crate::jobs::Task;
use crate::session::{GameState, Status};
use crate::text::{gettext, gettext_f, names, ngettext_f};
use crate::ui::announce::{Urgency, announce};
use crate::ui::weak::Weakly;

/// Time for a new window to become known to a screen reader.
const JOINING: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct State {
    label: RefCell<String>,
    /// Whether the label is news from before the board was on the screen.
    is_unheard: Cell<bool>,
    /// The last news from before the first greeting, which no screen reader may have got.
    early: RefCell<Option<String>>,
    has_greeted: Cell<bool>,
    greeting: Task,
}

impl Board {
    pub(super) fn set_up_speech(&self) {
        self.connect_has_focus_notify(|board| {
            if !board.has_focus() {
                board.set_label(&board.cursor_cell());
            }
        });
        self.connect_realize(|board| {
            let Some(window) = board.root().and_downcast::<gtk::Window>() else { return };
            let greet = board.weakly(Self::greet_soon);
            window.connect_is_active_notify(move |window| {
                if window.is_active() {
                    greet()
                }
            });
        });
        self.connect_map(Self::greet_soon);
    }

    /// To a player who has begun, the window's first words would be stale.
    pub(super) fn drop_greeting(&self) {
        let state = &self.imp().speech;
        state.has_greeted.set(true);
        state.early.take();
        state.is_unheard.set(false);
    }

    fn greet_soon(&self) {
        self.imp().speech.greeting.after(JOINING, self.weakly(Self::greet));
    }

    /// A screen reader misses what a window says while it comes up. With announcements, that is said
    /// again. Without, the focus is given again, or no label would be taken for speech.
    fn greet(&self) {
        let (state, label) = (&self.imp().speech, self.imp().speech.label.borrow().clone());
        state.has_greeted.set(true);
        if let Some(news) = state.early.take()
            && announce(self, &news, Urgency::Queue)
            && news == label.trim_end()
        {
            state.is_unheard.set(false);
        }
        let Some(root) = self.root().filter(|_| self.has_focus()) else { return };
        if gtk::minor_version() < 14 {
            root.set_focus(gtk::Widget::NONE);
            self.set_label(&label);
            self.grab_focus();
        } else if state.is_unheard.take() {
            announce(self, &label, Urgency::Queue);
        }
    }

    /// Says something of the cursor, to a player who is on the board.
    fn say(&self, text: &str) {
        if !(self.has_focus() && announce(self, text, Urgency::Interrupt)) {
            self.set_label(text);
        }
    }

    /// Says something wherever the focus is.
    pub fn tell(&self, text: &str) {
        self.report(text, Urgency::Interrupt);
    }

    fn report(&self, text: &str, urgency: Urgency) {
        let state = &self.imp().speech;
        if !state.has_greeted.get() {
            state.early.replace(Some(text.to_owned()));
        }
        if !(self.is_mapped() && announce(self, text, urgency)) {
            self.set_label(text);
        }
    }

    /// Says something after what is being said, unless it came with the picture.
    pub fn add_news(&self, title: &str, detail: &str) {
        let detail = if detail == self.imp().page.borrow().detail { "" } else { detail };
        let title = if self.has_page()
            && title.starts_with(&self.imp().page.borrow().title)
            && detail.is_empty()
        {
            ""
        } else {
            title
        };
        let text = sentences([title, detail]);
        if !text.is_empty() {
            self.report(&text, Urgency::Queue);
        }
    }

    fn has_page(&self) -> bool {
        !self.imp().page.borrow().title.is_empty()
    }

    pub fn tell_with_cursor(&self, news: &str) {
        self.tell(&format!("{news} {}", self.cursor_cell()));
    }

    fn set_label(&self, text: &str) {
        // The same label would be no change, and so not be spoken.
        let old = &self.imp().speech.label;
        let label = if *old.borrow() == text { format!("{text} ") } else { text.to_owned() };
        self.update_property(&[gtk::accessible::Property::Label(&label)]);
        old.replace(label);
        self.imp().speech.is_unheard.set(!self.is_mapped());
    }

    pub(super) fn describe_cursor(&self) {
        self.say(&self.cursor_cell());
    }

    /// Tells what a move has done. A board that was only loaded has opened nothing.
    pub(super) fn describe_change(&self, before: &Status, loaded: bool) {
        let now = self.status().clone();
        let news = match (now.state, before.safe_left.saturating_sub(now.safe_left)) {
            _ if (before.moves, before.paused) == (now.moves, now.paused) && !loaded => return,
            (GameState::Won, _) => gettext("You won."),
            (GameState::Lost, _) => gettext("You lost."),
            (_, opened) if opened == 0 || loaded => return self.describe_cursor(),
            (_, opened) => ngettext_f("{n} cell opened.", "{n} cells opened.", opened, &[]),
        };
        self.say(&format!("{news} {}", self.cursor_cell()));
    }

    pub(super) fn read_neighbours(&self) {
        let around = self.position().grid().neighbours(self.imp().cursor.get());
        let cells: Vec<String> = around.iter().map(|&cell| self.describe(cell)).collect();
        self.say(&cells.join("; "));
    }

    pub(super) fn read_counters(&self) {
        let (position, status) = (self.position(), self.status());
        let setup = Setup::new(position.grid(), position.mines(), Luck::Random).unwrap_or_default();
        self.say(&gettext_f(
            "{board}. Mines left: {mines}. Time: {time}.",
            &[
                ("board", &names::board(setup)),
                ("mines", &status.mines_left),
                ("time", &names::clock(status.elapsed)),
            ],
        ));
    }

    /// A cell's place and content, with its odds while they show.
    fn describe(&self, cell: usize) -> String {
        let position = self.position();
        let name = names::cell(&position, cell);
        match self.odds().filter(|_| position[cell].can_open()) {
            Some(odds) => gettext_f(
                "{cell}, risk {percent}%",
                &[("cell", &name), ("percent", &odds.shown_percent(cell))],
            ),
            None => name,
        }
    }

    fn cursor_cell(&self) -> String {
        if self.status().paused {
            gettext("Paused")
        } else {
            self.describe(self.imp().cursor.get())
        }
    }
}

/// Each ends in a sign that makes a voice pause.
pub fn sentences(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let ended = parts.into_iter().filter(|it| !it.as_ref().is_empty()).map(|it| {
        let (text, signs) = (it.as_ref(), ['.', '!', '?', '…', '。', '！', '？']);
        format!("{text}{}", if text.ends_with(signs) { "" } else { "." })
    });
    Vec::from_iter(ended).join(" ")
}
