//! Growing the window around a board whose cells have a fixed size.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Grid;
use gtk::glib;

use super::Window;
use crate::ui::narrow;

#[derive(Default)]
pub struct WindowGrowth {
    /// The grid that the window last grew for. A size that the player gives it stays until another.
    grid: Cell<Option<Grid>>,
    /// Whether to look again after the next layout. The board may get only a part of the new room.
    is_growing: Cell<bool>,
}

impl Window {
    pub(super) fn follow_board_size(&self) {
        self.board().connect_cell_size_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |board| {
                // Whoever zooms wants a closer look, in the window as it is.
                if !board.is_zoomed() {
                    window.after_next_frame(Self::grow);
                }
            }
        ));
        self.imp().counters.connect_visible_notify(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.after_next_frame(Self::grow)
        ));
        self.board().connect_resize(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |_, _, _| {
                if window.imp().growth.is_growing.get() {
                    window.after_next_frame(Self::grow);
                }
            }
        ));
    }

    pub(super) fn grow_for_new_grid(&self) {
        let grid = Some(self.session().game().setup().grid());
        if self.imp().growth.grid.replace(grid) != grid {
            self.after_next_frame(Self::grow);
        }
    }

    /// It needs the layout of the board as it is to be shown.
    fn grow(&self) {
        let is_growing = &self.imp().growth.is_growing;
        is_growing.set(false);
        let Some((max_width, max_height)) = narrow::largest_size(self.upcast_ref()) else { return };
        if self.is_maximized() || self.is_fullscreen() {
            return;
        }
        let (width, height) = self.default_size();
        let spare = ((max_width - width).max(0), (max_height - height).max(0));
        let (wider, taller) = self.board().room_wanted(spare);
        if wider > 0 || taller > 0 {
            is_growing.set(true);
            self.set_default_size(width + wider, height + taller);
        }
    }
}
