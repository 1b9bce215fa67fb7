//! Which part of the board is in view: fitting, zooming and scrolling.

use std::cell::Cell as Slot;

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Cell, Grid};
use gtk::{glib, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::geometry::{Geometry, MAX_CELL, MIN_CELL, Rect};
use super::scale::{Raster, Scale};

/// Space around the board, which keeps its edge cells clear of the scrollbars.
pub const MARGIN: i32 = 12;

const ZOOM_STEP: f64 = 1.15;

/// A place in pixels. Input and the scrollbars count the widget's, and all that is drawn the screen's.
pub type Place = (f64, f64);

#[derive(Default)]
pub struct State {
    /// What rounding to whole pixels has left over of a zoom, so that small steps add up.
    zoom_rest: Slot<f64>,
    /// The cell size that the latest zoom led to.
    zoomed_to: Slot<i32>,
    /// The place that a zoom in progress keeps still.
    zoom_anchor: Slot<Option<Place>>,
    /// Whether the grid has had its first layout, which puts its middle in view.
    placed: Slot<bool>,
    /// The cell to put in the middle instead.
    wanted: Slot<Option<Cell>>,
}

impl BoardView {
    pub(super) fn set_up_viewport(&self) {
        self.connect_cell_size_notify(|board| {
            board.lay_out(Some(board.imp().viewport.zoom_anchor.take().unwrap_or(board.middle())));
        });
        Raster::follow(self, |board| {
            let is_rescaled = Scale::of(board) != board.geometry().scale();
            board.lay_out(is_rescaled.then(|| board.middle()));
            board.changed();
        });
        for property in ["hadjustment", "vadjustment"] {
            self.connect_notify_local(Some(property), |board, property| {
                if let Some(adjustment) = board.property::<Option<gtk::Adjustment>>(property.name())
                {
                    adjustment.connect_value_changed(glib::clone!(
                        #[weak]
                        board,
                        move |_| board.queue_draw()
                    ));
                }
            });
        }
    }

    pub(super) fn show_grid(&self, grid: Grid) {
        self.imp().geometry.set(Geometry::new(grid, self.cell_size(), (0, 0), Scale::of(self)));
        self.imp().viewport.placed.set(false);
        self.imp().viewport.wanted.take();
        self.lay_out(None);
    }

    /// Fits the geometry and the scrollbars to the widget. What is under `anchor` stays there.
    pub(super) fn lay_out(&self, anchor: Option<Place>) {
        let (Some([across, down]), 1..) = (self.adjustments(), self.width()) else {
            return;
        };
        let (old, origin, scale) = (self.geometry(), self.origin(), Scale::of(self));
        let room = [self.width(), self.height()]
            .map(|side| (f64::from(side - 2 * MARGIN) * scale.0) as i32);
        let new = Geometry::new(old.grid(), self.cell_size(), room.into(), scale);
        let placed = self.imp().viewport.placed.replace(true) && old.is_turned() == new.is_turned();
        self.imp().geometry.set(new);

        let axes = [
            (across, self.width(), old.extent().0, new.extent().0, origin.0, anchor.map(|at| at.0)),
            (down, self.height(), old.extent().1, new.extent().1, origin.1, anchor.map(|at| at.1)),
        ];
        for (adjustment, view, before, after, origin, anchor) in axes {
            let ([before, origin], after) =
                ([before, origin].map(|it| old.scale().to_widget(it)), scale.to_widget(after));
            let (page, upper) =
                (f64::from(view), f64::from(view).max(after + f64::from(2 * MARGIN)));
            let value = match anchor {
                _ if !placed => (upper - page) / 2.0,
                Some(at) => (at - origin) * after / before + f64::from(MARGIN) - at,
                None => adjustment.value(),
            };
            adjustment.configure(
                value.round(),
                0.0,
                upper,
                scale.to_widget(new.size()),
                page * 0.9,
                page,
            );
        }
        // The room may change again before the board is first seen, as scrollbars come.
        let wanted =
            self.imp().viewport.wanted.take().or(self.status().start.filter(|_| anchor.is_none()));
        wanted.inspect(|&cell| self.centre_on(cell));
        self.queue_draw();
    }

    /// Where the board's top left corner is in the widget, in the screen's pixels. A board that fits is centred.
    pub(super) fn origin(&self) -> (i32, i32) {
        let scale = self.geometry().scale();
        let axis = |view: i32, extent: i32, adjustment: Option<gtk::Adjustment>| match scale
            .to_widget(extent)
            <= f64::from(view - 2 * MARGIN)
        {
            true => (scale.to_screen(view) - extent) / 2,
            false => scale.to_screen(f64::from(MARGIN) - adjustment.map_or(0.0, |it| it.value())),
        };
        let (width, height) = self.geometry().extent();
        (
            axis(self.width(), width, self.hadjustment()),
            axis(self.height(), height, self.vadjustment()),
        )
    }

    /// The whole widget, from the board's corner.
    pub(super) fn area(&self) -> Rect {
        let ((left, top), scale) = (self.origin(), self.geometry().scale());
        Rect {
            x: -left,
            y: -top,
            width: scale.to_screen(self.width()),
            height: scale.to_screen(self.height()),
        }
    }

    /// The point of the board at a place. Cells that are scrolled out of view cannot be hit.
    pub(super) fn locate(&self, at: Place) -> Point {
        let ((left, top), (x, y)) = (self.origin(), Raster::of(self).to_screen(at));
        match self.contains(at.0, at.1) {
            true => self.geometry().locate(x - f64::from(left), y - f64::from(top)),
            false => Point::OUTSIDE,
        }
    }

    /// Drags the board by some pixels.
    pub(super) fn pan(&self, by: Place) {
        for (adjustment, by) in self.adjustments().into_iter().flatten().zip([by.0, by.1]) {
            adjustment.set_value(adjustment.value() - by);
        }
    }

    /// Puts a cell as near the middle as it goes, now or at the first layout.
    pub fn centre_on(&self, cell: Cell) {
        if !self.imp().viewport.placed.get() {
            return self.imp().viewport.wanted.set(Some(cell));
        }
        let bounds = self.geometry().bounds(cell);
        let middles = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
        for (adjustment, middle) in self.adjustments().into_iter().flatten().zip(middles) {
            let middle = self.geometry().scale().to_widget(middle);
            adjustment.set_value(middle + f64::from(MARGIN) - adjustment.page_size() / 2.0);
        }
    }

    /// Scrolls just enough to show a cell and its neighbours.
    pub(super) fn scroll_to(&self, cell: Cell) {
        let bounds = self.geometry().bounds(cell);
        let spans = [(bounds.x, bounds.width), (bounds.y, bounds.height)];
        for (adjustment, (from, size)) in self.adjustments().into_iter().flatten().zip(spans) {
            let [from, to] =
                [from - size, from + 2 * size].map(|it| self.geometry().scale().to_widget(it));
            adjustment.clamp_page(from, to + f64::from(2 * MARGIN));
        }
    }

    /// Zooms in, or out for a negative count, around the middle of the view.
    pub fn zoom_step(&self, steps: f64) {
        self.zoom_steps_at(steps, self.middle());
    }

    pub(super) fn zoom_steps_at(&self, steps: f64, anchor: Place) {
        self.zoom(ZOOM_STEP.powf(steps), anchor);
    }

    pub(super) fn zoom(&self, factor: f64, anchor: Place) {
        let state = &self.imp().viewport;
        // Hexagons round their size down to an even one, so the wish is what must grow.
        let fitted = self.geometry().scale().to_widget(self.geometry().size());
        let size = if self.cell_size() > 0 { self.cell_size().into() } else { fitted };
        let size = size + state.zoom_rest.get();
        let size = (size * factor).clamp(MIN_CELL.into(), MAX_CELL.into());
        state.zoom_rest.set(size - size.round());
        state.zoom_anchor.set(Some(anchor));
        state.zoomed_to.set(size.round() as i32);
        self.set_cell_size(size.round() as i32);
    }

    /// Whether the cells have their size from a zoom, and not from the preferences.
    pub fn is_zoomed(&self) -> bool {
        self.cell_size() == self.imp().viewport.zoomed_to.get()
    }

    /// How much of some spare width and height it needs, to show all cells at their fixed size.
    pub fn room_wanted(&self, spare: (i32, i32)) -> (i32, i32) {
        // The scrolled window includes the room of the scrollbars, which go once the board fits.
        let Some(view) = self.parent() else { return (0, 0) };
        if self.cell_size() == 0 || view.width() == 0 {
            return (0, 0);
        }
        let (grid, scale) = (self.geometry().grid(), Scale::of(self));
        let (width, height) = (view.width() - 2 * MARGIN, view.height() - 2 * MARGIN);
        let lacking_with = |wider: i32| {
            let room = (scale.to_screen(width + wider), scale.to_screen(height));
            let extent = Geometry::new(grid, self.cell_size(), room, scale).extent();
            let length = |pixels: i32| scale.to_widget(pixels).ceil() as i32;
            (length(extent.0) - width, length(extent.1) - height)
        };
        let (mut wider, mut taller) = lacking_with(0);
        if taller > spare.1 {
            // More width lets a cube's layers stand side by side, and an upright board lie down.
            (wider, taller) = lacking_with(spare.0);
        }
        (wider.clamp(0, spare.0), taller.clamp(0, spare.1))
    }

    pub(super) fn middle(&self) -> Place {
        (f64::from(self.width()) / 2.0, f64::from(self.height()) / 2.0)
    }

    fn adjustments(&self) -> Option<[gtk::Adjustment; 2]> {
        Some([self.hadjustment()?, self.vadjustment()?])
    }
}
