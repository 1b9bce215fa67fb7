//! Answering a click before GTK's next frame.
//!
//! Under X11 a frame waits out the 16 ms since the last one, restyles every ancestor of a pressed
//! widget, and asks the server for the work area three times. That takes longer than drawing the
//! cells. So where the window is plain pixels, the cells go there at once, and the frame follows with
//! the same picture and the counters. With a GPU or Wayland, only a frame can reach the screen.

use std::cell::{Cell as Slot, RefCell};
use std::ffi::c_int;
use std::mem::MaybeUninit;

use flagstone_engine::rules::Cell;
use gdk4_x11::{X11Display, X11Surface};
use gtk::cairo::{self, Context, Format, ImageSurface};
use gtk::{gsk, prelude::*, subclass::prelude::*};
use x11::xlib;

use super::BoardView;
use super::geometry::Rect;
use super::render::MANY_CELLS;
use super::scale::Raster;

unsafe extern "C" {
    fn cairo_xlib_surface_create(
        display: *mut xlib::Display,
        window: xlib::Drawable,
        visual: *mut xlib::Visual,
        width: c_int,
        height: c_int,
    ) -> *mut cairo::ffi::cairo_surface_t;
}

#[derive(Default)]
pub struct State {
    window: RefCell<Option<cairo::Surface>>,
    /// Whether the player's own input is being answered.
    pub is_wanted: Slot<bool>,
}

impl BoardView {
    pub(super) fn set_up_early_painting(&self) {
        self.connect_map(|board| _ = board.imp().early.window.replace(board.x11_window()));
        self.connect_unmap(|board| _ = board.imp().early.window.take());
    }

    fn x11_window(&self) -> Option<cairo::Surface> {
        let native = self
            .native()
            .filter(|it| it.renderer().is_some_and(|it| it.is::<gsk::CairoRenderer>()))?;
        let window = native.surface().and_downcast::<X11Surface>()?.xid();
        let (display, side) = (self.display().downcast::<X11Display>().ok()?, i16::MAX.into());
        // SAFETY: the attributes are read only once they are written, and the surface is dropped
        // when the board is unmapped, which is before the window goes.
        unsafe {
            let display = gdk4_x11::ffi::gdk_x11_display_get_xdisplay(display.as_ptr()).cast();
            let mut about = MaybeUninit::uninit();
            (xlib::XGetWindowAttributes(display, window, about.as_mut_ptr()) != 0).then_some(())?;
            let surface =
                cairo_xlib_surface_create(display, window, about.assume_init().visual, side, side);
            cairo::Surface::from_raw_full(surface).ok()
        }
    }

    /// Where this does nothing or fails, the frame does it.
    pub(super) fn paint_early(&self, cells: &[Cell]) -> Option<()> {
        let state = &self.imp().early;
        let window = state
            .window
            .borrow()
            .clone()
            .filter(|_| state.is_wanted.get() && cells.len() <= MANY_CELLS)?;
        let bounds = cells.iter().map(|&cell| self.geometry().bounds(cell));
        let part = bounds.reduce(Rect::union)?.within(self.view())?;
        let image = ImageSurface::create(Format::Rgb24, part.width, part.height).ok()?;
        let cr = Context::new(&image).ok()?;
        cr.set_source_color(&self.style_context().lookup_color("window_bg_color")?);
        cr.paint().ok()?;
        self.paint_cells(&cr, part)?;

        let ((x, y), (left, top)) = (Raster::of(self).on_surface(), self.origin());
        let cr = Context::new(&window).ok()?;
        cr.set_source_surface(&image, x + f64::from(left + part.x), y + f64::from(top + part.y))
            .ok()?;
        cr.paint().ok()?;
        window.flush();
        self.display().flush();
        Some(())
    }
}
