//! What a screen reader says of the board.
//!
//! The board's label is the cursor's cell, and its description is the latest news. Every Orca speaks
//! a change of either while the board has the focus, and braille and “Where am I” read them too.
//! Older ones ignore announcements, and newer ones would say both. So news is announced only while
//! the focus is elsewhere.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use flagstone_engine::rules::{Luck, Setup};
use gtk::{accessible::Property, prelude::*, subclass::prelude::*};

use super::BoardView;
use crate::jobs::Task;
use crate::present::{gettext, gettext_f, names, ngettext_f};
use crate::session::{GameState, GameStatus};
use crate::ui::announce::{Urgency, announce};
use crate::ui::weak::Weakly;

/// Time for a new window to become known to a screen reader.
const JOINING: Duration = Duration::from_millis(700);

/// Of changes that arrive together Orca speaks only the last, so news waits this long for more.
const GATHERING: Duration = Duration::from_millis(80);

thread_local! {
    static ANY_HAS_GREETED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
pub struct State {
    /// The words for the cursor's cell that are in the label.
    cell: RefCell<String>,
    /// Whether the label also tells what a move did.
    has_outcome: Cell<bool>,
    leaving: Task,
    label_length: Cell<usize>,
    description_length: Cell<usize>,
    has_description: Cell<bool>,
    /// What is waiting to be said.
    news: RefCell<Vec<String>>,
    is_urgent: Cell<bool>,
    gathering: Task,
    has_greeted: Cell<bool>,
    greeting: Task,
}

impl BoardView {
    pub(super) fn set_up_speech(&self) {
        self.connect_has_focus_notify(|board| {
            if !board.has_focus() {
                board.clear_description();
                // Not at once, when a screen reader still takes the board for the focus.
                board.imp().speech.leaving.after(JOINING, board.weakly(Self::drop_outcome));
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

    /// To a player who has pressed a key, the last news and the window's first words are stale.
    pub(super) fn drop_old_news(&self) {
        let state = &self.imp().speech;
        if !state.has_greeted.replace(true) {
            state.news.take();
        }
        self.clear_description();
    }

    fn clear_description(&self) {
        if self.imp().speech.has_description.take() {
            self.update_property(&[Property::Description("")]);
        }
    }

    /// What the last move did is not to be read again when the focus comes back.
    fn drop_outcome(&self) {
        if !self.has_focus() && self.imp().speech.has_outcome.get() {
            self.describe_cursor();
        }
    }

    fn greet_soon(&self) {
        self.imp().speech.greeting.after(JOINING, self.weakly(Self::greet));
    }

    /// A screen reader misses what a window says while it comes up, so the first news waits for this.
    /// It may miss the focus too, in the program's first window or in any before GTK 4.14. There the
    /// focus is given again, or no change would be spoken.
    fn greet(&self) {
        self.imp().speech.has_greeted.set(true);
        let is_first = !ANY_HAS_GREETED.replace(true);
        if (is_first || gtk::minor_version() < 14)
            && self.has_focus()
            && let Some(root) = self.root()
        {
            root.set_focus(gtk::Widget::NONE);
            self.grab_focus();
            // News that came sooner would be read with the focus, and then again as a change.
            self.imp().speech.gathering.after(JOINING / 2, self.weakly(Self::speak_news));
        }
        self.speak_soon();
    }

    /// Says something wherever the focus is, in place of any news that is still waiting.
    pub fn tell(&self, text: &str) {
        self.imp().speech.news.replace(vec![text.to_owned()]);
        self.imp().speech.is_urgent.set(true);
        self.speak_soon();
    }

    fn speak_soon(&self) {
        let state = &self.imp().speech;
        if state.has_greeted.get() && !state.gathering.is_running() {
            state.gathering.after(GATHERING, self.weakly(Self::speak_news));
        }
    }

    fn speak_news(&self) {
        let state = &self.imp().speech;
        if !self.is_mapped() || state.news.borrow().is_empty() {
            return;
        }
        let news = state.news.take().join(" ");
        let urgency = if state.is_urgent.take() { Urgency::Interrupt } else { Urgency::Queue };
        if self.has_focus() || !announce(self, &news, urgency) {
            let description = unlike_the_last(&news, &state.description_length);
            self.update_property(&[Property::Description(&description)]);
            state.has_description.set(true);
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
        let news = &self.imp().speech.news;
        if !text.is_empty() && !news.borrow().iter().any(|waiting| waiting.contains(&text)) {
            news.borrow_mut().push(text);
            self.speak_soon();
        }
    }

    fn has_page(&self) -> bool {
        !self.imp().page.borrow().title.is_empty()
    }

    pub fn tell_with_cursor(&self, news: &str) {
        self.tell(&format!("{news} {}", self.cursor_cell()));
    }

    /// Labels the board with the cursor's cell, after what a move there has done.
    fn set_label(&self, outcome: &str) {
        let (state, cell) = (&self.imp().speech, self.cursor_cell());
        let label = unlike_the_last(format!("{outcome} {cell}").trim_start(), &state.label_length);
        state.cell.replace(cell);
        state.has_outcome.set(!outcome.is_empty());
        self.update_property(&[Property::Label(&label)]);
    }

    pub(super) fn describe_cursor(&self) {
        self.set_label("");
    }

    /// Describes the cursor's cell if the label is no longer true of it.
    pub(super) fn update_label(&self) {
        if *self.imp().speech.cell.borrow() != self.cursor_cell() {
            self.describe_cursor();
        }
    }

    /// Tells what a move has done. A board that was only loaded has opened nothing.
    pub(super) fn describe_change(&self, before: &GameStatus, loaded: bool) {
        let now = self.status().clone();
        let news = match (now.state, before.safe_left.saturating_sub(now.safe_left)) {
            _ if (before.moves, before.paused) == (now.moves, now.paused) && !loaded => {
                // While a button is down, its move is still to come.
                if !now.tense {
                    self.update_label();
                }
                return;
            }
            (GameState::Won, _) => gettext("You won."),
            (GameState::Lost, _) => gettext("You lost."),
            (_, opened) if opened == 0 || loaded => return self.describe_cursor(),
            (_, opened) => ngettext_f("{n} cell opened.", "{n} cells opened.", opened, &[]),
        };
        self.set_label(&news);
    }

    pub(super) fn read_neighbours(&self) {
        let around = self.position().grid().neighbours(self.imp().cursor.get());
        let cells: Vec<String> = around.iter().map(|&cell| self.describe(cell)).collect();
        self.tell(&cells.join("; "));
    }

    pub(super) fn read_counters(&self) {
        let (position, status) = (self.position(), self.status());
        let setup =
            Setup::new(position.grid(), position.assumed_mines(), Luck::Random).unwrap_or_default();
        self.tell(&gettext_f(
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

/// Orca skips a change whose text is 85% the same as the last one, as that of the next cell is. Two
/// texts are never so alike if one is 40% longer, so this adds spaces, which are not spoken.
fn unlike_the_last(text: &str, last_length: &Cell<usize>) -> String {
    let longer = |length: usize| (length * 7).div_ceil(5);
    let mut length = text.chars().count();
    if longer(length) > last_length.get() {
        length = length.max(longer(last_length.get()));
    }
    last_length.set(length);
    text.chars().chain(std::iter::repeat(' ')).take(length).collect()
}

/// Each ends in a sign that makes a voice pause.
pub fn sentences(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let ended = parts.into_iter().filter(|it| !it.as_ref().is_empty()).map(|it| {
        let (text, signs) = (it.as_ref(), ['.', '!', '?', '…', '。', '！', '？']);
        format!("{text}{}", if text.ends_with(signs) { "" } else { "." })
    });
    Vec::from_iter(ended).join(" ")
}
