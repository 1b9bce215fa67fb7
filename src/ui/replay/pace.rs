//! A replay's solved 3BV over time, beside that of the player's best.

use std::iter;
use std::rc::Rc;

use flagstone_engine::counters::PaceCurve;
use gtk::cairo::{Context, Error};
use gtk::{gdk, glib, prelude::*};

use crate::activity::replay::PaceComparison;
use crate::present::{Values, gettext, gettext_f, names};
use crate::ui::art::Colour;

pub const HEIGHT: i32 = 76;
const OWN_COLOUR: Colour = Colour(0x3584e4);
/// A curve needs no more steps than a screen has pixels.
const MAX_STEPS: usize = 2000;

pub struct PaceChart {
    /// The record's clock at the first reveal.
    pub began: u32,
    pub pace: Rc<PaceComparison>,
}

impl PaceChart {
    /// What the lines are, this game's first.
    pub fn legend(&self) -> Vec<String> {
        let own = &self.pace.own;
        let mut legend = vec![gettext("Solved 3BV")];
        if let Some(best) = &self.pace.best {
            let time = names::time(best.times.last().copied().unwrap_or_default());
            let values: Values = &[("time", &time), ("bbbv", &best.bbbv)];
            let is_own_best = own.times.len() == own.bbbv && own.times.last() < best.times.last();
            legend.push(if is_own_best {
                gettext_f("Your best other game: {time}, 3BV {bbbv}", values)
            } else {
                gettext_f("Your best: {time}, 3BV {bbbv}", values)
            });
        }
        legend
    }

    /// `x_of` tells where a time on the record's clock is across the area, which ends at `end`.
    pub fn draw(
        &self,
        area: &gtk::DrawingArea,
        cr: &Context,
        end: u32,
        x_of: impl Fn(u32) -> f64,
    ) -> Result<(), Error> {
        let ink = area.style_context().color();
        let floor = f64::from(area.height()) - 2.0;
        let max_solved = self.curves().map(|curve| self.times_until(curve, end).len()).max();
        let max_solved = max_solved.unwrap_or(0).max(1) as f64;
        let y_of = |solved: usize| floor - (floor - 2.0) * solved as f64 / max_solved;

        cr.set_line_width(2.0);
        for (index, (curve, name)) in self.curves().zip(self.legend()).enumerate() {
            if index == 0 {
                OWN_COLOUR.apply(cr);
            } else {
                set_ink(cr, ink, 0.65);
                cr.set_dash(&[5.0, 3.0], 0.0);
            }
            let times = self.times_until(curve, end);
            let stride = times.len().div_ceil(MAX_STEPS).max(1);
            cr.move_to(x_of(self.began), floor);
            for (solved, &ms) in times.iter().enumerate().step_by(stride) {
                let x = x_of(self.began + ms);
                cr.line_to(x, y_of(solved));
                cr.line_to(x, y_of(solved + 1));
            }
            if times.len() < curve.bbbv {
                cr.line_to(x_of(end), y_of(times.len()));
            }

            // Its line in the legend is a sample of the stroke, and then the name.
            let text = area.create_pango_layout(None);
            text.set_markup(&format!("<small>{}</small>", glib::markup_escape_text(&name)));
            let left = x_of(0);
            let line_height = f64::from(text.pixel_size().1);
            let top = index as f64 * line_height;
            cr.move_to(left, top + line_height / 2.0);
            cr.rel_line_to(14.0, 0.0);
            cr.stroke()?;
            set_ink(cr, ink, 0.75);
            cr.move_to(left + 19.0, top);
            pangocairo::functions::show_layout(cr, &text);
            cr.new_path();
        }
        Ok(())
    }

    fn curves(&self) -> impl Iterator<Item = &PaceCurve> {
        iter::once(&self.pace.own).chain(&self.pace.best)
    }

    /// The times of a curve that come no later than `end` on the record's clock.
    fn times_until<'a>(&self, curve: &'a PaceCurve, end: u32) -> &'a [u32] {
        let count = curve.times.partition_point(|&ms| self.began.saturating_add(ms) <= end);
        &curve.times[..count]
    }
}

fn set_ink(cr: &Context, ink: gdk::RGBA, alpha: f64) {
    cr.set_source_rgba(ink.red().into(), ink.green().into(), ink.blue().into(), alpha);
}
