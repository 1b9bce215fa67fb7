//! What the board says of its cells, as the cursor moves and the game goes on.

use flagstone_engine::rules::{Cell, Setup};
use gtk::{gdk, prelude::*, subclass::prelude::*};

use super::BoardView;
use crate::present::ear::{self, BoardAxis, Ear, join_sentences};
use crate::present::page::Mark;
use crate::present::{gettext, gettext_f, names};
use crate::session::{Changes, GameState, GameStatus};
use crate::store::keys::{Binding, Keys};
use crate::ui::keys;

/// A row or a column is read so far to each side of the cursor.
const LINE_REACH: usize = 30;

impl BoardView {
    fn with_ear<T>(&self, listen: impl FnOnce(Ear) -> T) -> T {
        listen(Ear { position: &self.position(), is_turned: self.geometry().is_turned() })
    }

    /// The cursor's cell and its place.
    pub(super) fn cursor_cell(&self) -> String {
        if self.status().paused {
            return gettext("Paused");
        }
        let cell = self.imp().cursor.get();
        format!("{}, {}", self.value(cell), names::place(self.position().grid(), cell))
    }

    /// What a cell shows, with what is marked on it, and its odds while they show.
    fn value(&self, cell: Cell) -> String {
        self.with_remarks(cell, names::tile(self.position()[cell]))
    }

    /// As [`Self::value`], but a number also tells what it still needs.
    fn value_with_needs(&self, cell: Cell) -> String {
        let needs = self.with_ear(|ear| ear.needs(cell));
        needs.map_or_else(|| self.value(cell), |needs| self.with_remarks(cell, needs))
    }

    fn with_remarks(&self, cell: Cell, words: String) -> String {
        let marks = self.marks_on(cell);
        let mut remarks: Vec<String> = marks.iter().copied().filter_map(ear::mark).collect();
        remarks.dedup();
        // A risk of 0% would promise more than the mark does.
        let is_conditional = marks.iter().any(|mark| matches!(mark, Mark::IfEnds { .. }));
        if let Some(odds) = self.odds()
            && self.position()[cell].can_open()
            && !is_conditional
        {
            remarks.push(ear::risk(odds.shown_percent(cell)));
        }
        if self.start_cell() == Some(cell) {
            remarks.push(gettext("marked"));
        }
        if remarks.is_empty() {
            return words;
        }
        // They belong to the cell itself, and not to the last of its neighbours.
        match words.split_once(". ") {
            Some((own, around)) => format!("{own}, {}. {around}", remarks.join(", ")),
            None => format!("{words}, {}", remarks.join(", ")),
        }
    }

    /// The page's marks on a cell, and the player's own unless the page has pencilled it too.
    fn marks_on(&self, cell: Cell) -> Vec<Mark> {
        let page = self.imp().page.borrow();
        let pencil = self.pencil();
        let mut marks: Vec<Mark> = Vec::new();
        for &(marked, mark) in page.marks.iter().chain(&pencil.marks) {
            let is_repeat =
                |other: &Mark| *other == mark || (other.is_pencilled() && mark.is_pencilled());
            if marked == cell && !marks.iter().any(is_repeat) {
                marks.push(mark);
            }
        }
        marks
    }

    /// The cells that the page points out, in reading order.
    pub(super) fn marked_cells(&self) -> Vec<Cell> {
        let marked = self.imp().page.borrow().marked(|mark| ear::mark(mark).is_some());
        if marked.is_empty() { self.start_cell().into_iter().collect() } else { marked }
    }

    /// The cell that the game must begin with, until it has.
    fn start_cell(&self) -> Option<Cell> {
        let status = self.status();
        status
            .start
            .filter(|&cell| status.state == GameState::Ready && self.position()[cell].can_open())
    }

    /// Says the cell that an arrow has led to, and only as much of its place as has changed.
    pub(super) fn read_step(&self, axis: BoardAxis, is_at_edge: bool) {
        let cell = self.imp().cursor.get();
        let words = ear::step(&self.value(cell), self.position().grid(), cell, axis, is_at_edge);
        self.set_label(&words);
    }

    /// Says all that there is to say of the cursor's cell.
    pub(super) fn read_cell(&self) {
        let cell = self.imp().cursor.get();
        let place = names::place(self.position().grid(), cell);
        let value = self.value_with_needs(cell);
        let pause = if value.contains(". ") { '.' } else { ',' };
        self.set_label(&format!("{value}{pause} {place}"));
    }

