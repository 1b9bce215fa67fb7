//! A replay's solved 3BV over time, beside that of the player's best.

use flagstone_engine::counters::PaceCurve;
use gtk::cairo::{Context, Error};
use gtk::prelude::*;

use crate::present::{Values, gettext, gettext_f, names};
use crate::ui::art::Colour;

pub const HEIGHT: i32 = 76;
const OWN: Colour = Colour(0x3584e4);

pub struct Curves {
    /// The record's clock at the first reveal.
    pub began: u32,
    pub own: PaceCurve,
    pub best: Option<PaceCurve>,
}

impl Curves {
    /// What the lines are, this game's first.
    pub fn legend(&self) -> Vec<String> {
        let best = self.best.as_ref().map(|best| {
            let time = names::time(best.times.last().copied().unwrap_or_default());
            let values: Values = &[("time", &time), ("bbbv", &best.bbbv)];
            match self.own.times.len() == self.own.bbbv && self.own.times.last() < best.times.last()
            {
                true => gettext_f("Your best other game: {time}, 3BV {bbbv}", values),
                false => gettext_f("Your best: {time}, 3BV {bbbv}", values),
            }
        });
        std::iter::once(gettext("Solved 3BV")).chain(best).collect()
    }

    /// `place` tells where the record's clock is across the area, which ends at `end`.
    pub fn draw(
        &self,
        area: &gtk::DrawingArea,
        cr: &Context,
        end: u32,
        place: impl Fn(u32) -> f64,
    ) -> Result<(), Error> {
        let (ink, floor) = (area.style_context().color(), f64::from(area.height()) - 2.0);
        let curves = || std::iter::once(&self.own).chain(&self.best);
        let solved_in_view = |curve: &PaceCurve| {
            curve.times.partition_point(|&ms| self.began.saturating_add(ms) <= end)
        };
        let top = curves().map(solved_in_view).max().unwrap_or(0).max(1) as f64;
        let height = |solved: usize| floor - (floor - 2.0) * solved as f64 / top;
        cr.set_line_width(2.0);
        for ((curve, name), line) in curves().zip(self.legend()).zip([0.0, 1.0]) {
            if line == 0.0 {
                OWN.apply(cr);
            } else {
                cr.set_source_rgba(ink.red().into(), ink.green().into(), ink.blue().into(), 0.65);
                cr.set_dash(&[5.0, 3.0], 0.0);
            }
            let times = &curve.times[..solved_in_view(curve)];
            cr.move_to(place(self.began), floor);
            // No more points than a screen has pixels.
            for (solved, &ms) in times.iter().enumerate().step_by(times.len().div_ceil(2000).max(1))
            {
                cr.line_to(place(self.began + ms), height(solved));
                cr.line_to(place(self.began + ms), height(solved + 1));
            }
            if times.len() < curve.bbbv {
                cr.line_to(place(end), height(times.len()));
            }
            let text = area.create_pango_layout(None);
            text.set_markup(&format!("<small>{}</small>", gtk::glib::markup_escape_text(&name)));
            let (left, tall) = (place(0), f64::from(text.pixel_size().1));
            cr.move_to(left, (line + 0.5) * tall);
            cr.rel_line_to(14.0, 0.0);
            cr.stroke()?;
            cr.set_source_rgba(ink.red().into(), ink.green().into(), ink.blue().into(), 0.75);
            cr.move_to(left + 19.0, line * tall);
            pangocairo::functions::show_layout(cr, &text);
            cr.new_path();
        }
        Ok(())
    }
}
