//! The face of the game's own look: a paving stone with a flag on its head.

use std::f64::consts::PI;

use gtk::cairo::{Context, Error};

use super::{Colour, cross, disc, flag, line, oval, placed, rounded_polygon};

const STONE: Colour = Colour(0xa9c2d8);
const STONE_SIDE: Colour = Colour(0x62809f);
const INK: Colour = Colour(0x232a38);
const CHEEK: Colour = Colour(0xf08c84);
const CLOTH: Colour = Colour(0xe8392f);
/// The pole stands against the window, so it must show on a light one and on a dark one.
const POLE: Colour = Colour(0x9a7448);

const OUTLINE: [(f64, f64); 7] = [
    (-0.6, -0.5),
    (0.5, -0.54),
    (0.9, -0.26),
    (0.93, 0.56),
    (0.68, 0.82),
    (-0.84, 0.82),
    (-0.93, -0.16),
];

/// How far each eye is from the middle.
const EYE_X: f64 = 0.36;
const EYE_Y: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Tense,
    Won,
    Lost,
}

pub fn face(cr: &Context, mood: Mood) -> Result<(), Error> {
    cr.save()?;
    // The stone and its flag together are a little taller than the box.
    cr.scale(0.93, 0.93);
    cr.translate(0.0, 0.06);
    head_flag(cr, mood)?;
    stone(cr)?;
    if mood == Mood::Lost {
        crack(cr)?;
    } else {
        CHEEK.apply_with_opacity(cr, 0.75);
        oval(cr, (-0.6, 0.33), 0.16, 0.11)?;
        oval(cr, (0.6, 0.33), 0.16, 0.11)?;
    }
    eye(cr, mood, -EYE_X)?;
    eye(cr, mood, EYE_X)?;
    mouth(cr, mood)?;
    cr.restore()
}

/// The flag leans with the mood. It is gold after a win, and white for surrender after a loss.
fn head_flag(cr: &Context, mood: Mood) -> Result<(), Error> {
    let (tilt, cloth) = match mood {
        Mood::Calm => (0.0, CLOTH),
        Mood::Tense => (-0.16, CLOTH),
        Mood::Won => (0.0, Colour(0xf5b81c)),
        Mood::Lost => (0.22, Colour(0xd5d7dd)),
    };
    placed(cr, (-0.16, -0.4), 0.58, || {
        cr.rotate(tilt);
        cr.translate(0.36, -0.26);
        flag(cr, cloth, POLE)
    })
}

fn stone(cr: &Context) -> Result<(), Error> {
    for (colour, drop) in
        [(STONE_SIDE, 0.16), (STONE_SIDE, 0.08), (STONE.mix(Colour::WHITE, 0.45), 0.0)]
    {
        colour.apply(cr);
        rounded_polygon(cr, &OUTLINE.map(|(x, y)| (x, y + drop)), 0.24);
        cr.fill()?;
    }
    STONE.apply(cr);
    rounded_polygon(cr, &OUTLINE.map(|(x, y)| (x, if y < 0.0 { y + 0.07 } else { y })), 0.24);
    cr.fill()
}

fn crack(cr: &Context) -> Result<(), Error> {
    STONE_SIDE.apply(cr);
    line(cr, 0.07, (0.2, -0.5), (0.06, -0.34))?;
    line(cr, 0.06, (0.06, -0.34), (0.16, -0.24))?;
    line(cr, 0.04, (0.16, -0.24), (0.02, -0.08))
}

fn eye(cr: &Context, mood: Mood, x: f64) -> Result<(), Error> {
    INK.apply(cr);
    match mood {
        Mood::Calm => {
            oval(cr, (x, EYE_Y), 0.115, 0.15)?;
            disc(cr, Colour::WHITE, x - 0.035, EYE_Y - 0.055, 0.04)
        }
        Mood::Tense => {
            disc(cr, Colour::WHITE, x, EYE_Y - 0.02, 0.22)?;
            disc(cr, INK, x, EYE_Y + 0.03, 0.11)
        }
        Mood::Won => {
            cr.set_line_width(0.1);
            cr.arc(x, EYE_Y + 0.06, 0.15, PI * 1.08, PI * 1.92);
            cr.stroke()
        }
        Mood::Lost => cross(cr, (x, EYE_Y + 0.04), 0.11, 0.1),
    }
}

fn mouth(cr: &Context, mood: Mood) -> Result<(), Error> {
    INK.apply(cr);
    cr.set_line_width(0.1);
    match mood {
        Mood::Calm => {
            cr.arc(0.0, 0.22, 0.27, PI * 0.2, PI * 0.8);
            cr.stroke()
        }
        Mood::Tense => oval(cr, (0.0, 0.48), 0.11, 0.14),
        Mood::Won => {
            cr.arc(0.0, 0.3, 0.29, 0.0, PI);
            cr.close_path();
            cr.fill_preserve()?;
            cr.stroke()?;
            CHEEK.apply(cr);
            oval(cr, (0.0, 0.51), 0.15, 0.08)
        }
        Mood::Lost => {
            cr.arc(0.0, 0.76, 0.3, PI * 1.25, PI * 1.75);
            cr.stroke()
        }
    }
}
