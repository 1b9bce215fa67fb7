//! One image for each way that a cell can look, drawn once at the screen's resolution.

mod marks;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::f64::consts::FRAC_PI_2;

use flagstone_engine::rules::Tile;
use gtk::cairo::{Context, Error, Format, ImageSurface};
use gtk::pango;

use super::palette::Palette;
use crate::present::page::{Letter, Mark};
use crate::ui::art::{self, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Tile(Tile),
    /// A covered cell with its chance of a mine, in percent.
    Odds(u8),
    /// The same as the network believes it, with the solver's figure if that is far off.
    Belief {
        belief: u8,
        truth: Option<u8>,
    },
    /// A number less its flagged neighbours, where that leaves none or too few.
    Rest(i8),
    /// The rest are drawn over a tile.
    Mark(Mark),
    /// A number that a proof rests on.
    Cited(u8, Letter),
    Start,
    Hover,
    FlagHover,
    /// A flag without its tile, to go over a wash.
    Flag,
    Cursor,
    /// In a cube, the cell pointed at and those that it touches. The covered ones, which are
    /// the ones to count, are lit.
    Focus,
    Near,
    Lit,
}

/// All that the images depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub palette: Palette,
    /// A cell's width and height in device pixels.
    pub size: i32,
    pub height: i32,
    /// The height of a hexagon's points; 0 for a square.
    pub tip: i32,
    /// Whether a hexagon lies on its side, with its width and height exchanged.
    pub turned: bool,
    pub font: pango::FontDescription,
}

pub struct Sprites {
    pub style: Style,
    images: HashMap<Sprite, ImageSurface>,
}

impl Sprites {
    pub fn new(style: Style) -> Self {
        Self { style, images: HashMap::new() }
    }

    pub fn get(&mut self, sprite: Sprite) -> Result<&ImageSurface, Error> {
        Ok(match self.images.entry(sprite) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let Style { size, height, turned, .. } = self.style;
                let (across, down) = if turned { (height, size) } else { (size, height) };
                let image = ImageSurface::create(Format::ARgb32, across, down)?;
                let (style, size, height) =
                    (&self.style, self.style.size.into(), self.style.height.into());
                Painter {
                    cr: &Context::new(&image)?,
                    style,
                    palette: &style.palette,
                    size,
                    height,
                }
                .sprite(sprite)?;
                entry.insert(image)
            }
        })
    }
}

struct Painter<'a> {
    cr: &'a Context,
    style: &'a Style,
    palette: &'a Palette,
    size: f64,
    height: f64,
}

