//! Answering a click before GTK's next frame.
//!
//! Under X11 a frame waits out the 16 ms since the last one, restyles every ancestor of a pressed
//! widget, and asks the server for the work area three times. That takes longer than drawing the
//! cells. So where the window is plain pixels, the cells go there at once, and the frame follows with
//! the same picture and the counters. With a GPU or Wayland, only a frame can reach the screen.

use std::cell::RefCell;
use std::ffi::c_int;
use std::mem::MaybeUninit;

use flagstone_engine::rules::Cell;
use gdk4_x11::{X11Display, X11Surface};
use gtk::cairo::{self, Context, Format, ImageSurface};
use gtk::{gsk, prelude::*, subclass::prelude::*};
use x11::xlib;

use super::BoardView;
use super::plane::Rect;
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
pub struct EarlyPainting {
    /// The X11 window, while the board is mapped and GTK draws it with cairo.
    window: RefCell<Option<cairo::Surface>>,
    /// Whether the player's own input is being answered.
    pub is_answering_input: std::cell::Cell<bool>,
}

impl BoardView {
    pub(super) fn set_up_early_painting(&self) {
        self.connect_map(|view| {
            view.imp().early.window.replace(view.x11_window());
        });
        self.connect_unmap(|view| {
            view.imp().early.window.replace(None);
        });
    }

    fn x11_window(&self) -> Option<cairo::Surface> {
        let native = self.native()?;
        if !native.renderer()?.is::<gsk::CairoRenderer>() {
            return None;
        }
        let window = native.surface().and_downcast::<X11Surface>()?.xid();
        let display = self.display().downcast::<X11Display>().ok()?;
        // The surface is as large as a window can be, so it need not follow the window's size.
        let side = i16::MAX.into();
        // SAFETY: the attributes are read only once they are written, and the surface is dropped
        // when the board is unmapped, which is before the window goes.
        unsafe {
            let display = gdk4_x11::ffi::gdk_x11_display_get_xdisplay(display.as_ptr()).cast();
            let mut attributes = MaybeUninit::uninit();
            if xlib::XGetWindowAttributes(display, window, attributes.as_mut_ptr()) == 0 {
                return None;
            }
            let visual = attributes.assume_init().visual;
            let surface = cairo_xlib_surface_create(display, window, visual, side, side);
            cairo::Surface::from_raw_full(surface).ok()
        }
    }

    /// Paints cells straight onto the window, if the player's input has changed them.
    pub(super) fn paint_early(&self, cells: &[Cell]) {
        let early = &self.imp().early;
        if !early.is_answering_input.get() || cells.len() > MANY_CELLS {
            return;
        }
        let Some(window) = early.window.borrow().clone() else { return };
        let geometry = self.geometry();
        if let Some(bounds) = cells.iter().map(|&cell| geometry.bounds(cell)).reduce(Rect::union)
            && let Some(area) = bounds.intersection(self.visible_area())
        {
            // If this fails, the next frame still paints the cells.
            let _ = self.paint_on_window(&window, area);
        }
    }

    fn paint_on_window(&self, window: &cairo::Surface, area: Rect) -> Result<(), cairo::Error> {
        let image = ImageSurface::create(Format::Rgb24, area.width, area.height)?;
        let cr = Context::new(&image)?;
        self.palette().bed.apply(&cr);
        cr.paint()?;
        if !self.paint_cells(&cr, area)? {
            return Ok(());
        }

        let (widget_x, widget_y) = Raster::of(self).on_surface();
        let (left, top) = self.origin();
        let x = widget_x + f64::from(left + area.x);
        let y = widget_y + f64::from(top + area.y);
        let cr = Context::new(window)?;
        cr.set_source_surface(&image, x, y)?;
        cr.paint()?;
        window.flush();
        self.display().flush();
        Ok(())
    }
}
