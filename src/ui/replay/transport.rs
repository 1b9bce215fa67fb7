//! Moving through a replay: playing, stepping and seeking.

use std::cell::{Cell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::playback::Playback;
use gtk::glib::{self, ControlFlow};

use super::ReplayWindow;
use crate::session::Changes;

const SPEEDS: [(f64, &str); 6] =
    [(1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (16.0, "16×"), (0.25, "¼×"), (0.5, "½×")];

/// How much of the pointer's path shows.
const TRAIL_MS: u32 = 900;

#[derive(Default)]
pub struct State {
    pub playback: RefCell<Option<Playback>>,
    /// The record's clock.
    time: Cell<f64>,
    speed: Cell<usize>,
    tick: RefCell<Option<gtk::TickCallbackId>>,
}

impl ReplayWindow {
    pub(super) fn set_up_transport(&self, playback: Playback) {
        let scale = self.imp().timeline.scale();
        scale.set_range(0.0, playback.end().max(1).into());
        scale.set_increments(1000.0, 10_000.0);
        scale.connect_change_value(glib::clone!(
            #[weak(rename_to = window)]
            self,
            #[upgrade_or]
            glib::Propagation::Stop,
            move |_, _, time| {
                window.seek_time(time);
                glib::Propagation::Stop
            }
        ));
        self.imp().transport.playback.replace(Some(playback));
        self.seek(0, 0.0);
    }

    pub(super) fn played(&self) -> usize {
        self.with_playback(|playback| playback.played())
    }

    pub(super) fn is_playing(&self) -> bool {
        self.imp().transport.tick.borrow().is_some()
    }

    pub(super) fn set_playing(&self, playing: bool) {
        let imp = self.imp();
        if let Some(tick) = imp.transport.tick.take() {
            tick.remove();
        }
        if playing {
            if imp.transport.time.get() >= self.end() {
                self.seek(0, 0.0);
            }
            let last = Cell::new(None);
            imp.transport.tick.replace(Some(self.add_tick_callback(move |window, clock| {
                let (state, now) = (&window.imp().transport, clock.frame_time());
                let passed = (now - last.replace(Some(now)).unwrap_or(now)) as f64 / 1000.0;
                window.seek_time(state.time.get() + passed * SPEEDS[state.speed.get()].0);
                if state.time.get() >= window.end() {
                    window.set_playing(false);
                }
                ControlFlow::Continue
            })));
        }
        imp.play_button.set_icon_name(if playing {
            "media-playback-pause-symbolic"
        } else {
            "media-playback-start-symbolic"
        });
        self.show_round(&Changes::Cells(Default::default()));
        self.explain();
    }

    pub(super) fn change_speed(&self) {
        let speed = &self.imp().transport.speed;
        speed.set((speed.get() + 1) % SPEEDS.len());
        self.imp().speed_button.set_label(SPEEDS[speed.get()].1);
    }

    pub(super) fn seek_time(&self, time: f64) {
        let time = time.clamp(0.0, self.end());
        self.seek(self.with_playback(|playback| playback.events_by(time as u32)), time);
    }

    /// Shows the game after so many events, with the clock at a time.
    pub(super) fn seek(&self, played: usize, time: f64) {
        let imp = self.imp();
        imp.transport.time.set(time);
        imp.timeline.scale().set_value(time);
        let mut round = imp.round.borrow_mut();
        let changed = round
            .as_mut()
            .and_then(|round| self.with_playback(|playback| playback.seek(round, played)));
        drop(round);
        self.show_round(&changed.map_or(Changes::All, |cells| Changes::Cells(cells.into())));
        let (trail, reading) = self.with_playback(|playback| {
            let time = time as u32;
            (playback.trail(time.saturating_sub(TRAIL_MS)), playback.reading(&self.round(), time))
        });
        // At the end it would lie on the map of lost clicks.
        let is_mapped = self.lost_clicks().is_some() && time >= self.end();
        imp.stage.board().show_trail(if is_mapped { Vec::new() } else { trail });
        imp.counters
            .get()
            .inspect(|counters| counters.show(reading.figures, self.round().mines_left()));
        self.show_reading(reading);
        self.explain();
    }

    fn end(&self) -> f64 {
        self.with_playback(|playback| playback.end()).into()
    }

    pub(super) fn with_playback<T>(&self, job: impl FnOnce(&mut Playback) -> T) -> T {
        job(self
            .imp()
            .transport
            .playback
            .borrow_mut()
            .as_mut()
            .expect("set before the window shows"))
    }
}
