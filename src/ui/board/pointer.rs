//! Mouse and touchpad input. Raw events go to the engine, because GTK's click gestures drop a
//! second button and so lose chords.

use std::cell::Cell as Slot;
use std::rc::Rc;

use flagstone_engine::play::{Button, Input, Point};
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation};
use gtk::{graphene, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::viewport::Place;
use crate::session::{Command, GameState, clock};

/// How far a touchpad scrolls, in pixels, for one step of zoom.
const PIXELS_PER_STEP: f64 = 40.0;

#[derive(Default)]
struct Pointer {
    at: Slot<Place>,
    panning: Slot<bool>,
    /// The scale that a touchpad pinch has reached.
    pinch: Slot<f64>,
}

impl BoardView {
    pub(super) fn set_up_pointer(&self) {
        let pointer = Rc::new(Pointer::default());
        on_raw_event(
            self,
            glib::clone!(
                #[strong]
                pointer,
                move |board, event, at| board.pointer_event(&pointer, event, at)
            ),
        );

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

    fn pointer_event(&self, pointer: &Pointer, event: &gdk::Event, at: Place) -> Propagation {
        let (before, point, held) =
            (pointer.at.replace(at), self.locate(at), event.modifier_state());

        let pan = |on: bool| {
            pointer.panning.set(on);
            self.set_cursor_from_name(on.then_some("grabbing"));
        };
        match (event.event_type(), button(event)) {
            (EventType::MotionNotify, _)
                if pointer.panning.get() && held.contains(ModifierType::BUTTON1_MASK) =>
            {
                self.pan((at.0 - before.0, at.1 - before.1));
            }
            (EventType::MotionNotify, _) => {
                self.mouse_at(event, point);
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
                self.mouse_at(event, point);
            }
            (EventType::ButtonRelease, Some(_)) => self.mouse_at(event, point),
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

    /// Gives the game a motion, press or release that happened at a point of the board.
    pub(super) fn mouse_at(&self, event: &gdk::Event, point: Point) {
        let shifted = event.modifier_state().contains(ModifierType::SHIFT_MASK);
        let buttons =
            ModifierType::BUTTON1_MASK | ModifierType::BUTTON2_MASK | ModifierType::BUTTON3_MASK;
        if event.event_type() == EventType::ButtonPress
            && !event.modifier_state().intersects(buttons)
        {
            // On a number, a click chords as ever.
            let is_covered = point
                .cell(self.geometry().grid())
                .is_some_and(|cell| !self.position()[cell].is_open());
            self.imp().swapped.set(self.is_flagging() && is_covered);
        }
        let meant = |button| match (button, self.imp().swapped.get()) {
            (Button::Left, true) => Button::Right,
            (Button::Right, true) => Button::Left,
            _ => button,
        };
        let input = match (event.event_type(), button(event).map(meant)) {
            (EventType::ButtonPress, Some(button)) => {
                self.take_over_from_keys(point);
                Input::Press(
                    if shifted && button == Button::Left { Button::ShiftLeft } else { button },
                    point,
                )
            }
            (_, Some(button)) => Input::Release(button, point),
            (_, None) => {
                self.hover_at(point);
                Input::Move(point)
            }
        };
        self.send(Command::Input(clock::at(event.time()), input));
    }

    /// The first click reveals even in flag mode.
    pub(super) fn is_flagging(&self) -> bool {
        self.flag_mode() && self.status().state == GameState::Playing
    }

    pub(super) fn hover_at(&self, point: Point) {
        let cell = point.cell(self.geometry().grid());
        if self.imp().hover.replace(cell) != cell {
            self.imp().keys_lead.set(cell.is_none());
            self.changed();
        }
    }
}

/// Calls a handler for every event that has a position, given in the widget's pixels.
pub fn on_raw_event<W: IsA<gtk::Widget>>(
    widget: &W,
    handler: impl Fn(&W, &gdk::Event, Place) -> Propagation + 'static,
) {
    let controller = gtk::EventControllerLegacy::new();
    controller.connect_event(move |controller, event| {
        let handle = || {
            let widget = controller.widget().and_downcast::<W>()?;
            let (native, (x, y)) = (widget.native()?, event.position()?);
            let (left, top) = native.surface_transform();
            let at = native.compute_point(
                &widget,
                &graphene::Point::new((x - left) as f32, (y - top) as f32),
            )?;
            Some(handler(&widget, event, (at.x().into(), at.y().into())))
        };
        handle().unwrap_or(Propagation::Proceed)
    });
    widget.add_controller(controller);
}

pub fn button(event: &gdk::Event) -> Option<Button> {
    match event.downcast_ref::<gdk::ButtonEvent>()?.button() {
        gdk::BUTTON_PRIMARY => Some(Button::Left),
        gdk::BUTTON_MIDDLE => Some(Button::Middle),
        gdk::BUTTON_SECONDARY => Some(Button::Right),
        _ => None,
    }
}
