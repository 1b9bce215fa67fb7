//! The board as a picture to be passed on.

use gtk::{gdk, graphene, prelude::*};

use super::BoardView;
use super::geometry::Rect;
use super::viewport::MARGIN;

impl BoardView {
    /// As much of it as is in view, on the window's colour.
    pub fn picture(&self) -> Option<gdk::Texture> {
        let ((left, top), (width, height), area) =
            (self.origin(), self.geometry().extent(), self.area());
        let margin = self.geometry().scale().to_screen(MARGIN) as f32;
        let whole =
            graphene::Rect::from(Rect { x: left, y: top, width, height }).inset_r(-margin, -margin);
        let (part, snapshot) =
            (whole.intersection(&Rect { x: 0, y: 0, ..area }.into())?, gtk::Snapshot::new());
        snapshot.append_color(&self.style_context().lookup_color("window_bg_color")?, &part);
        self.render(&snapshot);
        Some(self.native()?.renderer()?.render_texture(snapshot.to_node()?, Some(&part)))
    }
}
