//! Touch input: tap, long press, scroll and pinch.

use std::cell::{Cell as Slot, RefCell};
use std::rc::Rc;
use std::time::Duration;

use flagstone_engine::play::{Device, Gesture, LONG_PRESS_MS, Point, Touch};
use gtk::gdk::{self, EventType};
use gtk::glib::{self, Propagation};
use gtk::prelude::*;

use super::BoardView;
use super::pointer::on_raw_event;
use super::viewport::Place;
use crate::session::cursor::Intent;
use crate::session::{Command, clock};

#[derive(Default)]
struct Fingers {
    touch: RefCell<Touch>,
    /// Counts landings, so that an earlier finger's timer cannot hold a later one.
    landings: Slot<u32>,
}

impl BoardView {
    pub(super) fn set_up_fingers(&self) {
        let seat = self.display().default_seat();
        self.set_touchable(
            seat.is_some_and(|seat| seat.capabilities().contains(gdk::SeatCapabilities::TOUCH)),
        );
        on_gesture(self, |board, gesture, time| match gesture {
            Gesture::Tap(at) => board.touch(time, board.locate(at), false),
            Gesture::LongPress(at) => board.touch(time, board.locate(at), true),
            Gesture::Scroll(by) => board.pan(by),
            Gesture::Pinch { centre, shift, factor } => {
                board.pan(shift);
                board.zoom(factor, centre);
            }
        });
    }

    pub(super) fn touch(&self, time: i64, point: Point, long: bool) {
        self.set_touchable(true);
        self.take_over_from_keys(point);
        if let Some(cell) = point.cell(self.geometry().grid()) {
            let flags = self.is_flagging() != long && !self.position()[cell].is_open();
            self.send(Command::Act(
                time,
                Device::Touch,
                if flags { Intent::Mark } else { Intent::Open },
                cell,
            ));
        }
    }
}

/// Calls a handler with each gesture on a widget, and its time.
pub fn on_gesture<W: IsA<gtk::Widget>>(widget: &W, obey: fn(&W, Gesture, i64)) {
    let fingers = Rc::new(Fingers::default());
    on_raw_event(widget, move |widget, event, at: Place| {
        if !event.is::<gdk::TouchEvent>() {
            return Propagation::Proceed;
        }
        let (id, mut touch) =
            (event.event_sequence().as_ptr() as usize, fingers.touch.borrow_mut());
        let gesture = match event.event_type() {
            EventType::TouchBegin => {
                touch.begin(id, at);
                await_long_press(widget, &fingers, obey);
                None
            }
            EventType::TouchUpdate => touch.update(id, at),
            EventType::TouchEnd => touch.end(id),
            _ => touch.end(id).and(None),
        };
        drop(touch);
        if let Some(gesture) = gesture {
            obey(widget, gesture, clock::at(event.time()));
        }
        Propagation::Stop
    });
}

fn await_long_press<W: IsA<gtk::Widget>>(
    widget: &W,
    fingers: &Rc<Fingers>,
    obey: fn(&W, Gesture, i64),
) {
    let (widget, fingers, landing) =
        (widget.downgrade(), fingers.clone(), fingers.landings.get().wrapping_add(1));
    fingers.landings.set(landing);
    glib::timeout_add_local_once(Duration::from_millis(LONG_PRESS_MS), move || {
        if let Some(widget) = widget.upgrade().filter(|_| fingers.landings.get() == landing) {
            let gesture = fingers.touch.borrow_mut().hold();
            if let Some(gesture) = gesture {
                obey(&widget, gesture, clock::now());
            }
        }
    });
}
