//! The tiles of the classic look.

use gtk::cairo::{Antialias, Error};

use super::SpritePainter;
use crate::ui::art::{self, Colour};

impl SpritePainter<'_> {
    /// Draws a covered cell, lit from the top left.
    pub(super) fn bevelled(&self, face: Colour) -> Result<(), Error> {
        let cr = self.cr;
        let (light, shadow) = self.palette.bevel(face);
        let outer = self.corners(0.0, 0.0, 0.0);
        let inner = self.corners(0.0, (self.width / 8.0).floor().min(self.pixels(0.11)), 0.0);
        self.fill(shadow, 0.0, 0.0)?;
        cr.save()?;
        if self.style.tip == 0 {
            cr.set_antialias(Antialias::None);
        }
        light.apply(cr);
        let (centre_x, centre_y) = self.centre();
        for from in 0..outer.len() {
            let to = (from + 1) % outer.len();
            let across = outer[from].0.midpoint(outer[to].0) - centre_x;
            let down = outer[from].1.midpoint(outer[to].1) - centre_y;
            if across + down < 0.0 {
                art::polygon(cr, [outer[from], outer[to], inner[to], inner[from]]);
            }
        }
        cr.fill()?;
        cr.restore()?;
        face.apply(cr);
        art::polygon(cr, inner);
        cr.fill()?;
        if self.palette.theme.high_contrast {
            self.ring(self.palette.ink, self.pixels(0.03))?;
        }
        Ok(())
    }

    /// Draws an open cell. A square has a line at its top and its left, so neighbours share one.
    pub(super) fn ruled(&self, colour: Colour) -> Result<(), Error> {
        let line = self.pixels(0.035);
        self.fill(self.palette.bed, 0.0, 0.0)?;
        if self.style.tip > 0 {
            return self.fill(colour, line / 2.0, 0.0);
        }
        colour.apply(self.cr);
        self.cr.rectangle(line, line, self.width, self.height);
        self.cr.fill()
    }
}
