//! Drawing a sprite: the tiles, their outlines and what is written on them.

mod marks;

use std::f64::consts::{FRAC_PI_2, TAU};

use flagstone_engine::rules::Tile;
use gtk::cairo::{Context, Error, Format, ImageSurface, Matrix};

use super::{Sprite, Style};
use crate::ui::art::{self, Colour};
use crate::ui::board::palette::Palette;
use crate::ui::board::plane::Vec2;

/// A cell that is narrower than this, in the screen's pixels, has room for only one short figure.
const SMALL_CELL: f64 = 30.0;

pub fn draw(sprite: Sprite, style: &Style) -> Result<ImageSurface, Error> {
    let image = if style.turned {
        ImageSurface::create(Format::ARgb32, style.height, style.width)?
    } else {
        ImageSurface::create(Format::ARgb32, style.width, style.height)?
    };
    let painter = SpritePainter {
        cr: &Context::new(&image)?,
        style,
        palette: &style.palette,
        width: style.width.into(),
        height: style.height.into(),
    };
    painter.sprite(sprite)?;
    Ok(image)
}

struct SpritePainter<'a> {
    cr: &'a Context,
    style: &'a Style,
    palette: &'a Palette,
    width: f64,
    height: f64,
}

impl SpritePainter<'_> {
    fn sprite(&self, sprite: Sprite) -> Result<(), Error> {
        let Self { cr, palette, .. } = *self;
        match sprite {
            Sprite::Tile(tile) => self.tile(tile),
            Sprite::Odds(percent) => self.odds(percent),
            Sprite::Belief { belief, truth } => self.belief(belief, truth),
            Sprite::Remainder(remainder) => {
                self.flat(palette.open)?;
                let colour = palette.number(if remainder < 0 { 3 } else { 8 });
                self.text(&remainder.to_string().replace('-', "−"), colour, 0.42)
            }
            // These two are washes, since an outline always belongs to a proof.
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
                cr.arc(0.0, 0.0, 0.42, 0.0, TAU);
                cr.stroke()
            }),
            Sprite::Hover => {
                cr.set_source_rgba(1.0, 1.0, 1.0, if palette.theme.dark { 0.14 } else { 0.3 });
                self.outline(0.0, 0.0);
                cr.fill()
            }
            Sprite::Cursor => self.ring(palette.cursor, self.pixels(0.08).max(2.0)),
        }
    }

    fn tile(&self, tile: Tile) -> Result<(), Error> {
        let Self { cr, palette, .. } = *self;
        match tile {
            Tile::Covered | Tile::Flag | Tile::Question | Tile::WrongFlag => {
                self.raised(palette.covered)?;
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
        let Self { cr, palette, .. } = *self;
        self.raised(palette.risk(percent))?;
        match percent {
            0 => self.art(|| art::tick(cr, palette.ink)),
            100 => self.small_mine(palette.risk(percent)),
            _ => self.percent(percent),
        }
    }

    /// Draws the network's chance as a figure, and never as a tick or a mine, which stand for proof.
    fn belief(&self, belief: u8, truth: Option<u8>) -> Result<(), Error> {
        let palette = self.palette;
        self.raised(palette.risk(belief))?;
        let Some(truth) = truth else { return self.percent(belief) };
        self.ring(palette.ink, self.pixels(0.07))?;
        if self.width < SMALL_CELL {
            return self.percent(belief);
        }
        self.cr.translate(0.0, -self.pixels(0.17));
        self.percent(belief)?;
        self.cr.translate(0.0, self.pixels(0.33));
        self.text(&format!("({truth})"), palette.ink, 0.26)
    }

    fn percent(&self, percent: u8) -> Result<(), Error> {
        let ink = self.palette.ink;
        if self.width < SMALL_CELL {
            self.text(&percent.to_string(), ink, if percent == 100 { 0.36 } else { 0.46 })
        } else {
            self.text(&format!("{percent}%"), ink, if percent == 100 { 0.27 } else { 0.33 })
        }
    }

    /// Draws a mine that is only known to be there, smaller than one that is uncovered.
    fn small_mine(&self, background: Colour) -> Result<(), Error> {
        self.art(|| {
            self.cr.scale(0.7, 0.7);
            art::mine(self.cr, self.palette.ink, background)
        })
    }

    /// A fraction of the cell, as a whole number of pixels so that edges stay sharp.
    fn pixels(&self, fraction: f64) -> f64 {
        (self.width * fraction).round().max(1.0)
    }

    /// Adds the path of the tile's edge, moved in on all sides by `inset` and up at the bottom by
    /// `lift`.
    fn outline(&self, inset: f64, lift: f64) {
        let classic = self.palette.theme.classic;
        let gap = if classic { 0.0 } else { self.pixels(0.06) };
        let outer_radius = if classic { 0.0 } else { self.width * 0.15 };
        let radius = (outer_radius - inset).max(0.0);
        if self.style.tip > 0 {
            self.sideways(|| self.hexagon(gap / 2.0 + inset, lift, radius));
            return;
        }
        let near = (gap / 2.0).floor() + inset + radius;
        let far = self.width - (gap / 2.0).ceil() - inset - radius;
        let arc_centres = [(far, far - lift), (near, far - lift), (near, near), (far, near)];
        self.cr.new_sub_path();
        for (quarter, (x, y)) in arc_centres.into_iter().enumerate() {
            self.cr.arc(x, y, radius, quarter as f64 * FRAC_PI_2, (quarter + 1) as f64 * FRAC_PI_2);
        }
        self.cr.close_path();
    }

    /// Adds a path that follows a hexagon onto its side.
    fn sideways(&self, path: impl FnOnce()) {
        let upright = self.cr.matrix();
        if self.style.turned {
            self.cr.transform(Matrix::new(0.0, 1.0, 1.0, 0.0, 0.0, 0.0));
        }
        path();
        self.cr.set_matrix(upright);
    }

    fn centre(&self) -> Vec2 {
        let x = self.width / 2.0;
        let y = self.height / 2.0;
        if self.style.turned { (y, x) } else { (x, y) }
    }

    /// Fills the tile with a colour that lets it show through.
    fn wash(&self, colour: Colour, opacity: f64) -> Result<(), Error> {
        let [red, green, blue] = colour.channels();
        self.cr.set_source_rgba(red, green, blue, opacity);
        self.outline(0.0, 0.0);
        self.cr.fill()
    }

    /// Adds the path of an upright hexagon with rounded corners.
    fn hexagon(&self, inset: f64, lift: f64, radius: f64) {
        let half_width = self.width / 2.0;
        let half_height = self.height / 2.0;
        let half_side = half_height - f64::from(self.style.tip);
        let shrink = 1.0 - inset / half_width;
        let from_centre = [
            (0.0, -half_height),
            (half_width, -half_side),
            (half_width, half_side),
            (0.0, half_height),
            (-half_width, half_side),
            (-half_width, -half_side),
        ];
        let corners = from_centre.map(|(x, y)| {
            let lift = if y > 0.0 { lift } else { 0.0 };
            (half_width + x * shrink, half_height + y * shrink - lift)
        });
        // Each corner's curve takes this fraction of the two sides that meet there.
        let cut = radius / self.width;
        self.cr.new_sub_path();
        for (index, &(x, y)) in corners.iter().enumerate() {
            let towards = |other: Vec2| (x + (other.0 - x) * cut, y + (other.1 - y) * cut);
            let start = towards(corners[(index + 5) % 6]);
            let end = towards(corners[(index + 1) % 6]);
            self.cr.line_to(start.0, start.1);
            self.cr.curve_to(x, y, x, y, end.0, end.1);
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

    /// Draws the tile of an open cell.
    fn flat(&self, colour: Colour) -> Result<(), Error> {
        self.fill(colour, 0.0, 0.0)?;
        if self.palette.theme.classic || self.palette.theme.high_contrast {
            self.ring(colour.mix(self.palette.ink, 0.22), self.pixels(0.02))?;
        }
        Ok(())
    }

    /// Draws the tile of a covered cell.
    fn raised(&self, face: Colour) -> Result<(), Error> {
        let Self { cr, width, height, .. } = *self;
        if self.palette.theme.classic {
            self.fill(face.mix(Colour::BLACK, 0.38), 0.0, 0.0)?;
            face.mix(Colour::WHITE, if self.palette.theme.dark { 0.28 } else { 0.9 }).apply(cr);
            // The light falls from the top left, up to two opposite corners.
            let tip = f64::from(self.style.tip);
            cr.save()?;
            self.outline(0.0, 0.0);
            cr.clip();
            self.sideways(|| {
                art::polygon(cr, [(0.0, 0.0), (width, 0.0), (width, tip), (0.0, height - tip)]);
            });
            cr.fill()?;
            cr.restore()?;
            self.fill(face, self.pixels(0.1), 0.0)?;
        } else {
            self.fill(face.mix(Colour(0x0b2a5b), 0.22), 0.0, 0.0)?;
            self.fill(face, 0.0, self.pixels(0.05))?;
        }
        if self.palette.theme.high_contrast {
            self.ring(self.palette.ink, self.pixels(0.03))?;
        }
        Ok(())
    }

    /// Runs one of the drawings of [`art`] in the middle of the cell.
    fn art(&self, draw: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        art::placed(self.cr, self.centre(), self.width * 0.47, draw)
    }

    /// Draws text with its ink centred in the cell. `height` is a fraction of the cell's width.
    fn text(&self, text: &str, colour: Colour, height: f64) -> Result<(), Error> {
        let layout = art::lettering(self.cr, &self.style.font, text, self.pixels(height));
        art::write(self.cr, &layout, colour, self.centre())
    }
}
