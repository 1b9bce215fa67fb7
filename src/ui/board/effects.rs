//! What marks the end of a game: short animations, and the rays around a mine that was hit.

use std::f64::consts::PI;

use adw::prelude::*;
use flagstone_engine::random::Rng;
use flagstone_engine::rules::{Cell, Tile};
use gtk::{cairo, gdk, graphene, gsk, subclass::prelude::*};

use super::BoardView;
use super::geometry::Geometry;
use super::plane::Rect;
use super::sprites::{Sprite, Sprites};
use crate::ui::art::{self, Colour};

const CONFETTI_PIECES: usize = 110;
const CONFETTI_COLOURS: [u32; 5] = [0xf6d32d, 0xff7800, 0x33d17a, 0x3584e4, 0xc061cb];

#[derive(Clone, Copy)]
enum Ending {
    /// A band of light crosses the cleared board, and each flag sparkles as it passes.
    Shine,
    /// For a best time, confetti falls over the shine.
    Confetti,
    /// A ring spreads from the mine that was hit, which leads the eye there.
    Blast(Cell),
}

impl Ending {
    fn duration_ms(self) -> u32 {
        match self {
            Self::Shine => 900,
            Self::Confetti => 1900,
            Self::Blast(_) => 550,
        }
    }
}

pub struct RunningEffect {
    ending: Ending,
    /// Its value is the progress, from 0 to 1.
    animation: adw::TimedAnimation,
}

impl BoardView {
    pub(super) fn play_ending(&self) {
        if let Some(cell) = self.imp().shown.borrow().exploded {
            self.start_effect(Ending::Blast(cell));
        } else if !self.status().by_computer {
            self.start_effect(Ending::Shine);
        }
    }

    /// The mine that gets rays around it. The classic look has only its red cell.
    pub(super) fn hit_mine(&self) -> Option<Cell> {
        if self.is_classic() { None } else { self.imp().shown.borrow().exploded }
    }

    pub fn celebrate(&self) {
        self.start_effect(Ending::Confetti);
    }

    fn start_effect(&self, ending: Ending) {
        if !self.is_animated() {
            return;
        }
        self.stop_effect();
        let animation = self.animation(ending.duration_ms());
        if matches!(ending, Ending::Blast(_)) {
            animation.set_easing(adw::Easing::EaseOutCubic);
        }
        animation.play();
        self.imp().effect.replace(Some(RunningEffect { ending, animation }));
    }

    pub(super) fn stop_effect(&self) {
        if let Some(effect) = self.imp().effect.take() {
            effect.animation.skip();
        }
    }

    pub(super) fn render_effect(&self, snapshot: &gtk::Snapshot, visible: Rect) {
        let Some(effect) = &*self.imp().effect.borrow() else { return };
        let progress = effect.animation.value() as f32;
        if progress >= 1.0 {
            return;
        }
        match effect.ending {
            Ending::Shine => self.render_shine(snapshot, visible, progress),
            Ending::Confetti => {
                self.render_shine(snapshot, visible, progress * 2.0);
                let scale = self.geometry().scale().0 as f32;
                render_confetti(snapshot, self.widget_area().into(), scale, progress);
            }
            Ending::Blast(cell) => {
                render_blast(snapshot, self.geometry().bounds(cell).into(), progress);
            }
        }
    }

    fn render_shine(&self, snapshot: &gtk::Snapshot, visible: Rect, progress: f32) {
        let area = graphene::Rect::from(visible);
        let band_width = area.width() / 2.5;
        let left = area.x() - band_width + (area.width() + band_width) * progress;
        let band = graphene::Rect::new(left, area.y(), band_width, area.height());
        let Some(lit) = band.intersection(&area) else { return };
        let stop = |offset, alpha| gsk::ColorStop::new(offset, gdk::RGBA::WHITE.with_alpha(alpha));
        snapshot.append_linear_gradient(
            &lit,
            &graphene::Point::new(left, 0.0),
            &graphene::Point::new(left + band_width, 0.0),
            &[stop(0.0, 0.0), stop(0.5, 0.45), stop(1.0, 0.0)],
        );

        let geometry = self.geometry();
        let position = self.position();
        let cr = snapshot.append_cairo(&area);
        Colour(0xf9c80e).apply(&cr);
        let under_band = Rect { x: lit.x() as i32, width: lit.width() as i32, ..visible };
        for cell in geometry.cells_in(under_band) {
            if position[cell] == Tile::Flag {
                let bounds = graphene::Rect::from(geometry.bounds(cell));
                let phase = ((bounds.center().x() - left) / band_width).clamp(0.0, 1.0);
                add_sparkle(&cr, bounds, phase.into());
            }
        }
        // GTK reports a context in error by itself.
        let _ = cr.fill();
    }
}

