//! Touch input: tap, long press, scroll and pinch.

use std::cell::{Cell as Slot, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::play::{Gesture, LONG_PRESS_MS, Touch};
use gtk::gdk::{self, EventType};
use gtk::glib::{self, Propagation};
use gtk::prelude::*;

use super::Board;
use super::keys::Intent;
use super::viewport::Place;
use crate::ui::clock;

#[derive(Default)]
struct Fingers {
    touch: RefCell<Touch>,
    /// Counts landings, so that an earlier finger's timer cannot hold a later one.
    landings: Slot<u32>,
}

impl Board {
    pub(super) fn set_up_fingers(&self) {
        let seat = self.display().default_seat();
        self.set_touchable(
            seat.is_some_and(|seat| seat.capabilities().contains(gdk::SeatCapabilities::TOUCH)),
        );
        let fingers = Rc::new(Fingers::default());
        self.on_raw_event(move |board, event, at| board.touch_event(&fingers, event, at));
    }

    fn touch_event(&self, fingers: &Rc<Fingers>, event: &gdk::Event, at: Place) -> Propagation {
        if !event.is::<gdk::TouchEvent>() {
            return Propagation::Proceed;
        }
        let (id, mut touch) =
            (event.event_sequence().as_ptr() as usize, fingers.touch.borrow_mut());
        let gesture = match event.event_type() {
            EventType::TouchBegin => {
                touch.begin(id, at);
                self.set_touchable(true);
                self.await_long_press(fingers);
                None
            }
            EventType::TouchUpdate => touch.update(id, at),
            EventType::TouchEnd => touch.end(id),
            _ => touch.end(id).and(None),
        };
        drop(touch);
        self.obey(gesture, clock::at(event.time()));
        Propagation::Stop
    }

    fn await_long_press(&self, fingers: &Rc<Fingers>) {
        let (board, fingers, landing) =
            (self.downgrade(), fingers.clone(), fingers.landings.get().wrapping_add(1));
        fingers.landings.set(landing);
        glib::timeout_add_local_once(Duration::from_millis(LONG_PRESS_MS), move || {
            if let Some(board) = board.upgrade().filter(|_| fingers.landings.get() == landing) {
                let gesture = fingers.touch.borrow_mut().hold();
                board.obey(gesture, clock::now());
            }
        });
    }

    fn obey(&self, gesture: Option<Gesture>, time: i64) {
        let touch = |at: Place, flags: bool| {
            let point = self.locate(at);
            self.take_over_from_keys(point);
            if let Some(cell) = point.cell(self.geometry().grid()) {
                let intent = if flags && !self.game().position()[cell].is_open() {
                    Intent::Mark
                } else {
                    Intent::Open
                };
                self.act(time, flagstone_engine::play::Device::Touch, intent, cell);
            }
        };
        match gesture {
            Some(Gesture::Tap(at)) => touch(at, self.tap_flags()),
            Some(Gesture::LongPress(at)) => touch(at, !self.tap_flags()),
            Some(Gesture::Scroll(by)) => self.pan(by),
            Some(Gesture::Pinch { centre, shift, factor }) => {
                self.pan(shift);
                self.zoom(factor, centre);
            }
            None => {}
        }
    }
}
