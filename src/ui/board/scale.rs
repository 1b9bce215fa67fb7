//! Converting between a widget's pixels and the screen's own.
//!
//! At 150% a widget's pixel is one and a half of the screen's, and whatever is not drawn on whole
//! ones is blurred.

use std::cell::Cell;

use gtk::{cairo, graphene, prelude::*};

use super::plane::Vec2;

/// How many of the screen's pixels there are to one of a widget's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScaleFactor(pub f64);

impl Default for ScaleFactor {
    fn default() -> Self {
        Self(1.0)
    }
}

impl ScaleFactor {
    /// Before GTK 4.12 the factor is whole, and the compositor shrinks the window to any fraction.
    pub fn of(widget: &impl IsA<gtk::Widget>) -> Self {
        match widget.native().and_then(|native| native.surface()) {
            Some(surface) if surface.has_property("scale") => Self(surface.property("scale")),
            _ => Self(widget.scale_factor().into()),
        }
    }

    pub fn to_screen(self, length: impl Into<f64>) -> i32 {
        (length.into() * self.0).round() as i32
    }

    pub fn to_widget(self, length: impl Into<f64>) -> f64 {
        length.into() / self.0
    }
}

/// Where the screen's pixels lie in a widget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Raster {
    pub scale: ScaleFactor,
    /// The widget's corner on its window, in the widget's pixels.
    corner: Vec2,
}

impl Raster {
    pub fn of(widget: &impl IsA<gtk::Widget>) -> Self {
        let mut corner = (0.0, 0.0);
        if let Some(native) = widget.native()
            && let Some(point) = widget.compute_point(&native, &graphene::Point::zero())
        {
            let (left, top) = native.surface_transform();
            corner = (left + f64::from(point.x()), top + f64::from(point.y()));
        }
        Self { scale: ScaleFactor::of(widget), corner }
    }

    /// The screen's pixel on the window that is nearest to the widget's corner.
    pub fn on_surface(self) -> Vec2 {
        let (x, y) = self.corner;
        (self.scale.to_screen(x).into(), self.scale.to_screen(y).into())
    }

    /// The step from the widget's corner to [`Self::on_surface`], in the widget's pixels.
    fn offset(self) -> Vec2 {
        let (x, y) = self.on_surface();
        (self.scale.to_widget(x) - self.corner.0, self.scale.to_widget(y) - self.corner.1)
    }

    /// Makes a snapshot count the screen's pixels.
    pub fn apply(self, snapshot: &gtk::Snapshot) {
        let (x, y) = self.offset();
        snapshot.translate(&graphene::Point::new(x as f32, y as f32));
        let shrink = self.scale.to_widget(1) as f32;
        snapshot.scale(shrink, shrink);
    }

    /// Makes a cairo context count the screen's pixels.
    pub fn apply_to_cairo(self, cr: &cairo::Context) {
        let (x, y) = self.offset();
        cr.translate(x, y);
        let shrink = self.scale.to_widget(1);
        cr.scale(shrink, shrink);
    }

    /// Draws a small widget by way of an image, on a context and a size that count the screen's
    /// pixels. GTK's cairo renderer would otherwise fill every path again in each frame near it.
    pub fn draw_flattened(
        widget: &impl IsA<gtk::Widget>,
        cr: &cairo::Context,
        draw: impl FnOnce(&cairo::Context, Vec2) -> Result<(), cairo::Error>,
    ) -> Result<(), cairo::Error> {
        let raster = Self::of(widget);
        let width = raster.scale.to_screen(widget.width());
        let height = raster.scale.to_screen(widget.height());
        let image = cairo::ImageSurface::create(cairo::Format::ARgb32, width, height)?;
        draw(&cairo::Context::new(&image)?, (width.into(), height.into()))?;
        raster.apply_to_cairo(cr);
        cr.set_source_surface(&image, 0.0, 0.0)?;
        cr.paint()
    }

    pub fn to_screen(self, (x, y): Vec2) -> Vec2 {
        let (left, top) = self.offset();
        ((x - left) * self.scale.0, (y - top) * self.scale.0)
    }

    /// Calls a handler whenever a widget's raster has changed. GTK reuses the picture of a widget
    /// that has only moved, or gone to another monitor, and has no signal for either.
    pub fn connect_changed<W: IsA<gtk::Widget>>(widget: &W, handler: fn(&W)) {
        widget.connect_realize(move |widget| Self::watch_frames(widget, handler));
    }

    /// Compares the raster after each frame, until the widget is unrealized.
    fn watch_frames<W: IsA<gtk::Widget>>(widget: &W, handler: fn(&W)) {
        let Some(clock) = widget.frame_clock() else { return };
        let last = Cell::new(Self::of(widget));
        let weak_widget = widget.downgrade();
        let handler_id = clock.connect_after_paint(move |_| {
            if let Some(widget) = weak_widget.upgrade()
                && widget.is_mapped()
            {
                let raster = Self::of(&widget);
                if last.replace(raster) != raster {
                    handler(&widget);
                }
            }
        });
        let connection = Cell::new(Some((clock, handler_id)));
        widget.connect_unrealize(move |_| {
            if let Some((clock, handler_id)) = connection.take() {
                clock.disconnect(handler_id);
            }
        });
    }
}
