//! Fitting the page to the window. This libadwaita has no breakpoints, so the size is followed
//! through the scrolled windows' adjustments.

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib::{self, clone};

use super::Statistics;

/// From this width on, the overview sets things side by side.
const WIDE: i32 = 960;
/// Below this width the page is a phone's.
const NARROW: i32 = 620;

/// The size of the part of the page that is under its bars.
#[derive(Clone, Copy)]
pub struct TabSize {
    pub width: i32,
    pub height: i32,
}

impl TabSize {
    pub fn is_wide(self) -> bool {
        self.width >= WIDE
    }

    pub fn is_narrow(self) -> bool {
        self.width < NARROW
    }
}

/// Fits one part of the overview.
pub type Fitter = Box<dyn Fn(TabSize)>;

impl Statistics {
    pub(super) fn follow_room(&self) {
        let imp = self.imp();
        for adjustment in [
            imp.overview_scroller.hadjustment(),
            imp.overview_scroller.vadjustment(),
            imp.list_scroller.hadjustment(),
        ] {
            adjustment.connect_page_size_notify(clone!(
                #[weak(rename_to = place)]
                self,
                move |_| place.fit_soon()
            ));
        }
    }

    /// Sizes must not change while they are being handed out.
    fn fit_soon(&self) {
        let place = self.downgrade();
        glib::idle_add_local_full(glib::Priority::HIGH_IDLE, move || {
            if let Some(place) = place.upgrade() {
                place.fit();
            }
            glib::ControlFlow::Break
        });
    }

    pub(super) fn fit(&self) {
        let imp = self.imp();
        let room = self.room();
        for fitter in imp.fitters.borrow().iter() {
            fitter(room);
        }
        if self.lists_games() {
            self.fit_columns();
        }
    }

    /// Until the page has been laid out, this is the window's size.
    pub(super) fn room(&self) -> TabSize {
        let pages: &gtk::Widget = self.imp().pages.upcast_ref();
        let root = self.root().map(Cast::upcast::<gtk::Widget>);
        let measured = if pages.width() > 0 { pages } else { root.as_ref().unwrap_or(pages) };
        TabSize { width: measured.width(), height: measured.height() }
    }

    /// Runs `fitter` now and whenever the room changes, until the overview is made anew.
    pub(super) fn keep_fitted(&self, fitter: impl Fn(TabSize) + 'static) {
        fitter(self.room());
        self.imp().fitters.borrow_mut().push(Box::new(fitter));
    }

    /// Parts of the overview that stand side by side in a wide window, and else one under another.
    pub(super) fn side_by_side(&self, parts: &[gtk::Widget], spacing: i32) -> gtk::Box {
        let line = gtk::Box::builder().spacing(spacing).visible(!parts.is_empty()).build();
        for part in parts {
            line.append(part);
        }
        let fitted = line.clone();
        self.keep_fitted(move |room| {
            use gtk::Orientation::{Horizontal, Vertical};
            fitted.set_orientation(if room.is_wide() { Horizontal } else { Vertical });
            fitted.set_homogeneous(room.is_wide());
        });
        line
    }
}
