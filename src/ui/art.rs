//! The mine, the flag and the faces, each drawn in a box from −1 to 1.

use std::f64::consts::{PI, TAU};

use gtk::cairo::{Context, Error, LineCap, LineJoin};
use gtk::pango;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self(0xffffff);
    pub const BLACK: Self = Self(0x000000);

    /// Red, green and blue, each from 0 to 1.
    pub fn channels(self) -> [f64; 3] {
        [16, 8, 0].map(|shift| f64::from((self.0 >> shift) & 0xff) / 255.0)
    }

    /// This colour moved by a fraction towards another.
    pub fn mix(self, other: Self, fraction: f64) -> Self {
        let mut mixed = 0;
        for (from, to) in self.channels().into_iter().zip(other.channels()) {
            let channel = from + (to - from) * fraction;
            mixed = (mixed << 8) | (channel * 255.0).round() as u32;
        }
        Self(mixed)
    }

    /// Makes this the colour that a context draws with.
    pub fn apply(self, cr: &Context) {
        let [red, green, blue] = self.channels();
        cr.set_source_rgb(red, green, blue);
    }
}

/// Runs a drawing with the origin at a centre, and `radius` pixels to the unit.
pub fn placed(
    cr: &Context,
    centre: (f64, f64),
    radius: f64,
    draw: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    cr.save()?;
    cr.translate(centre.0, centre.1);
    cr.scale(radius, radius);
    cr.set_line_cap(LineCap::Round);
    cr.set_line_join(LineJoin::Round);
    draw()?;
    cr.restore()
}

/// Lays out heavy text that is some pixels tall.
pub fn lettering(
    cr: &Context,
    font: &pango::FontDescription,
    text: &str,
    pixels: f64,
) -> pango::Layout {
    let mut font = font.clone();
    font.set_weight(pango::Weight::Ultrabold);
    // The size is in whole pixels, since Pango keeps a font for every size that it has seen.
    font.set_absolute_size(pixels.round() * f64::from(pango::SCALE));
    let layout = pangocairo::functions::create_layout(cr);
    layout.set_font_description(Some(&font));
    layout.set_text(text);
    layout
}

/// Draws text with its ink centred on a place, to the nearest whole pixel.
pub fn write(
    cr: &Context,
    layout: &pango::Layout,
    colour: Colour,
    (x, y): (f64, f64),
) -> Result<(), Error> {
    let (ink, _) = layout.pixel_extents();
    let centred = |middle: f64, from: i32, length: i32| {
        (middle - f64::from(length) / 2.0).floor() - f64::from(from)
    };
    colour.apply(cr);
    cr.move_to(centred(x, ink.x(), ink.width()), centred(y, ink.y(), ink.height()));
    pangocairo::functions::show_layout(cr, layout);
    cr.new_path();
    cr.status()
}

/// Adds a closed path, for the caller to fill or stroke.
pub fn polygon(cr: &Context, corners: impl IntoIterator<Item = (f64, f64)>) {
    cr.new_sub_path();
    for (x, y) in corners {
        cr.line_to(x, y);
    }
    cr.close_path();
}

pub fn disc(cr: &Context, colour: Colour, x: f64, y: f64, radius: f64) -> Result<(), Error> {
    colour.apply(cr);
    cr.arc(x, y, radius, 0.0, TAU);
    cr.fill()
}

fn line(cr: &Context, width: f64, from: (f64, f64), to: (f64, f64)) -> Result<(), Error> {
    cr.set_line_width(width);
    cr.move_to(from.0, from.1);
    cr.line_to(to.0, to.1);
    cr.stroke()
}

pub fn cross(cr: &Context, (x, y): (f64, f64), reach: f64, width: f64) -> Result<(), Error> {
    line(cr, width, (x - reach, y - reach), (x + reach, y + reach))?;
    line(cr, width, (x - reach, y + reach), (x + reach, y - reach))
}

pub fn tick(cr: &Context, colour: Colour) -> Result<(), Error> {
    colour.apply(cr);
    line(cr, 0.16, (-0.36, 0.0), (-0.1, 0.28))?;
    line(cr, 0.16, (-0.1, 0.28), (0.38, -0.3))
}

pub fn mine(cr: &Context, body: Colour, glint: Colour) -> Result<(), Error> {
    disc(cr, body, 0.0, 0.0, 0.44)?;
    for spike in 0..4 {
        let (y, x) = (f64::from(spike) * PI / 4.0).sin_cos();
        line(cr, 0.15, (-0.58 * x, -0.58 * y), (0.58 * x, 0.58 * y))?;
    }
    disc(cr, glint, -0.15, -0.15, 0.11)
}

/// Draws the blast behind a mine that was hit.
pub fn burst(cr: &Context, colour: Colour) -> Result<(), Error> {
    colour.apply(cr);
    let corner = |index: u8| {
        let (y, x) = ((f64::from(index) + 1.0) * TAU / 16.0).sin_cos();
        let radius = if index.is_multiple_of(2) { 0.95 } else { 0.6 };
        (x * radius, y * radius)
    };
    polygon(cr, (0..16).map(corner));
    cr.fill()
}

pub fn flag(cr: &Context, cloth: Colour, pole: Colour) -> Result<(), Error> {
    cloth.apply(cr);
    cr.move_to(-0.26, -0.6);
    cr.curve_to(0.0, -0.66, 0.2, -0.32, 0.6, -0.3);
    cr.curve_to(0.3, 0.0, 0.0, -0.1, -0.26, 0.14);
    cr.fill()?;
    pole.apply(cr);
    line(cr, 0.12, (-0.27, -0.6), (-0.27, 0.5))?;
    line(cr, 0.15, (-0.48, 0.54), (0.06, 0.54))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Tense,
    Won,
    Lost,
}

pub fn face(cr: &Context, mood: Mood) -> Result<(), Error> {
    const INK: Colour = Colour(0x3d2e14);
    disc(cr, Colour(0xe5a50a), 0.0, 0.0, 0.96)?;
    disc(cr, Colour(0xf9d94e), 0.0, -0.04, 0.88)?;
    INK.apply(cr);
    cr.set_line_width(0.11);
    for x in [-0.33, 0.33] {
        match mood {
            Mood::Calm => disc(cr, INK, x, -0.22, 0.11)?,
            Mood::Tense => {
                disc(cr, Colour::WHITE, x, -0.22, 0.21)?;
                disc(cr, INK, x, -0.2, 0.1)?;
            }
            Mood::Won => {
                cr.arc(x, -0.16, 0.16, PI * 1.1, PI * 1.9);
                cr.stroke()?;
            }
            Mood::Lost => cross(cr, (x, -0.22), 0.12, 0.1)?,
        }
    }
    match mood {
        Mood::Calm => cr.arc(0.0, 0.02, 0.46, PI * 0.2, PI * 0.8),
        Mood::Lost => cr.arc(0.0, 0.72, 0.44, PI * 1.27, PI * 1.73),
        Mood::Tense => return disc(cr, INK, 0.0, 0.38, 0.16),
        Mood::Won => {
            cr.arc(0.0, 0.1, 0.46, 0.0, PI);
            cr.close_path();
            cr.fill_preserve()?;
        }
    }
    cr.stroke()
}
