//! Which part of the board is in view: fitting, zooming and scrolling.

use flagstone_engine::play::Point;
use flagstone_engine::rules::{Cell, Grid};
use gtk::{glib, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::close_up::CloseUpState;
use super::geometry::{Geometry, MAX_CELL, MIN_CELL};
use super::plane::{Rect, Size, Vec2};
use super::scale::{Raster, ScaleFactor};

const ZOOM_STEP: f64 = 1.15;

#[derive(Default)]
pub struct ViewportState {
    /// What rounding to whole pixels has left over of a zoom, so that small steps add up.
    zoom_remainder: std::cell::Cell<f64>,
    /// The cell size that the latest zoom led to.
    zoomed_to: std::cell::Cell<i32>,
    /// The place that a zoom in progress keeps still.
    zoom_anchor: std::cell::Cell<Option<Vec2>>,
    /// Whether the grid has had its first layout, which puts its middle in view.
    is_laid_out: std::cell::Cell<bool>,
    /// The cell that the first layout puts in the middle instead.
    pending_centre: std::cell::Cell<Option<Cell>>,
    pub(super) close_up: CloseUpState,
}

/// What a layout does to one scrollbar, in the widget's pixels.
struct AxisLayout {
    adjustment: gtk::Adjustment,
    /// The widget's length.
    page: f64,
    /// Where the board began in the widget.
    old_origin: f64,
    old_extent: f64,
    new_extent: f64,
    /// The place in the widget under which the board is to stay still.
    anchor: Option<f64>,
}

impl BoardView {
    pub(super) fn set_up_viewport(&self) {
        self.connect_cell_size_notify(|view| {
            view.forget_close_up();
            let anchor = view.imp().viewport.zoom_anchor.take().unwrap_or(view.middle());
            view.lay_out(Some(anchor));
        });
        Raster::connect_changed(self, |view| {
            let is_rescaled = ScaleFactor::of(view) != view.geometry().scale();
            let anchor = if is_rescaled { Some(view.middle()) } else { None };
            view.lay_out(anchor);
            view.redraw();
        });
        self.connect_notify_local(Some("hadjustment"), |view, _| {
            view.redraw_on(view.hadjustment());
        });
        self.connect_notify_local(Some("vadjustment"), |view, _| {
            view.redraw_on(view.vadjustment());
        });
    }

    /// Draws a frame whenever a scrollbar moves.
    fn redraw_on(&self, adjustment: Option<gtk::Adjustment>) {
        if let Some(adjustment) = adjustment {
            adjustment.connect_value_changed(glib::clone!(
                #[weak(rename_to = view)]
                self,
                move |_| view.queue_draw()
            ));
        }
    }

    pub(super) fn show_grid(&self, grid: Grid) {
        let imp = self.imp();
        let scale = ScaleFactor::of(self);
        self.forget_close_up();
        imp.geometry.set(Geometry::new(grid, self.cell_size(), Size::default(), scale));
        imp.viewport.is_laid_out.set(false);
        imp.viewport.pending_centre.set(None);
        self.lay_out(None);
    }

    /// Fits the geometry and the scrollbars to the widget. What is under `anchor` stays there.
    pub(super) fn lay_out(&self, anchor: Option<Vec2>) {
        let Some((horizontal, vertical)) = self.adjustments() else { return };
        if self.width() <= 0 {
            return;
        }
        let viewport = &self.imp().viewport;
        let old = self.geometry();
        let (left, top) = self.origin();
        let scale = ScaleFactor::of(self);
        let room_in = |length: i32| (f64::from(length - 2 * self.margin()) * scale.0) as i32;
        let room = Size { width: room_in(self.width()), height: room_in(self.height()) };
        let cell_size = self.close_up_size().unwrap_or(self.cell_size());
        let new = Geometry::new(old.grid(), cell_size, room, scale);
        let was_laid_out = viewport.is_laid_out.replace(true);
        let starts_centred = !was_laid_out || old.is_turned() != new.is_turned();
        self.imp().geometry.set(new);

        let across = AxisLayout {
            adjustment: horizontal,
            page: self.width().into(),
            old_origin: old.scale().to_widget(left),
            old_extent: old.scale().to_widget(old.extent().width),
            new_extent: scale.to_widget(new.extent().width),
            anchor: anchor.map(|(x, _)| x),
        };
        let down = AxisLayout {
            adjustment: vertical,
            page: self.height().into(),
            old_origin: old.scale().to_widget(top),
            old_extent: old.scale().to_widget(old.extent().height),
            new_extent: scale.to_widget(new.extent().height),
            anchor: anchor.map(|(_, y)| y),
        };
        let is_resized =
            [&across, &down].iter().any(|axis| axis.adjustment.page_size() != axis.page);
        let step = scale.to_widget(new.cell_width());
        for axis in [across, down] {
            let page = axis.page;
            let upper = page.max(axis.new_extent + f64::from(2 * self.margin()));
            let value = if starts_centred {
                (upper - page) / 2.0
            } else if let Some(anchor) = axis.anchor {
                let on_board = (anchor - axis.old_origin) * axis.new_extent / axis.old_extent;
                on_board + f64::from(self.margin()) - anchor
            } else {
                axis.adjustment.value()
            };
            axis.adjustment.configure(value.round(), 0.0, upper, step, page * 0.9, page);
        }

        // The start is centred at every layout, since the room may change again before the board
        // is first seen, as scrollbars come.
        let start = if anchor.is_none() { self.status().start } else { None };
        if let Some(cell) = viewport.pending_centre.take().or(start) {
            self.centre_on(cell);
        }
        // A page may have pointed something out before the board had its room.
        let first_mark = self.imp().page.borrow().marks.first().map(|&(cell, _)| cell);
        if let Some(cell) = first_mark
            && (starts_centred || is_resized)
        {
            self.scroll_to(cell);
        }
        self.frame_close_up();
        self.queue_draw();
    }

    /// Where the board's top left corner is in the widget, in the screen's pixels. A board that fits
    /// is centred, but a classic one stays right under its displays.
    pub(super) fn origin(&self) -> (i32, i32) {
        let scale = self.geometry().scale();
        let along = |length: i32, extent: i32, adjustment: Option<gtk::Adjustment>| {
            if scale.to_widget(extent) <= f64::from(length - 2 * self.margin()) {
                (scale.to_screen(length) - extent) / 2
            } else {
                let scrolled = adjustment.map_or(0.0, |adjustment| adjustment.value());
                scale.to_screen(f64::from(self.margin()) - scrolled)
            }
        };
        let extent = self.geometry().extent();
        let left = along(self.width(), extent.width, self.hadjustment());
        let top = along(self.height(), extent.height, self.vadjustment());
        (left, if self.is_classic() { top.min(scale.to_screen(self.margin())) } else { top })
    }

    /// The whole widget, measured from the board's corner.
    pub(super) fn widget_area(&self) -> Rect {
        let (left, top) = self.origin();
        let scale = self.geometry().scale();
        Rect {
            x: -left,
            y: -top,
            width: scale.to_screen(self.width()),
            height: scale.to_screen(self.height()),
        }
    }

    /// The part of the board that is in view.
    pub(super) fn visible_area(&self) -> Rect {
        let widget = self.widget_area();
        let extent = self.geometry().extent();
        let x = widget.x.max(0);
        let y = widget.y.max(0);
        Rect {
            x,
            y,
            width: widget.right().min(extent.width) - x,
            height: widget.bottom().min(extent.height) - y,
        }
    }

    /// The point of the board at a place.
    pub(super) fn locate(&self, place: Vec2) -> Point {
        self.pixel_at(place).map_or(Point::OUTSIDE, |(x, y)| self.geometry().locate(x, y))
    }

    /// GTK's own test would have the board and all its ancestors restyled first.
    pub(super) fn has_inside(&self, (x, y): Vec2) -> bool {
        (0.0..f64::from(self.width())).contains(&x) && (0.0..f64::from(self.height())).contains(&y)
    }

    /// The screen's pixel at a place, measured from the board's corner. What is scrolled out of
    /// view cannot be hit, nor can anything just after a close-up has moved it.
    pub(super) fn pixel_at(&self, place: Vec2) -> Option<Vec2> {
        if !self.has_inside(place) || self.is_settling() {
            return None;
        }
        let (left, top) = self.origin();
        let (x, y) = Raster::of(self).to_screen(place);
        Some((x - f64::from(left), y - f64::from(top)))
    }

    /// Drags the board by some pixels.
    pub(super) fn pan(&self, (right, down): Vec2) {
        if let Some((horizontal, vertical)) = self.adjustments() {
            horizontal.set_value(horizontal.value() - right);
            vertical.set_value(vertical.value() - down);
        }
    }

    /// Puts a cell as near the middle as it goes, now or at the first layout.
    pub fn centre_on(&self, cell: Cell) {
        let viewport = &self.imp().viewport;
        if !viewport.is_laid_out.get() {
            viewport.pending_centre.set(Some(cell));
            return;
        }
        let Some((horizontal, vertical)) = self.adjustments() else { return };
        let bounds = self.geometry().bounds(cell);
        let centre = |adjustment: &gtk::Adjustment, middle: i32| {
            let middle = self.geometry().scale().to_widget(middle);
            adjustment.set_value(middle + f64::from(self.margin()) - adjustment.page_size() / 2.0);
        };
        centre(&horizontal, bounds.x + bounds.width / 2);
        centre(&vertical, bounds.y + bounds.height / 2);
    }

    /// Scrolls just enough to show a cell and its neighbours.
    pub(super) fn scroll_to(&self, cell: Cell) {
        let Some((horizontal, vertical)) = self.adjustments() else { return };
        let bounds = self.geometry().bounds(cell);
        let scale = self.geometry().scale();
        let show = |adjustment: &gtk::Adjustment, start: i32, length: i32| {
            let lower = scale.to_widget(start - length);
            let upper = scale.to_widget(start + 2 * length) + f64::from(2 * self.margin());
            adjustment.clamp_page(lower, upper);
        };
        show(&horizontal, bounds.x, bounds.width);
        show(&vertical, bounds.y, bounds.height);
    }

    /// Zooms in, or out for a negative count, around the middle of the view.
    pub fn zoom_step(&self, steps: f64) {
        self.zoom_steps_at(steps, self.middle());
    }

    pub(super) fn zoom_steps_at(&self, steps: f64, anchor: Vec2) {
        self.zoom(ZOOM_STEP.powf(steps), anchor);
    }

    pub(super) fn zoom(&self, factor: f64, anchor: Vec2) {
        let viewport = &self.imp().viewport;
        // Hexagons round their size down to an even one, so a zoom starts from the size that was
        // asked for, where there is one.
        let old_size = if self.cell_size() > 0 && !self.is_close_up() {
            self.cell_size().into()
        } else {
            self.geometry().scale().to_widget(self.geometry().cell_width())
        };
        let exact = (old_size + viewport.zoom_remainder.get()) * factor;
        let exact = exact.clamp(MIN_CELL.into(), MAX_CELL.into());
        let new_size = exact.round();
        viewport.zoom_remainder.set(exact - new_size);
        viewport.zoom_anchor.set(Some(anchor));
        viewport.zoomed_to.set(new_size as i32);
        self.set_cell_size(new_size as i32);
    }

    /// Whether the cells have their size from a zoom, and not from the preferences.
    pub fn is_zoomed(&self) -> bool {
        self.cell_size() == self.imp().viewport.zoomed_to.get()
    }

    /// How much of some spare width and height the board needs to show all cells at their fixed size.
    pub fn room_wanted(&self, (spare_width, spare_height): (i32, i32)) -> (i32, i32) {
        // The scrolled window includes the room of the scrollbars, which go once the board fits.
        let Some(scroller) = self.parent() else { return (0, 0) };
        if self.cell_size() == 0 || scroller.width() == 0 {
            return (0, 0);
        }
        let scale = ScaleFactor::of(self);
        let width = scroller.width() - 2 * self.margin();
        let height = scroller.height() - 2 * self.margin();
        let lacking_with = |extra_width: i32| {
            let room = Size {
                width: scale.to_screen(width + extra_width),
                height: scale.to_screen(height),
            };
            let extent =
                Geometry::new(self.geometry().grid(), self.cell_size(), room, scale).extent();
            Size {
                width: scale.to_widget(extent.width).ceil() as i32 - width,
                height: scale.to_widget(extent.height).ceil() as i32 - height,
            }
        };
        let mut lacking = lacking_with(0);
        if lacking.height > spare_height {
            // More width lets a cube's layers stand side by side, and an upright board lie down.
            lacking = lacking_with(spare_width);
        }
        (lacking.width.clamp(0, spare_width), lacking.height.clamp(0, spare_height))
    }

    fn middle(&self) -> Vec2 {
        (f64::from(self.width()) / 2.0, f64::from(self.height()) / 2.0)
    }

    /// The horizontal and the vertical adjustment, once the board is in a scrolled window.
    pub(super) fn adjustments(&self) -> Option<(gtk::Adjustment, gtk::Adjustment)> {
        Some((self.hadjustment()?, self.vadjustment()?))
    }
}
