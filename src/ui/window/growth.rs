//! Growing the window around a board whose cells have a fixed size.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Grid;
use gtk::glib;

use super::Window;
use crate::ui::narrow;
use crate::ui::weak::Weakly;

#[derive(Default)]
pub struct State {
    /// The grid that the window last grew for. A size that the player gives it stays until another.
    grid: Cell<Option<Grid>>,
    /// Whether to look again after the next layout. The board may get only a part of the new room.
    is_growing: Cell<bool>,
}

impl Window {
    pub(super) fn follow_board_size(&self) {
        let (board, grow) = (self.board(), self.weakly(Self::start_growing));
        board.connect_cell_size_notify(move |board| {
            // Whoever zooms wants a closer look, in the window as it is.
            if !board.is_zoomed() {
                grow();
            }
        });
        let grow = self.weakly(Self::start_growing);
        self.imp().counters.connect_visible_notify(move |_| grow());
        let resized = self.weakly(|window| {
            if window.imp().growth.is_growing.get() {
                window.start_growing();
            }
        });
        board.connect_resize(move |_, _, _| resized());
    }

    pub(super) fn grow_for_new_grid(&self) {
        let grid = Some(self.session().game().setup().grid());
        if self.imp().growth.grid.replace(grid) != grid {
            self.start_growing();
        }
    }

    /// Waits for the layout of the next frame.
    fn start_growing(&self) {
        self.add_tick_callback(|window, _| {
            glib::idle_add_local_once(window.weakly(Self::grow));
            glib::ControlFlow::Break
        });
    }

    fn grow(&self) {
        let is_growing = &self.imp().growth.is_growing;
        is_growing.set(false);
        let Some((widest, tallest)) = narrow::largest_size(self.upcast_ref()) else { return };
        if self.is_maximized() || self.is_fullscreen() {
            return;
        }
        let (width, height) = self.default_size();
        let spare = ((widest - width).max(0), (tallest - height).max(0));
        let (wider, taller) = self.board().room_wanted(spare);
        if wider > 0 || taller > 0 {
            is_growing.set(true);
            self.set_default_size(width + wider, height + taller);
        }
    }
}
