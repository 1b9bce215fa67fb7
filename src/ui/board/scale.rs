//! The screen's own pixels. At 150% a widget's pixel is one and a half of them, and whatever is not
//! drawn on whole ones is blurred.

use gtk::{glib, graphene, prelude::*};

use super::viewport::Place;

/// How many of the screen's pixels there are to one of a widget's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Scale {
    /// Before GTK 4.12 it is whole, and the compositor shrinks the window to any fraction.
    pub fn of(widget: &impl IsA<gtk::Widget>) -> Self {
        let surface = widget.native().and_then(|native| native.surface());
        let surface = surface.filter(|surface| surface.has_property("scale"));
        Self(surface.map_or(widget.scale_factor().into(), |surface| surface.property("scale")))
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
    pub scale: Scale,
    /// The widget's corner on its window, in the widget's pixels.
    place: Place,
}

impl Raster {
    pub fn of(widget: &impl IsA<gtk::Widget>) -> Self {
        let on_surface = widget.native().and_then(|native| {
            let at = widget.compute_point(&native, &graphene::Point::zero())?;
            let (left, top) = native.surface_transform();
            Some((left + f64::from(at.x()), top + f64::from(at.y())))
        });
        Self { scale: Scale::of(widget), place: on_surface.unwrap_or_default() }
    }

    /// The screen's pixel of the window that is nearest to the widget's corner.
    pub fn on_surface(self) -> Place {
        [self.place.0, self.place.1].map(|at| f64::from(self.scale.to_screen(at))).into()
    }

    /// The same, from the widget's corner and in its pixels.
    fn corner(self) -> Place {
        let (x, y) = self.on_surface();
        (self.scale.to_widget(x) - self.place.0, self.scale.to_widget(y) - self.place.1)
    }

    /// What is drawn from now on is in the screen's pixels.
    pub fn apply(self, snapshot: &gtk::Snapshot) {
        snapshot.translate(&graphene::Point::new(self.corner().0 as f32, self.corner().1 as f32));
        let shrink = self.scale.to_widget(1) as f32;
        snapshot.scale(shrink, shrink);
    }

    pub fn apply_to_cairo(self, cr: &gtk::cairo::Context) {
        cr.translate(self.corner().0, self.corner().1);
        cr.scale(self.scale.to_widget(1), self.scale.to_widget(1));
    }

    pub fn to_screen(self, (x, y): Place) -> Place {
        ((x - self.corner().0) * self.scale.0, (y - self.corner().1) * self.scale.0)
    }

    /// Calls a handler when it has changed. GTK reuses the picture of a widget that has only moved,
    /// or gone to another monitor, and has no signal for either.
    pub fn follow<W: IsA<gtk::Widget>>(widget: &W, changed: fn(&W)) {
        widget.connect_realize(move |widget| {
            let Some(clock) = widget.frame_clock() else { return };
            let (weak, last) = (widget.downgrade(), std::cell::Cell::new(Self::of(widget)));
            let watch = clock.connect_after_paint(move |_| {
                if let Some(widget) = weak.upgrade().filter(|widget| widget.is_mapped())
                    && last.replace(Self::of(&widget)) != last.get()
                {
                    changed(&widget);
                }
            });
            let watch =
                std::cell::Cell::<Option<(_, glib::SignalHandlerId)>>::new(Some((clock, watch)));
            widget.connect_unrealize(move |_| {
                watch.take().into_iter().for_each(|(clock, watch)| clock.disconnect(watch))
            });
        });
    }
}
