//! The colours, lines and lettering that the plots share.

use gtk::cairo::{Context, Error};
use gtk::{gdk, pango, prelude::*};

/// Draws in the colours and the font of the current style.
pub struct PlotPen<'a> {
    pub cr: &'a Context,
    layout: pango::Layout,
    width: f64,
    text: gdk::RGBA,
    pub accent: gdk::RGBA,
    pub gold: gdk::RGBA,
    high_contrast: bool,
}

impl<'a> PlotPen<'a> {
    pub fn new(area: &gtk::DrawingArea, cr: &'a Context) -> Self {
        let style = area.style_context();
        let named = |name| style.lookup_color(name).unwrap_or_else(|| style.color());
        Self {
            cr,
            layout: area.create_pango_layout(None),
            width: area.width().into(),
            text: style.color(),
            accent: named("accent_color"),
            gold: named("yellow_3"),
            high_contrast: adw::StyleManager::default().is_high_contrast(),
        }
    }

    pub fn ink(&self, colour: gdk::RGBA, opacity: f64) {
        let opacity = if self.high_contrast { opacity.sqrt() } else { opacity };
        self.cr.set_source_color(&colour.with_alpha(colour.alpha() * opacity as f32));
    }

    pub fn outline(&self, width: f64) -> Result<(), Error> {
        self.ink(self.text, 0.9);
        self.cr.set_line_width(width);
        self.cr.stroke()
    }

    pub fn rule(&self, x: f64, y: f64, width: f64, height: f64) -> Result<(), Error> {
        self.ink(self.text, 0.14);
        self.cr.rectangle(x, y, width, height);
        self.cr.fill()
    }

    /// `anchor` is the fraction of the text's width and height that lies before the point.
    pub fn text(&self, text: &str, x: f64, y: f64, anchor: (f64, f64)) {
        self.layout.set_text(text);
        let (width, height) = self.layout.pixel_size();
        let (width, height) = (f64::from(width), f64::from(height));
        let x = (x - anchor.0 * width).min(self.width - width - 4.0);
        self.cr.move_to(x.round(), (y - anchor.1 * height).round());
        self.ink(self.text, 0.8);
        pangocairo::functions::show_layout(self.cr, &self.layout);
        self.cr.new_path();
    }
}
