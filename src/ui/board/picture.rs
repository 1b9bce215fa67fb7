//! The board as a picture to be passed on.

use gtk::{gdk, graphene, prelude::*};

use super::BoardView;
use super::geometry::MARGIN;
use super::plane::{Rect, Size};

impl BoardView {
    /// Renders as much of the board as is in view, on the window's colour.
    pub fn picture(&self) -> Option<gdk::Texture> {
        let (x, y) = self.origin();
        let Size { width, height } = self.geometry().extent();
        let margin = self.geometry().scale().to_screen(MARGIN) as f32;
        let whole = graphene::Rect::from(Rect { x, y, width, height }).inset_r(-margin, -margin);
        let widget = Rect { x: 0, y: 0, ..self.widget_area() };
        let visible = whole.intersection(&widget.into())?;

        let snapshot = gtk::Snapshot::new();
        snapshot.append_color(&self.style_context().lookup_color("window_bg_color")?, &visible);
        self.render(&snapshot);
        let renderer = self.native()?.renderer()?;
        Some(renderer.render_texture(snapshot.to_node()?, Some(&visible)))
    }
}
