//! The flag, the mine and the face of the classic look.

use std::f64::consts::{PI, TAU};

use gtk::cairo::{Context, Error, LineCap};

use super::{Colour, Mood, cross, disc, line, oval, polygon, rounded_polygon};

/// Moves a point to the nearest corner of a pixel, so that level and upright edges stay sharp.
fn snapped(cr: &Context, (x, y): (f64, f64)) -> Result<(f64, f64), Error> {
    let (x, y) = cr.user_to_device(x, y);
    cr.device_to_user(x.round(), y.round())
}

/// Fills the box between two corners, on whole pixels.
fn block(cr: &Context, from: (f64, f64), to: (f64, f64)) -> Result<(), Error> {
    let (left, top) = snapped(cr, from)?;
    let (right, bottom) = snapped(cr, to)?;
    cr.rectangle(left, top, right - left, bottom - top);
    cr.fill()
}

pub fn flag(cr: &Context, cloth: Colour, pole: Colour) -> Result<(), Error> {
    pole.apply(cr);
    block(cr, (0.0, -0.1), (0.15, 0.4))?;
    block(cr, (-0.27, 0.27), (0.33, 0.45))?;
    block(cr, (-0.52, 0.41), (0.54, 0.64))?;
    cloth.apply(cr);
    let (right, top) = snapped(cr, (0.15, -0.68))?;
    polygon(cr, [(right, top), (right, 0.12), (-0.62, -0.28)]);
    cr.fill()
}

pub fn mine(cr: &Context, body: Colour, glint: Colour) -> Result<(), Error> {
    disc(cr, body, 0.0, 0.0, 0.55)?;
    block(cr, (-0.78, -0.075), (0.78, 0.075))?;
    block(cr, (-0.075, -0.78), (0.075, 0.78))?;
    cr.set_line_cap(LineCap::Butt);
    cross(cr, (0.0, 0.0), 0.52, 0.13)?;
    glint.apply(cr);
    block(cr, (-0.32, -0.32), (-0.06, -0.06))
}

pub fn face(cr: &Context, mood: Mood) -> Result<(), Error> {
    disc(cr, Colour::BLACK, 0.0, 0.0, 1.0)?;
    disc(cr, Colour(0xffee00), 0.0, 0.0, 0.89)?;
    Colour::BLACK.apply(cr);
    for x in [-0.32, 0.32] {
        match mood {
            Mood::Calm => oval(cr, (x, -0.25), 0.12, 0.13)?,
            Mood::Tense => oval(cr, (x, -0.28), 0.16, 0.18)?,
            Mood::Won => sunglass(cr, x.signum())?,
            Mood::Lost => cross(cr, (x, -0.26), 0.14, 0.1)?,
        }
    }
    cr.set_line_width(0.11);
    match mood {
        Mood::Calm => cr.arc(0.0, 0.02, 0.52, PI * 0.17, PI * 0.83),
        Mood::Won => cr.arc(0.0, 0.06, 0.5, PI * 0.24, PI * 0.76),
        Mood::Tense => cr.arc(0.0, 0.38, 0.2, 0.0, TAU),
        Mood::Lost => cr.arc(0.0, 0.78, 0.52, PI * 1.24, PI * 1.76),
    }
    cr.stroke()
}

/// Draws the half of a pair of sunglasses that is on one side, which is −1 or 1.
fn sunglass(cr: &Context, side: f64) -> Result<(), Error> {
    let lens = [(0.06, -0.42), (0.66, -0.42), (0.6, 0.06), (0.14, 0.06)];
    rounded_polygon(cr, &lens.map(|(x, y)| (x * side, y)), 0.14);
    cr.fill()?;
    line(cr, 0.1, (0.0, -0.35), (0.6 * side, -0.36))?;
    line(cr, 0.09, (0.6 * side, -0.36), (0.9 * side, -0.14))
}
