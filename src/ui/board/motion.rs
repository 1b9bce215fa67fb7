//! The motion that follows a move: an opening ripples, and a flag springs.
//!
//! It only ever lies over cells that show their new state already, so it holds nothing up.

use std::f64::consts::PI;

use adw::prelude::*;
use flagstone_engine::rules::{Cell, Tile};
use gtk::cairo::{Context, Error};
use gtk::{glib, gsk, subclass::prelude::*};

use super::BoardView;
use super::appearance::NumberAids;
use super::plane::Rect;
use super::render::MANY_CELLS;
use super::sprites::{Sprite, Sprites};
use crate::store::settings;

/// A ripple dies away this many cells from its start, which bounds its cost on a huge board.
const RIPPLE_REACH: f64 = 12.0;
/// The width of a ripple's crest, in cells.
const CREST_WIDTH: f64 = 3.0;
/// How long a ripple takes to move on by one cell.
const RIPPLE_MS_PER_CELL: f64 = 42.0;

const SPRING_MS: u32 = 300;
/// The part of [`SPRING_MS`] before a flag begins to move, which leaves the move's own frame to the cell.
const STILL_PART: f64 = 0.06;
/// No move has more flags spring than this. Any others are simply there.
const MAX_SPRINGS: usize = 8;

enum Movement {
    Ripple {
        /// Each opened cell, with how many cells it lies from the start.
        cells: Vec<(Cell, f64)>,
        /// How many cells the front of the crest travels.
        length: f64,
    },
    /// A flag is pressed into the ground, and springs back.
    Spring(Cell),
}

pub struct Motion {
    movement: Movement,
    /// Its value is the progress, from 0 to 1.
    animation: adw::TimedAnimation,
}

impl BoardView {
    /// Whether the system, the preference and Speed Play all allow motion.
    pub(super) fn is_animated(&self) -> bool {
        let Some(settings) = self.imp().settings.get() else { return false };
        adw::is_animations_enabled(self) && settings::wants_motion(settings)
    }

    /// An animation from 0 to 1, which redraws the board for as long as it plays.
    pub(super) fn animation(&self, duration_ms: u32) -> adw::TimedAnimation {
        let target = adw::CallbackAnimationTarget::new(glib::clone!(
            #[weak(rename_to = view)]
            self,
            move |_| view.queue_draw()
        ));
        let animation = adw::TimedAnimation::new(self, 0.0, 1.0, duration_ms, target);
        animation.set_easing(adw::Easing::Linear);
        animation
    }

    /// Starts the motion for the cells that a move has changed.
    pub(super) fn follow_move(&self, changed: &[Cell]) {
        let position = self.position();
        let is_opening =
            changed.len() > 1 && changed.iter().any(|&cell| position[cell] == Tile::Open(0));
        // A cube draws its flags a second time, over the wash on a cell's neighbours.
        let max_springs = if position.grid().is_layered() { 0 } else { MAX_SPRINGS };
        let flagged = changed.iter().take(MANY_CELLS).filter(|&&cell| position[cell] == Tile::Flag);
        let flags: Vec<Cell> = flagged.copied().take(max_springs).collect();
        drop(position);
        if (!is_opening && flags.is_empty()) || !self.is_animated() {
            return;
        }
        if is_opening {
            self.start_ripple(changed);
        }
        for cell in flags {
            self.start_motion(Movement::Spring(cell), SPRING_MS);
        }
    }

    fn start_ripple(&self, changed: &[Cell]) {
        let geometry = self.geometry();
        let (start_x, start_y) = geometry.bounds(changed[0]).centre();
        let mut cells = Vec::new();
        let mut furthest: f64 = 0.0;
        // The cells come in the order in which they were opened, so the nearest are among the first.
        for &cell in changed.iter().take(MANY_CELLS) {
            let (x, y) = geometry.bounds(cell).centre();
            let distance = (x - start_x).hypot(y - start_y) / f64::from(geometry.cell_width());
            if distance < RIPPLE_REACH && self.position()[cell].is_open() {
                cells.push((cell, distance));
                furthest = furthest.max(distance);
            }
        }
        let length = furthest + CREST_WIDTH;
        self.start_motion(Movement::Ripple { cells, length }, (length * RIPPLE_MS_PER_CELL) as u32);
    }

    fn start_motion(&self, movement: Movement, duration_ms: u32) {
        let animation = self.animation(duration_ms);
        animation.play();
        let mut motions = self.imp().motions.borrow_mut();
        motions.retain(Motion::is_running);
        motions.push(Motion { movement, animation });
    }

    pub(super) fn stop_motion(&self) {
        for motion in self.imp().motions.take() {
            motion.animation.skip();
        }
    }

