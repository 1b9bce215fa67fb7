//! The player's choices for new boards, which outlast any one activity.

use std::cell::Cell;

use flagstone_engine::play::Round;
use flagstone_engine::rules::Setup;
use gtk::gio;

use super::new_board::{BoardOverrides, NewBoard};
use crate::store::settings;

pub struct BoardChoice {
    settings: gio::Settings,
    /// The latest kind of board that the player chose.
    latest: Cell<Setup>,
    /// The latest kind of board other than the Evil level.
    before_evil: Cell<Setup>,
    overrides: Cell<BoardOverrides>,
    /// The kind of board that the overrides came with. Their range of 3BV suits no other.
    overridden: Cell<Option<Setup>>,
}

impl BoardChoice {
    pub fn new(settings: gio::Settings, latest: Setup) -> Self {
        Self {
            before_evil: Cell::new(settings::board_before_evil(&settings)),
            settings,
            latest: Cell::new(latest),
            overrides: Cell::default(),
            overridden: Cell::default(),
        }
    }

    pub fn latest(&self) -> Setup {
        self.latest.get()
    }

    pub fn set_latest(&self, setup: Setup) {
        self.latest.set(setup);
    }

    /// The `usual` board, unless that is the Evil level, whose rules are not the player's choice.
    pub fn own_rules(&self, usual: Setup) -> Setup {
        if usual == Setup::evil() { self.before_evil.get() } else { usual }
    }

    /// Remembers the player's own rules, in case the next board is the Evil level.
    pub fn keep_own_rules(&self, usual: Setup) {
        self.before_evil.set(self.own_rules(usual));
    }

    pub fn set_overrides(&self, board: &NewBoard, overrides: BoardOverrides) {
        self.overridden.set(board.unlaid());
        self.overrides.set(overrides);
    }

    pub fn clear_overrides(&self) {
        self.overrides.take();
    }

    /// Takes a range of 3BV out of both the overrides and the preferences.
    pub fn drop_bbbv_range(&self, setup: Setup) {
        self.overrides.set(BoardOverrides { bbbv: None, ..self.overrides.get() });
        settings::set_bbbv_range(&self.settings, setup, None);
    }

    /// A round on a board, with the overrides and, where they are silent, the preferences. A seed
    /// ignores the preferences, so that it gives the same board to everyone.
    pub fn round(&self, board: NewBoard) -> Round {
        let mut overrides = self.overrides.get();
        if board.unlaid() != self.overridden.get() {
            overrides.bbbv = None;
        }
        if let NewBoard::Fresh(setup) = board {
            overrides.rule.get_or_insert_with(|| settings::first_click(&self.settings));
            overrides.bbbv = overrides.bbbv.or_else(|| settings::bbbv_range(&self.settings, setup));
        }
        Round::new(board.record(overrides)).expect("a new record is sound")
    }
}
