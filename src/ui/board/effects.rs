//! The short animations that end a game. Moves themselves are never animated: they show at once.

use std::cell::RefCell;

use adw::prelude::*;
use flagstone_engine::rules::{Cell, Tile};
use gtk::{gdk, glib, graphene, gsk, subclass::prelude::*};

use super::Board;
use super::geometry::Rect;

const DURATION_MS: u32 = 550;

#[derive(Clone, Copy)]
enum Effect {
    /// A band of light crosses the cleared board.
    Shine,
    /// A ring spreads from the mine that was hit, which leads the eye there.
    Blast(Cell),
}

#[derive(Default)]
pub struct State(RefCell<Option<(Effect, adw::TimedAnimation)>>);

impl Board {
    pub(super) fn play_ending(&self) {
        if !self.animated() {
            return;
        }
        let hit = self.position().tiles().iter().position(|&tile| tile == Tile::Exploded);
        let effect = hit.map_or(Effect::Shine, Effect::Blast);
        let target = adw::CallbackAnimationTarget::new(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.queue_draw()
        ));
        // libadwaita skips to the end where the system has animations switched off.
        let animation = adw::TimedAnimation::new(self, 0.0, 1.0, DURATION_MS, target);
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
            Effect::Shine => {
                let view = graphene::Rect::from(view);
                let band = view.width() / 3.0;
                let x = view.x() - band + (view.width() + band) * progress;
                let stops = [(0.0, 0.0), (0.5, 0.45), (1.0, 0.0)]
                    .map(|(at, alpha)| gsk::ColorStop::new(at, gdk::RGBA::WHITE.with_alpha(alpha)));
                if let Some(lit) =
                    graphene::Rect::new(x, view.y(), band, view.height()).intersection(&view)
                {
                    snapshot.append_linear_gradient(
                        &lit,
                        &graphene::Point::new(x, 0.0),
                        &graphene::Point::new(x + band, 0.0),
                        &stops,
                    );
                }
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
}
