//! Following a game: what the board repaints, moves and plays when the game has changed.

use std::mem;

use flagstone_engine::rules::{Action, Cell, Position, Tile};
use gtk::{prelude::*, subclass::prelude::*};

use super::{BoardView, render};
use crate::session::{Changes, GameState, GameStatus};
use crate::ui::sound::{self, Sound};
use crate::ui::widgets;

impl BoardView {
    pub(super) fn show(&self, position: &Position, status: &GameStatus, changes: &Changes) {
        let mut shown = self.imp().shown.borrow_mut();
        let before = mem::replace(&mut shown.status, status.clone());
        let size = |position: &Position| (position.grid(), position.assumed_mines());
        let is_other_board = size(&shown.position) != size(position) || before.luck != status.luck;
        match changes {
            Changes::Cells(cells) => shown.position.update(position, cells),
            Changes::All => shown.position.clone_from(position),
        }
        if status.state != GameState::Lost {
            shown.exploded = None;
        } else if before.state != GameState::Lost || !changes.is_empty() {
            shown.exploded = position.tiles().iter().position(|&tile| tile == Tile::Exploded);
        }
        drop(shown);

        let is_pause_toggled = before.paused != status.paused;
        match changes {
            Changes::All => self.start_over(),
            Changes::Cells(_) if is_pause_toggled => self.repaint_all(),
            Changes::Cells(cells) => self.show_move(cells, &before, status),
        }
        if is_pause_toggled {
            widgets::set_css_class(self, "paused", status.paused);
        }
        self.describe_change(&before, changes);
        if is_other_board && status.state == GameState::Ready && self.is_mapped() {
            self.add_news(&self.board_name(), "");
        }
    }

    /// Repaints the cells that an input has changed, and plays its effect and its sound.
    fn show_move(&self, changed: &[Cell], before: &GameStatus, after: &GameStatus) {
        let mut cells = Vec::new();
        if before.pressed != after.pressed {
            cells.extend_from_slice(&before.pressed);
            cells.extend_from_slice(&after.pressed);
        }
        // One cell over the limit is enough to have everything repainted.
        cells.extend(changed.iter().take(render::MANY_CELLS + 1));
        if after.state.is_over() {
            self.stop_motion();
        } else if after.moves > before.moves {
            self.follow_move(changed);
        }
        if !cells.is_empty() {
            self.repaint(&cells);
        }
        if before.minus_flags != after.minus_flags || before.tense != after.tense {
            self.redraw();
        }
        if after.state.is_over() && !before.state.is_over() {
            self.play_ending();
        }
        if after.moves > before.moves && self.sounds() {
            sound::play(sound_of(after));
        }
    }

    /// Shows a position that has nothing to do with the last one.
    fn start_over(&self) {
        let imp = self.imp();
        let grid = self.position().grid();
        if grid != self.geometry().grid() {
            // These name cells that the new grid may not have.
            imp.hover.take();
            imp.page.take();
            imp.odds.take();
            self.show_grid(grid);
        }
        let start = self.status().start;
        imp.cursor.set(start.unwrap_or(grid.centre()));
        imp.is_cursor_placed.set(start.is_some());
        if let Some(start) = start {
            self.centre_on(start);
        }
        self.forget_pencil_marks();
        self.stop_effect();
        self.stop_motion();
        self.repaint_all();
    }
}

/// The sound of the move that has led to a status.
fn sound_of(status: &GameStatus) -> Sound {
    match (status.state, status.last_action) {
        (GameState::Lost, _) => Sound::Loss,
        (GameState::Won, _) if !status.by_computer => Sound::Win,
        (_, Some(Action::Chord)) => Sound::Chord,
        (_, Some(Action::Reveal)) => Sound::Reveal,
        _ => Sound::Flag,
    }
}
