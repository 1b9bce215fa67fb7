//! A replay's or a ghost's pointer: its recent path, and a ring for each press.

use std::f64::consts::TAU;

use flagstone_engine::play::Point;
use gtk::cairo::{Context, Error, LineCap};
use gtk::{graphene, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::viewport::Place;
use crate::ui::art::{self, Colour};

/// How far the drawing reaches beyond the path, in pixels.
const REACH: f32 = 20.0;

impl BoardView {
    /// Each point comes with whether a button went down there. The last is the pointer.
    pub fn show_trail(&self, trail: Vec<(Point, bool)>) {
        if *self.imp().trail.borrow() != trail {
            trail
                .last()
                .and_then(|last| last.0.cell(self.geometry().grid()))
                .inspect(|&cell| self.scroll_to(cell));
            self.imp().trail.replace(trail);
            self.queue_draw();
        }
    }

    /// As [`Self::show_trail`], but in colour, and the view stays where the player has it.
    pub fn show_rivals_trail(&self, trail: Vec<(Point, bool)>) {
        self.imp().trail_is_rivals.set(true);
        if self.imp().trail.replace(trail) != *self.imp().trail.borrow() {
            self.queue_draw();
        }
    }

    pub(super) fn render_trail(&self, snapshot: &gtk::Snapshot) {
        let (trail, scale) = (self.imp().trail.borrow(), self.geometry().scale());
        let place =
            |at| self.geometry().place(at).map(|(x, y)| (scale.to_widget(x), scale.to_widget(y)));
        let places: Vec<(Place, bool)> =
            trail.iter().filter_map(|&(at, press)| Some((place(at)?, press))).collect();
        let around = |&((x, y), _): &(Place, bool)| {
            graphene::Rect::new(x as f32 - REACH, y as f32 - REACH, 2.0 * REACH, 2.0 * REACH)
        };
        if let Some(bounds) = places.iter().map(around).reduce(|a, b| a.union(&b)) {
            let (view, scale) = (graphene::Rect::from(self.view()), scale.0);
            let bounds = bounds.scale(scale as f32, scale as f32).round_extents();
            // GTK reports a context in error by itself.
            let _ = bounds.intersection(&view).map(|bounds| {
                let cr = snapshot.append_cairo(&bounds);
                cr.scale(scale, scale);
                let colour = self.style().palette.pen(crate::present::page::Letter(0)).colour;
                draw(&cr, &places, colour, self.imp().trail_is_rivals.get())
            });
        }
    }
}

fn draw(
    cr: &Context,
    places: &[(Place, bool)],
    colour: Colour,
    is_rivals: bool,
) -> Result<(), Error> {
    let [red, green, blue] = colour.channels();
    let mut last = places[0].0;
    cr.set_line_width(2.5);
    cr.set_line_cap(LineCap::Round);
    for (index, &((x, y), press)) in places.iter().enumerate() {
        cr.set_source_rgba(
            red,
            green,
            blue,
            0.25 + 0.75 * (index + 1) as f64 / places.len() as f64,
        );
        cr.move_to(last.0, last.1);
        cr.line_to(x, y);
        if press {
            cr.new_sub_path();
            cr.arc(x, y, 8.0, 0.0, TAU);
        }
        cr.stroke()?;
        last = (x, y);
    }
    art::polygon(
        cr,
        [(0.0, 0.0), (12.0, 11.0), (5.0, 11.5), (0.0, 16.0)].map(|(x, y)| (last.0 + x, last.1 + y)),
    );
    let (fill, edge) =
        if is_rivals { (colour, Colour::WHITE) } else { (Colour::WHITE, Colour::BLACK) };
    fill.apply(cr);
    cr.fill_preserve()?;
    edge.apply(cr);
    cr.set_line_width(1.2);
    cr.stroke()
}
