//! The board as a picture to be passed on.

use gtk::{gdk, graphene, prelude::*};

use super::Board;
use super::viewport::MARGIN;

impl Board {
    /// As much of it as is in view, on the window's colour.
    pub fn picture(&self) -> Option<gdk::Texture> {
        let ((left, top), (width, height)) = (self.origin(), self.geometry().extent());
        let whole = graphene::Rect::new(left as f32, top as f32, width as f32, height as f32)
            .inset_r(-MARGIN as f32, -MARGIN as f32);
        let part = whole.intersection(&graphene::Rect::new(
            0.0,
            0.0,
            self.width() as f32,
            self.height() as f32,
        ))?;
        let (snapshot, scale) = (gtk::Snapshot::new(), self.scale_factor() as f32);
        snapshot.scale(scale, scale);
        snapshot.append_color(&self.style_context().lookup_color("window_bg_color")?, &part);
        self.render(&snapshot);
        Some(
            self.native()?
                .renderer()?
                .render_texture(snapshot.to_node()?, Some(&part.scale(scale, scale))),
        )
    }
}