impl Painter<'_> {
    fn sprite(&self, sprite: Sprite) -> Result<(), Error> {
        let (cr, palette) = (self.cr, self.palette);
        match sprite {
            Sprite::Tile(tile) => self.tile(tile),
            Sprite::Odds(percent) => self.odds(percent),
            Sprite::Belief { belief, truth } => self.belief(belief, truth),
            Sprite::Rest(rest) => {
                self.flat(palette.open)?;
                let colour = palette.number(if rest < 0 { 3 } else { 8 });
                self.text(&rest.to_string().replace('-', "−"), colour, 0.42)
            }
            // No outlines, which are a proof's.
            Sprite::Focus => self.wash(palette.near, 0.45),
            Sprite::Near => self.wash(palette.near, 0.2),
            Sprite::Flag => self.art(|| art::flag(cr, palette.flag, palette.ink)),
            Sprite::FlagHover => {
                cr.push_group();
                self.sprite(Sprite::Flag)?;
                cr.pop_group_to_source()?;
                cr.paint_with_alpha(0.35)
            }
            Sprite::Lit => self.raised(palette.lit),
            Sprite::Mark(mark) => self.mark(mark),
            Sprite::Cited(number, letter) => self.cited(number, letter),
            Sprite::Start => self.art(|| {
                art::disc(cr, palette.ink, 0.0, 0.0, 0.16)?;
                cr.set_line_width(0.12);
                cr.arc(0.0, 0.0, 0.42, 0.0, 4.0 * FRAC_PI_2);
                cr.stroke()
            }),
            Sprite::Hover => {
                cr.set_source_rgba(1.0, 1.0, 1.0, if palette.dark { 0.14 } else { 0.3 });
                self.outline(0.0, 0.0);
                cr.fill()
            }
            Sprite::Cursor => self.ring(palette.cursor, self.pixels(0.08).max(2.0)),
        }
    }

    fn tile(&self, tile: Tile) -> Result<(), Error> {
        let (cr, palette) = (self.cr, self.palette);
        match tile {
            Tile::Covered | Tile::Flag | Tile::Question | Tile::WrongFlag => {
                self.raised(palette.covered)?
            }
            Tile::Open(_) => self.flat(palette.open)?,
            Tile::Mine => self.flat(palette.open.mix(palette.blast, 0.16))?,
            Tile::Exploded => self.flat(palette.blast)?,
        }
        match tile {
            Tile::Covered | Tile::Open(0) => Ok(()),
            Tile::Open(number) => self.text(
                &number.to_string(),
                palette.number(number),
                if number < 10 { 0.6 } else { 0.5 },
            ),
            Tile::Question => self.text("?", palette.ink, 0.6),
            Tile::Flag => self.art(|| art::flag(cr, palette.flag, palette.ink)),
            Tile::WrongFlag => self.art(|| {
                let faded = |colour: Colour| colour.mix(palette.covered, 0.55);
                art::flag(cr, faded(palette.flag), faded(palette.ink))?;
                palette.ink.apply(cr);
                art::cross(cr, (0.0, 0.0), 0.45, 0.14)
            }),
            Tile::Mine => {
                self.art(|| art::mine(cr, palette.ink.mix(palette.open, 0.22), palette.open))
            }
            Tile::Exploded => self.art(|| {
                art::burst(cr, Colour(0xf9d94e))?;
                art::mine(cr, Colour(0x241f31), Colour::WHITE)
            }),
        }
    }

    fn odds(&self, percent: u8) -> Result<(), Error> {
        let (cr, palette) = (self.cr, self.palette);
        self.raised(palette.risk(percent))?;
        match percent {
            0 => self.art(|| art::tick(cr, palette.ink)),
            100 => self.small_mine(palette.risk(percent)),
            _ => self.percent(percent),
        }
    }

    /// Never a tick or a mine, which stand for proof.
    fn belief(&self, belief: u8, truth: Option<u8>) -> Result<(), Error> {
        let palette = self.palette;
        self.raised(palette.risk(belief))?;
        let Some(truth) = truth else { return self.percent(belief) };
        self.ring(palette.ink, self.pixels(0.07))?;
        if self.size < 30.0 {
            return self.percent(belief);
        }
        self.cr.translate(0.0, -self.pixels(0.17));
        self.percent(belief)?;
        self.cr.translate(0.0, self.pixels(0.33));
        self.text(&format!("({truth})"), palette.ink, 0.26)
    }

    fn percent(&self, percent: u8) -> Result<(), Error> {
        let (text, height) = match (self.size < 30.0, percent) {
            (true, 100) => (percent.to_string(), 0.36),
            (true, _) => (percent.to_string(), 0.46),
            (false, 100) => (format!("{percent}%"), 0.27),
            (false, _) => (format!("{percent}%"), 0.33),
        };
        self.text(&text, self.palette.ink, height)
    }

    /// Smaller than a real mine, since it is only known to be there.
    fn small_mine(&self, ground: Colour) -> Result<(), Error> {
        self.art(|| {
            self.cr.scale(0.7, 0.7);
            art::mine(self.cr, self.palette.ink, ground)
        })
    }

    /// A fraction of the cell, as a whole number of pixels so that edges stay sharp.
    fn pixels(&self, fraction: f64) -> f64 {
        (self.size * fraction).round().max(1.0)
    }

    /// The tile's edge, moved in on all sides by `inset` and up at the bottom by `lift`.
    fn outline(&self, inset: f64, lift: f64) {
        let (gap, radius) =
            if self.palette.classic { (0.0, 0.0) } else { (self.pixels(0.06), self.size * 0.15) };
        let radius = (radius - inset).max(0.0);
        if self.style.tip > 0 {
            return self.sideways(|| self.hexagon(gap / 2.0 + inset, lift, radius));
        }
        let near = (gap / 2.0).floor() + inset + radius;
        let far = self.size - (gap / 2.0).ceil() - inset - radius;
        self.cr.new_sub_path();
        for (turn, (x, y)) in [(far, far - lift), (near, far - lift), (near, near), (far, near)]
            .into_iter()
            .enumerate()
        {
            self.cr.arc(x, y, radius, turn as f64 * FRAC_PI_2, (turn + 1) as f64 * FRAC_PI_2);
        }
        self.cr.close_path();
    }

    /// Adds a path that follows a hexagon onto its side.
    fn sideways(&self, path: impl FnOnce()) {
        let upright = self.cr.matrix();
        if self.style.turned {
            self.cr.transform(gtk::cairo::Matrix::new(0.0, 1.0, 1.0, 0.0, 0.0, 0.0));
        }
        path();
        self.cr.set_matrix(upright);
    }

    fn centre(&self) -> (f64, f64) {
        let (x, y) = (self.size / 2.0, self.height / 2.0);
        if self.style.turned { (y, x) } else { (x, y) }
    }

    fn wash(&self, colour: Colour, strength: f64) -> Result<(), Error> {
        let [red, green, blue] = colour.channels();
        self.cr.set_source_rgba(red, green, blue, strength);
        self.outline(0.0, 0.0);
        self.cr.fill()
    }

    fn hexagon(&self, inset: f64, lift: f64, radius: f64) {
        let (across, down) = (self.size / 2.0, self.height / 2.0);
        let (shrink, side) = (1.0 - inset / across, down - f64::from(self.style.tip));
        let corners = [
            (0.0, -down),
            (across, -side),
            (across, side),
            (0.0, down),
            (-across, side),
            (-across, -side),
        ]
        .map(|(x, y)| (across + x * shrink, down + y * shrink - if y > 0.0 { lift } else { 0.0 }));
        let cut = radius / self.size;
        self.cr.new_sub_path();
        for (index, &(x, y)) in corners.iter().enumerate() {
            let [from, to] = [5, 1]
                .map(|step| corners[(index + step) % 6])
                .map(|other| (x + (other.0 - x) * cut, y + (other.1 - y) * cut));
            self.cr.line_to(from.0, from.1);
            self.cr.curve_to(x, y, x, y, to.0, to.1);
        }
        self.cr.close_path();
    }

    fn fill(&self, colour: Colour, inset: f64, lift: f64) -> Result<(), Error> {
        colour.apply(self.cr);
        self.outline(inset, lift);
        self.cr.fill()
    }

    fn ring(&self, colour: Colour, width: f64) -> Result<(), Error> {
        colour.apply(self.cr);
        self.cr.set_line_width(width);
        self.outline(width / 2.0, 0.0);
        self.cr.stroke()
    }

    fn flat(&self, colour: Colour) -> Result<(), Error> {
        self.fill(colour, 0.0, 0.0)?;
        if self.palette.classic || self.palette.high_contrast {
            self.ring(colour.mix(self.palette.ink, 0.22), self.pixels(0.02))?;
        }
        Ok(())
    }

    fn raised(&self, face: Colour) -> Result<(), Error> {
        let (cr, size) = (self.cr, self.size);
        if self.palette.classic {
            self.fill(face.mix(Colour::BLACK, 0.38), 0.0, 0.0)?;
            face.mix(Colour::WHITE, if self.palette.dark { 0.28 } else { 0.9 }).apply(cr);
            // The light falls from the top left, up to two opposite corners.
            let tip = f64::from(self.style.tip);
            cr.save()?;
            self.outline(0.0, 0.0);
            cr.clip();
            self.sideways(|| {
                art::polygon(cr, [(0.0, 0.0), (size, 0.0), (size, tip), (0.0, self.height - tip)])
            });
            cr.fill()?;
            cr.restore()?;
            self.fill(face, self.pixels(0.1), 0.0)?;
        } else {
            self.fill(face.mix(Colour(0x0b2a5b), 0.22), 0.0, 0.0)?;
            self.fill(face, 0.0, self.pixels(0.05))?;
        }
        if self.palette.high_contrast {
            self.ring(self.palette.ink, self.pixels(0.03))?;
        }
        Ok(())
    }

    fn art(&self, draw: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        art::placed(self.cr, self.centre(), self.size * 0.47, draw)
    }

    /// Text whose ink is centred in the cell, `height` being a fraction of the cell.
    fn text(&self, text: &str, colour: Colour, height: f64) -> Result<(), Error> {
        let layout = art::lettering(self.cr, &self.style.font, text, self.pixels(height));
        art::write(self.cr, &layout, colour, self.centre())
    }
}
