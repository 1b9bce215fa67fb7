//! The short animations that end a game. Moves themselves are never animated: they show at once.

use std::cell::RefCell;

use adw::prelude::*;
use flagstone_engine::rules::{Cell, Tile};
use gtk::{gdk, glib, graphene, gsk, subclass::prelude::*};

use super::BoardView;
use super::geometry::Rect;
use crate::ui::art::{self, Colour};
use flagstone_engine::random::Rng;
use std::f64::consts::PI;

const PIECES: u64 = 110;
const CONFETTI: [u32; 5] = [0xf6d32d, 0xff7800, 0x33d17a, 0x3584e4, 0xc061cb];

#[derive(Clone, Copy)]
enum Effect {
    /// A band of light crosses the cleared board, and each flag sparkles as it passes.
    Shine,
    /// For a best time, confetti too.
    Confetti,
    /// A ring spreads from the mine that was hit, which leads the eye there.
    Blast(Cell),
}

#[derive(Default)]
pub struct State(RefCell<Option<(Effect, adw::TimedAnimation)>>);

impl BoardView {
    pub(super) fn play_ending(&self) {
        let hit = self.position().tiles().iter().position(|&tile| tile == Tile::Exploded);
        match hit {
            Some(cell) => self.play(Effect::Blast(cell), 550),
            None if self.status().by_computer => {}
            None => self.play(Effect::Shine, 900),
        }
    }

    pub fn celebrate(&self) {
        self.play(Effect::Confetti, 1900);
    }

    fn play(&self, effect: Effect, ms: u32) {
        if !self.animated() {
            return;
        }
        self.stop_effect();
        let target = adw::CallbackAnimationTarget::new(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.queue_draw()
        ));
        // libadwaita skips to the end where the system has animations switched off.
        let animation = adw::TimedAnimation::new(self, 0.0, 1.0, ms, target);
        if !matches!(effect, Effect::Blast(_)) {
            animation.set_easing(adw::Easing::Linear);
        }
        animation.play();
        self.imp().effect.0.replace(Some((effect, animation)));
    }

    pub(super) fn stop_effect(&self) {
        if let Some((_, animation)) = self.imp().effect.0.take() {
            animation.skip();
        }
    }

    pub(super) fn render_effect(&self, snapshot: &gtk::Snapshot, view: Rect) {
        let playing = self
            .imp()
            .effect
            .0
            .borrow()
            .as_ref()
            .map(|(effect, animation)| (*effect, animation.value() as f32));
        let Some((effect, progress @ ..1.0)) = playing else {
            return;
        };
        match effect {
            Effect::Shine => self.shine(snapshot, view, progress),
            Effect::Confetti => {
                self.shine(snapshot, view, progress * 2.0);
                confetti(snapshot, self.area().into(), self.geometry().scale().0 as f32, progress);
            }
            Effect::Blast(cell) => {
                let cell = graphene::Rect::from(self.geometry().bounds(cell));
                let (centre, radius) = (cell.center(), cell.width() * (0.5 + 3.0 * progress));
                let ring = graphene::Rect::new(
                    centre.x() - radius,
                    centre.y() - radius,
                    2.0 * radius,
                    2.0 * radius,
                );
                let colour = gdk::RGBA::new(0.88, 0.11, 0.14, 0.8 * (1.0 - progress));
                snapshot.append_border(
                    &gsk::RoundedRect::from_rect(ring, radius),
                    &[cell.width() / 4.0; 4],
                    &[colour; 4],
                );
            }
        }
    }

    fn shine(&self, snapshot: &gtk::Snapshot, area: Rect, progress: f32) {
        let view = graphene::Rect::from(area);
        let band = view.width() / 2.5;
        let x = view.x() - band + (view.width() + band) * progress;
        let Some(lit) = graphene::Rect::new(x, view.y(), band, view.height()).intersection(&view)
        else {
            return;
        };
        let stops = [(0.0, 0.0), (0.5, 0.45), (1.0, 0.0)]
            .map(|(at, alpha)| gsk::ColorStop::new(at, gdk::RGBA::WHITE.with_alpha(alpha)));
        snapshot.append_linear_gradient(
            &lit,
            &graphene::Point::new(x, 0.0),
            &graphene::Point::new(x + band, 0.0),
            &stops,
        );
        let (geometry, position, cr) =
            (self.geometry(), self.position(), snapshot.append_cairo(&view));
        Colour(0xf9c80e).apply(&cr);
        let passing = Rect { x: lit.x() as i32, width: lit.width() as i32, ..area };
        for cell in geometry.cells_in(passing).filter(|&cell| position[cell] == Tile::Flag) {
            let bounds = graphene::Rect::from(geometry.bounds(cell));
            let swell = f64::from(((bounds.center().x() - x) / band).clamp(0.0, 1.0)) * PI;
            let (reach, at) = (
                f64::from(bounds.width()) * 0.42 * swell.sin(),
                (bounds.x() + bounds.width() * 0.75, bounds.y() + bounds.height() * 0.25),
            );
            let point = |step: u8| {
                let ((down, across), reach) = (
                    (f64::from(step) * PI / 4.0 + swell / 4.0).sin_cos(),
                    if step.is_multiple_of(2) { reach } else { reach * 0.28 },
                );
                (f64::from(at.0) + across * reach, f64::from(at.1) + down * reach)
            };
            art::polygon(&cr, (0..8).map(point));
        }
        // GTK reports a context in error by itself.
        let _ = cr.fill();
    }
}

/// Paper that is thrown up from the two lower corners, and falls.
fn confetti(snapshot: &gtk::Snapshot, view: graphene::Rect, scale: f32, time: f32) {
    let mut rng = Rng::new(1);
    for piece in 0..PIECES {
        let [far, high, spin] = [(); 3].map(|()| rng.fraction() as f32);
        let thrown = (1.0 - (1.0 - time).powi(3)) * (0.08 + 0.8 * far);
        let x =
            view.x() + view.width() * if piece.is_multiple_of(2) { thrown } else { 1.0 - thrown };
        let rise = (0.45 + 0.85 * high) * (1.0 - (1.0 - time).powi(5)) - 0.9 * time * time;
        let [red, green, blue] =
            Colour(CONFETTI[piece as usize % CONFETTI.len()]).channels().map(|it| it as f32);
        let (colour, flutter) = (
            gdk::RGBA::new(red, green, blue, (4.0 - 4.0 * time).min(1.0)),
            (spin * 9.0 + time * 16.0).sin().abs().max(0.2),
        );
        snapshot.save();
        snapshot.translate(&graphene::Point::new(x, view.y() + view.height() * (1.0 - rise)));
        snapshot.scale(scale, scale);
        snapshot.rotate(360.0 * (spin + time * (spin - 0.5) * 4.0));
        snapshot
            .append_color(&colour, &graphene::Rect::new(-6.0, -4.0 * flutter, 12.0, 8.0 * flutter));
        snapshot.restore();
    }
}
