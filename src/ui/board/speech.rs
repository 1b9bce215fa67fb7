//! What a screen reader says. It speaks the board's label whenever that changes, which is the
//! one way that works from GTK 4.8 on.

use std::cell::{Cell, RefCell};

use gtk::{prelude::*, subclass::prelude::*};

use super::Board;
use crate::live::game::GameState;
use crate::text::{gettext, gettext_f, names, ngettext_f};

#[derive(Default)]
pub struct State {
    said: RefCell<String>,
    /// The game's moves and covered safe cells when the last move was told.
    told: Cell<(u32, usize)>,
}

impl Board {
    pub fn say(&self, text: &str) {
        // The same label would be no change, and so not be spoken.
        let said = &self.imp().speech.said;
        let label = if *said.borrow() == text { format!("{text} ") } else { text.to_owned() };
        self.update_property(&[gtk::accessible::Property::Label(&label)]);
        said.replace(label);
    }

    pub(super) fn describe_cursor(&self) {
        self.say(&if self.game().paused() { gettext("Paused") } else { self.cursor_cell() });
    }

    /// Tells what a move has done. A board that was only loaded has opened nothing.
    pub(super) fn describe_move(&self, loaded: bool) {
        let game = self.game();
        let now = (game.moves(), game.round().safe_left());
        let before = self.imp().speech.told.replace(now);
        let news = match (game.state(), before.1.saturating_sub(now.1)) {
            _ if before == now && !loaded => return,
            (GameState::Won, _) => gettext("You won."),
            (GameState::Lost, _) => gettext("You lost."),
            (_, opened) if opened == 0 || loaded => return self.describe_cursor(),
            (_, opened) => ngettext_f("{n} cell opened.", "{n} cells opened.", opened, &[]),
        };
        self.say(&format!("{news} {}", self.cursor_cell()));
    }

    pub(super) fn read_neighbours(&self) {
        let around = self.game().setup().grid().neighbours(self.imp().cursor.get());
        let cells: Vec<String> = around.iter().map(|&cell| self.describe(cell)).collect();
        self.say(&cells.join("; "));
    }

    pub(super) fn read_counters(&self) {
        let game = self.game();
        self.say(&gettext_f(
            "{board}. Mines left: {mines}. Time: {time}.",
            &[
                ("board", &names::board(game.setup())),
                ("mines", &game.mines_left()),
                ("time", &names::clock(game.elapsed())),
            ],
        ));
    }

    /// A cell's place and content, with its odds while they show.
    fn describe(&self, cell: usize) -> String {
        let game = self.game();
        let position = game.position();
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
        self.describe(self.imp().cursor.get())
    }
}