    /// A node for each motion, which is no larger than what moves in this frame.
    pub(super) fn motion_nodes(
        &self,
        sprites: &mut Sprites,
    ) -> Result<Vec<gsk::RenderNode>, Error> {
        let mut nodes = Vec::new();
        for motion in self.imp().motions.borrow().iter().filter(|motion| motion.is_running()) {
            let Some(area) = self.moving_area(motion) else { continue };
            let node = gsk::CairoNode::new(&area.into());
            self.paint_motion(&node.draw_context(), sprites, motion)?;
            nodes.push(node.upcast());
        }
        Ok(nodes)
    }

    fn moving_area(&self, motion: &Motion) -> Option<Rect> {
        let geometry = self.geometry();
        let area = match motion.movement {
            Movement::Spring(_) if motion.animation.value() <= STILL_PART => return None,
            Movement::Spring(cell) => geometry.bounds(cell).grown(geometry.cell_width() / 8),
            Movement::Ripple { .. } => {
                let crest = motion.crest().into_iter();
                crest.map(|(cell, _)| geometry.bounds(cell)).reduce(Rect::union)?
            }
        };
        area.intersection(self.widget_area())
    }

    fn paint_motion(
        &self,
        cr: &Context,
        sprites: &mut Sprites,
        motion: &Motion,
    ) -> Result<(), Error> {
        if let Movement::Spring(cell) = motion.movement {
            return self.paint_spring(cr, sprites, cell, squash(motion.animation.value()));
        }
        // A number is drawn again over the light, so that it keeps its colour. An aid may have changed it.
        let are_numbers_plain = self.number_aids() == NumberAids::default();
        for (cell, strength) in motion.crest() {
            let number = if are_numbers_plain { self.position().number(cell) } else { None };
            let bounds = self.geometry().bounds(cell);
            cr.set_source_surface(
                sprites.get(Sprite::Glow(number.unwrap_or(0)), cell)?,
                bounds.x.into(),
                bounds.y.into(),
            )?;
            cr.paint_with_alpha(strength)?;
        }
        Ok(())
    }

    /// Hides the flag that is in the cell already, and draws it out of shape.
    fn paint_spring(
        &self,
        cr: &Context,
        sprites: &mut Sprites,
        cell: Cell,
        squash: f64,
    ) -> Result<(), Error> {
        if self.position()[cell] != Tile::Flag {
            return Ok(());
        }
        let bounds = self.geometry().bounds(cell);
        sprites.paint(cr, Sprite::Tile(Tile::Covered), cell, bounds)?;

        let (x, y) = bounds.centre();
        let foot = y + 0.27 * f64::from(bounds.width);
        cr.save()?;
        cr.translate(x, foot);
        cr.scale(1.0 + 0.2 * squash, 1.0 - 0.3 * squash);
        let flag = sprites.get(Sprite::Flag, cell)?;
        cr.set_source_surface(flag, f64::from(bounds.x) - x, f64::from(bounds.y) - foot)?;
        cr.paint()?;
        cr.restore()
    }
}

impl Motion {
    fn is_running(&self) -> bool {
        self.animation.value() < 1.0
    }

    /// The cells under a ripple's crest, each with its strength from 0 to 1.
    fn crest(&self) -> Vec<(Cell, f64)> {
        let Movement::Ripple { cells, length } = &self.movement else { return Vec::new() };
        let front = self.animation.value() * length;
        let lit = cells.iter().map(|&(cell, distance)| (cell, strength(front, distance)));
        lit.filter(|&(_, strength)| strength > 0.0).collect()
    }
}

/// How strongly a ripple whose front has come some way lights a cell at some distance.
fn strength(front: f64, distance: f64) -> f64 {
    let phase = (front - distance) / CREST_WIDTH;
    if phase <= 0.0 || phase >= 1.0 {
        return 0.0;
    }
    (phase * PI).sin() * (1.0 - (distance / RIPPLE_REACH).powi(2))
}

/// How far a flag is pressed down at some point of its spring, up to 1. It is negative for a stretch.
fn squash(progress: f64) -> f64 {
    let phase = ((progress - STILL_PART) / (1.0 - STILL_PART)).max(0.0);
    (2.0 * PI * phase).sin() * (1.0 - phase / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ripple_leaves_the_first_frame_and_the_last_one_bare() {
        for distance in [0.0, 1.0, 5.5] {
            assert!(strength(0.0, distance) <= 0.0);
            assert!(strength(distance + CREST_WIDTH / 2.0, distance) > 0.5);
            assert!(strength(5.5 + CREST_WIDTH, distance) <= 0.0);
        }
    }

    #[test]
    fn a_flag_springs_from_its_own_shape_and_back_to_it() {
        assert!(squash(STILL_PART).abs() < 1e-9 && squash(1.0).abs() < 1e-9);
        assert!(squash(0.3) > 0.5 && squash(0.75) < -0.5);
    }
}