    /// Says what has been typed into a cell, which the cursor may have left.
    pub(super) fn read_edited(&self, cell: Cell) {
        let position = self.position();
        let place = names::place(position.grid(), cell);
        self.set_label(&format!("{}, {place}", names::tile(position[cell])));
    }

    pub(super) fn read_neighbours(&self) {
        self.answer(&self.with_ear(|ear| ear.neighbours(self.imp().cursor.get())));
    }

    /// `is_blocked` tells that the cursor was to move, and could go no further.
    pub(super) fn read_line(&self, axis: BoardAxis, is_blocked: bool) {
        let line = self.with_ear(|ear| ear.line(self.imp().cursor.get(), axis, LINE_REACH));
        self.set_label(&if is_blocked { format!("{}, {line}", gettext("edge")) } else { line });
    }

    fn setup(&self) -> Setup {
        let position = self.position();
        Setup::new(position.grid(), position.assumed_mines(), self.status().luck)
            .unwrap_or_default()
    }

    pub(super) fn board_name(&self) -> String {
        join_sentences(&[names::category(self.setup())])
    }

    /// Says what is being played, before whatever else is to be said.
    pub fn introduce(&self, heading: &str) {
        self.answer(&join_sentences(&[heading, &names::board(self.setup())]));
    }

    /// Tells the key for “Why?”.
    pub fn tell_why_key(&self) {
        if let Some(key) = self.key_label(Binding::NextStep) {
            self.add_news(&gettext_f("{key} tells why.", &[("key", &key)]), "");
        }
    }

    pub(super) fn read_counters(&self) {
        let status = self.status().clone();
        self.answer(&gettext_f(
            "{board}. Mines left: {mines}. Time: {time}.",
            &[
                ("board", &names::board(self.setup())),
                ("mines", &status.mines_left),
                ("time", &names::clock(status.elapsed)),
            ],
        ));
    }

    /// Puts what a move has done into the label.
    pub(super) fn describe_change(&self, before: &GameStatus, changes: &Changes) {
        let after = self.status().clone();
        let has_moved = before.moves != after.moves;
        let cursor = self.imp().cursor.get();
        match (changes, after.state) {
            // The page tells of each move.
            _ if self.is_only_watched() && self.is_mapped() => {}
            (Changes::Cells(_), _) if !has_moved && before.paused == after.paused => {
                // While a button is down, its move is still to come.
                if !after.tense {
                    self.update_label();
                }
            }
            (_, GameState::Won) => self.set_label(&gettext("You won.")),
            (_, GameState::Lost) => self.set_label(&gettext("You lost.")),
            (Changes::Cells(cells), _) if has_moved && !after.paused => {
                // The page's marks are still those from before the move.
                let words =
                    self.with_ear(|ear| ear.opened(cursor, cells).or_else(|| ear.needs(cursor)));
                let words = words.unwrap_or_else(|| names::tile(self.position()[cursor]));
                self.set_label(&words);
            }
            _ => self.describe_cursor(),
        }
    }

    /// Has the board tell a newcomer its keys when it first speaks. Only a screen reader shows that.
    pub fn teach_keys(&self) {
        self.imp().speech.teaches_keys.set(true);
    }

    /// The name of the key that a command has, if it has one.
    pub(super) fn key_label(&self, binding: Binding) -> Option<String> {
        let keys = self.imp().settings.get().map(Keys::read).unwrap_or_default();
        let key = gdk::Key::from_name(keys.key(binding)?)?;
        Some(keys::spoken_name(key, gdk::ModifierType::empty()))
    }

    /// The keys to begin with, for a player who has yet to win a game.
    pub(super) fn key_lesson(&self) -> Option<String> {
        if self.imp().settings.get()?.boolean("tutorial-offered") {
            return None;
        }
        Some(gettext_f(
            "Arrows move, Space opens a cell, and {flag} flags it. {next} goes to the next number, and says how many more flags it needs. {row} reads the row, and Control with an arrow the next one. {marked} goes to a marked cell, and {repeat} repeats a message. F1 opens the path of puzzles, and Control with question mark lists every key.",
            &[
                ("flag", &self.key_label(Binding::Flag)?),
                ("next", &self.key_label(Binding::NextNumber)?),
                ("row", &self.key_label(Binding::ReadRow)?),
                ("marked", &self.key_label(Binding::NextMarked)?),
                ("repeat", &self.key_label(Binding::Repeat)?),
            ],
        ))
    }
}
