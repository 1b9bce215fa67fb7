//! The colours of the board in each style.

use crate::present::page::Letter;
use crate::ui::art::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub classic: bool,
    pub dark: bool,
    /// Every tile gets an outline in [`Self::ink`].
    pub high_contrast: bool,
    pub covered: Colour,
    pub open: Colour,
    /// Mines, flagpoles and question marks.
    pub ink: Colour,
    pub flag: Colour,
    /// The cell of a mine that was hit.
    pub blast: Colour,
    pub cursor: Colour,
    /// What is written on a [`Pen`]'s colour, or on [`Self::ink`].
    pub paper: Colour,
    /// The neighbours of the cell pointed at in a cube: the wash over one, the face of a covered one.
    pub near: Colour,
    pub lit: Colour,
    numbers: [Colour; 8],
}

const ON_LIGHT: [u32; 8] =
    [0x1558b8, 0x1a6b35, 0xb81622, 0x43278f, 0x803410, 0x08646b, 0x241f31, 0x59575f];
const ON_DARK: [u32; 8] =
    [0x7cb8ff, 0x72dd8f, 0xff8a80, 0xc7a6ff, 0xffb066, 0x5edbe0, 0xf6f5f4, 0xb8b6bd];

/// For light and for dark. None is the green of a safe cell, the red of a mine or a covered blue.
const PENS: [([u32; 2], &[f64]); 5] = [
    ([0x7a2fb8, 0xd4a8ff], &[]),
    ([0xa85400, 0xffb04d], &[2.4, 1.2]),
    ([0x006b75, 0x4fdde6], &[1.0, 1.0]),
    ([0xb5127a, 0xff94d1], &[3.4, 1.0, 1.0, 1.0]),
    ([0x6b5e00, 0xe8dd5a], &[5.0, 1.2]),
];

/// How a proof draws one number and its cells.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    /// The face of a cell in its group, on which [`Palette::ink`] can be read.
    pub tint: Colour,
    dashes: &'static [f64],
}

impl Pen {
    pub fn apply(self, cr: &gtk::cairo::Context, width: f64) {
        self.colour.apply(cr);
        cr.set_dash(&Vec::from_iter(self.dashes.iter().map(|dash| dash * width.max(2.0))), 0.0);
    }
}

impl Palette {
    pub fn pen(&self, letter: Letter) -> Pen {
        let (colours, dashes) = PENS[usize::from(letter.0) % PENS.len()];
        let tint = match self.dark {
            true => Colour(colours[1]).mix(Colour::BLACK, 0.6),
            false => Colour(colours[1]).mix(Colour::WHITE, 0.42),
        };
        Pen { colour: Colour(colours[usize::from(self.dark)]), tint, dashes }
    }
    pub fn new(classic: bool, dark: bool, high_contrast: bool) -> Self {
        let (covered, open) = match (classic, dark) {
            (false, false) => (0xa3c4ee, 0xecedf0),
            (false, true) => (0x44608c, 0x343438),
            (true, false) => (0xc3c3c3, 0xdadada),
            (true, true) => (0x5a5e66, 0x323438),
        };
        let (ink, flag, cursor, numbers, ground) = match dark {
            false => (0x241f31, 0xd11621, 0x241f31, ON_LIGHT, Colour::WHITE),
            true => (0xf6f5f4, 0xff8577, 0xf9f06b, ON_DARK, Colour::BLACK),
        };
        Self {
            classic,
            dark,
            high_contrast,
            covered: Colour(covered),
            open: if high_contrast { ground } else { Colour(open) },
            ink: Colour(ink),
            flag: Colour(flag),
            blast: Colour(0xe01b24),
            cursor: Colour(cursor),
            paper: ground,
            near: Colour(if dark { 0x78aeed } else { 0x1c71d8 }),
            lit: Colour(if dark { 0x6f9fe8 } else { 0x4f8fe6 }),
            numbers: numbers.map(Colour),
        }
    }

    /// A covered cell by its chance of a mine: green if safe, else from the usual colour to red.
    pub fn risk(&self, percent: u8) -> Colour {
        let (safe, mine) = if self.dark { (0x1e6b45, 0x9c2b30) } else { (0x8fe3ab, 0xf58f85) };
        match percent {
            0 => Colour(safe),
            _ => self.covered.mix(Colour(mine), f64::from(percent) / 100.0),
        }
    }

    pub fn number(&self, number: u8) -> Colour {
        self.numbers[usize::from(number + 7) % 8]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG 2's contrast ratio.
    fn contrast(a: Colour, b: Colour) -> f64 {
        let luminance = |colour: Colour| {
            let linear =
                |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
            let [red, green, blue] = colour.channels().map(linear);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
    }

    #[test]
    fn numbers_and_marks_reach_the_contrast_of_text_in_every_style() {
        for bits in 0..8 {
            let palette = Palette::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            for number in 1..=8 {
                assert!(
                    contrast(palette.number(number), palette.open) >= 4.5,
                    "{number} in {palette:?}"
                );
            }
            for pen in (0..5).map(|letter| palette.pen(Letter(letter))) {
                assert!(
                    contrast(pen.colour, palette.paper).min(contrast(pen.tint, palette.ink)) >= 4.5
                );
            }
            for ground in (0..=100).map(|percent| palette.risk(percent)).chain([palette.covered]) {
                assert!(contrast(palette.ink, ground) >= 4.5, "{palette:?}");
            }
        }
    }
}
