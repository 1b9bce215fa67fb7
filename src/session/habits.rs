//! The preferences of speed players that decide a new board, or what input reaches it.

use flagstone_engine::play::{Input, Round};
use flagstone_engine::rules::{Action, Setup};
use gtk::prelude::*;

use super::{BoardOverrides, Mode, NewBoard, Session};
use crate::store::settings;

impl Session {
    /// A board with the command line's wishes, and for a fresh one the preferences after them.
    /// A seed gives the same board to everyone.
    pub(super) fn dealt(&self, board: NewBoard) -> Round {
        let Some(setup) = board.unlaid() else { return board.round() };
        let (settings, (asked_for, mut wishes)) = (&self.store.settings, self.wishes.get());
        wishes.bbbv = wishes.bbbv.filter(|_| setup == asked_for);
        if matches!(board, NewBoard::Fresh(_)) {
            wishes.rule = wishes.rule.or_else(|| Some(settings::first_click(settings)));
            wishes.bbbv = wishes.bbbv.or_else(|| settings::bbbv_range(settings, setup));
        }
        NewBoard::Wished(Box::new(board), wishes).round()
    }

    /// The preferences have changed. They take the wishes' place, and apply at once to a new board.
    pub(super) fn redeal(&self) {
        self.wishes.take();
        if self.mode() == Mode::Free && self.game.round().record().board.is_none() {
            self.start(NewBoard::Fresh(self.usual()));
        }
    }

    pub(super) fn drop_bbbv_range(&self, setup: Setup) {
        self.wishes.set((setup, BoardOverrides { bbbv: None, ..self.wishes.get().1 }));
        settings::set_bbbv_range(&self.store.settings, setup, None);
    }

    /// The least and the most 3BV that this game's board was asked to have.
    pub fn bbbv_range(&self) -> Option<(u32, u32)> {
        self.game.round().record().board_options.bbbv
    }

    /// Whether an input would place a flag that the player has sworn off.
    pub(super) fn bars_flag(&self, input: Input) -> bool {
        matches!(self.game.round().intent(input), Some((Action::Flag, _)))
            && self.mode().rules().follows_preferences()
            && self.store.settings.boolean("no-flags")
    }
}