/// Adds the path of a four-pointed star in a cell's corner. As `phase` goes from 0 to 1, the star
/// turns, swells and shrinks again.
fn add_sparkle(cr: &cairo::Context, cell: graphene::Rect, phase: f64) {
    let swell = phase * PI;
    let outer_radius = f64::from(cell.width()) * 0.42 * swell.sin();
    let x = f64::from(cell.x() + cell.width() * 0.75);
    let y = f64::from(cell.y() + cell.height() * 0.25);
    let corner = |index: u8| {
        let (down, across) = (f64::from(index) * PI / 4.0 + swell / 4.0).sin_cos();
        let radius = if index.is_multiple_of(2) { outer_radius } else { outer_radius * 0.28 };
        (x + across * radius, y + down * radius)
    };
    art::polygon(cr, (0..8).map(corner));
}

/// A mine that was hit, in a blast that reaches a little way over its neighbours. It stays for as
/// long as the loss shows, so that the eye finds it on the largest board.
pub fn blast_node(
    geometry: Geometry,
    sprites: &mut Sprites,
    cell: Cell,
) -> Result<gsk::RenderNode, cairo::Error> {
    let bounds = geometry.bounds(cell);
    let side = f64::from(geometry.cell_width());
    let node = gsk::CairoNode::new(&bounds.grown(geometry.cell_width() / 2).into());
    let cr = node.draw_context();
    art::placed(&cr, bounds.centre(), side * 1.08, || art::burst(&cr, Colour(0xff8a1f)))?;
    sprites.paint(&cr, Sprite::Tile(Tile::Exploded), cell, bounds)?;
    Ok(node.upcast())
}

fn render_blast(snapshot: &gtk::Snapshot, cell: graphene::Rect, progress: f32) {
    let centre = cell.center();
    let radius = cell.width() * (0.5 + 3.0 * progress);
    let ring =
        graphene::Rect::new(centre.x() - radius, centre.y() - radius, 2.0 * radius, 2.0 * radius);
    let colour = gdk::RGBA::new(0.88, 0.11, 0.14, 0.8 * (1.0 - progress));
    snapshot.append_border(
        &gsk::RoundedRect::from_rect(ring, radius),
        &[cell.width() / 4.0; 4],
        &[colour; 4],
    );
}

/// Draws paper that is thrown up from the two lower corners, and falls.
fn render_confetti(snapshot: &gtk::Snapshot, area: graphene::Rect, scale: f32, time: f32) {
    // The seed is fixed, so that each piece keeps its path from frame to frame.
    let mut rng = Rng::new(1);
    for piece in 0..CONFETTI_PIECES {
        let range = rng.fraction() as f32;
        let height = rng.fraction() as f32;
        let spin = rng.fraction() as f32;

        let from_corner = (1.0 - (1.0 - time).powi(3)) * (0.08 + 0.8 * range);
        let across = if piece.is_multiple_of(2) { from_corner } else { 1.0 - from_corner };
        let rise = (0.45 + 0.85 * height) * (1.0 - (1.0 - time).powi(5)) - 0.9 * time * time;
        let x = area.x() + area.width() * across;
        let y = area.y() + area.height() * (1.0 - rise);

        let [red, green, blue] =
            Colour(CONFETTI_COLOURS[piece % CONFETTI_COLOURS.len()]).channels();
        let alpha = (4.0 - 4.0 * time).min(1.0);
        let colour = gdk::RGBA::new(red as f32, green as f32, blue as f32, alpha);
        let flutter = (spin * 9.0 + time * 16.0).sin().abs().max(0.2);
        let paper = graphene::Rect::new(-6.0, -4.0 * flutter, 12.0, 8.0 * flutter);

        snapshot.save();
        snapshot.translate(&graphene::Point::new(x, y));
        snapshot.scale(scale, scale);
        snapshot.rotate(360.0 * (spin + time * (spin - 0.5) * 4.0));
        snapshot.append_color(&colour, &paper);
        snapshot.restore();
    }
}
