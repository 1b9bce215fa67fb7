//! Mouse and touchpad input. Raw events go to the engine, because GTK's click gestures drop a
//! second button and so lose chords.

use std::cell::Cell as Slot;
use std::rc::Rc;

use flagstone_engine::play::{Button, Input, Point};
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation};
use gtk::{graphene, prelude::*, subclass::prelude::*};

use super::Board;
use super::viewport::Place;
use crate::ui::clock;

/// How far a touchpad scrolls, in pixels, for one step of zoom.
const PIXELS_PER_STEP: f64 = 40.0;

#[derive(Default)]
struct Pointer {
    at: Slot<Place>,
    panning: Slot<bool>,
    /// The scale that a touchpad pinch has reached.
    pinch: Slot<f64>,
}

impl Board {
    pub(super) fn set_up_pointer(&self) {
        let pointer = Rc::new(Pointer::default());
        self.on_raw_event(glib::clone!(
            #[strong]
            pointer,
            move |board, event, at| board.pointer_event(&pointer, event, at)
        ));

        let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
        wheel.connect_scroll(move |wheel, _, down| {
            let board = wheel.widget().and_downcast::<Self>();
            let Some(board) =
                board.filter(|_| wheel.current_event_state().contains(ModifierType::CONTROL_MASK))
            else {
                return Propagation::Proceed;
            };
            let steps =
                if wheel.unit() == gdk::ScrollUnit::Wheel { down } else { down / PIXELS_PER_STEP };
            board.zoom_steps_at(-steps, pointer.at.get());
            Propagation::Stop
        });
        self.add_controller(wheel);

        let crossing = gtk::EventControllerMotion::new();
        crossing.connect_leave(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.hover_at(Point::OUTSIDE)
        ));
        self.add_controller(crossing);
    }

    /// Calls a handler for every event that has a position, given in the widget's pixels.
    pub(super) fn on_raw_event(
        &self,
        handler: impl Fn(&Self, &gdk::Event, Place) -> Propagation + 'static,
    ) {
        let controller = gtk::EventControllerLegacy::new();
        controller.connect_event(move |controller, event| {
            let handle = || {
                let board = controller.widget().and_downcast::<Self>()?;
                let (native, (x, y)) = (board.native()?, event.position()?);
                let (left, top) = native.surface_transform();
                let at = native.compute_point(
                    &board,
                    &graphene::Point::new((x - left) as f32, (y - top) as f32),
                )?;
                Some(handler(&board, event, (at.x().into(), at.y().into())))
            };
            handle().unwrap_or(Propagation::Proceed)
        });
        self.add_controller(controller);
    }

    fn pointer_event(&self, pointer: &Pointer, event: &gdk::Event, at: Place) -> Propagation {
        let (before, point, held) =
            (pointer.at.replace(at), self.locate(at), event.modifier_state());
        let button =
            event.downcast_ref::<gdk::ButtonEvent>().and_then(|event| match event.button() {
                gdk::BUTTON_PRIMARY => Some(Button::Left),
                gdk::BUTTON_MIDDLE => Some(Button::Middle),
                gdk::BUTTON_SECONDARY => Some(Button::Right),
                _ => None,
            });
        let submit = |input| self.game().submit(clock::at(event.time()), input);
        let pan = |on: bool| {
            pointer.panning.set(on);
            self.set_cursor_from_name(on.then_some("grabbing"));
        };
        match (event.event_type(), button) {
            (EventType::MotionNotify, _)
                if pointer.panning.get() && held.contains(ModifierType::BUTTON1_MASK) =>
            {
                self.pan((at.0 - before.0, at.1 - before.1));
            }
            (EventType::MotionNotify, _) => {
                self.hover_at(point);
                submit(Input::Move(point));
                return Propagation::Proceed;
            }
            (EventType::ButtonPress, Some(Button::Left))
                if held.contains(ModifierType::CONTROL_MASK) =>
            {
                pan(true)
            }
            (EventType::ButtonRelease, Some(Button::Left)) if pointer.panning.get() => pan(false),
            (EventType::ButtonPress, Some(button)) => {
                if button == Button::Left && pointer.panning.get() {
                    pan(false);
                }
                let shifted = button == Button::Left && held.contains(ModifierType::SHIFT_MASK);
                self.take_over_from_keys(point);
                submit(Input::Press(if shifted { Button::ShiftLeft } else { button }, point));
            }
            (EventType::ButtonRelease, Some(button)) => submit(Input::Release(button, point)),
            (EventType::TouchpadPinch, _) => {
                if let Some(pinch) = event.downcast_ref::<gdk::TouchpadEvent>() {
                    let reached = pointer.pinch.replace(pinch.pinch_scale());
                    if pinch.gesture_phase() == gdk::TouchpadGesturePhase::Update && reached > 0.0 {
                        self.zoom(pinch.pinch_scale() / reached, at);
                    }
                }
            }
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    fn hover_at(&self, point: Point) {
        let cell = point.cell(self.geometry().grid());
        if self.imp().hover.replace(cell) != cell {
            self.queue_draw();
        }
    }
}
