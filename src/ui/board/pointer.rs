//! Mouse and touchpad input.
//!
//! Raw events go to the engine, because GTK's click gestures drop a second button and so lose chords.

use std::cell::Cell;

use flagstone_engine::play::{Button, Input, Point};
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation};
use gtk::{graphene, prelude::*, subclass::prelude::*};

use super::BoardView;
use super::plane::Vec2;
use crate::session::{Command, GameState, PencilCommand, clock};
use crate::ui::double_click;

/// How far a touchpad scrolls, in pixels, for one step of zoom.
const PIXELS_PER_STEP: f64 = 40.0;

/// How far a press may move, in pixels, and still be a click.
const MAX_CLICK_DRIFT: f64 = 6.0;

pub const ANY_BUTTON: ModifierType =
    ModifierType::BUTTON1_MASK.union(ModifierType::BUTTON2_MASK).union(ModifierType::BUTTON3_MASK);

#[derive(Default)]
pub struct PointerState {
    /// Where the latest event happened.
    place: Cell<Vec2>,
    is_panning: Cell<bool>,
    /// Where the panning began, for as long as it may yet be a click.
    click_start: Cell<Option<Vec2>>,
    /// Whether the buttons that are down were pressed with Control, and so are the pencil's.
    buttons_pencil: Cell<bool>,
    /// The scale that a touchpad pinch has reached.
    pinch_scale: Cell<f64>,
    /// Whether the buttons that are down were pressed in flag mode, and so stand for each other.
    buttons_swapped: Cell<bool>,
}

impl BoardView {
    pub(super) fn set_up_pointer(&self) {
        connect_raw_event(self, Self::handle_pointer_event);

        let wheel = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::VERTICAL);
        wheel.connect_scroll(glib::clone!(
            #[weak(rename_to = view)]
            self,
            #[upgrade_or]
            Propagation::Proceed,
            move |wheel, _, down| view.handle_scroll(wheel, down)
        ));
        self.add_controller(wheel);

        let crossing = gtk::EventControllerMotion::new();
        crossing.connect_leave(glib::clone!(
            #[weak(rename_to = view)]
            self,
            move |_| {
                view.hover_at(Point::OUTSIDE);
                view.hover_on_side(None);
            }
        ));
        self.add_controller(crossing);
    }

    /// Zooms while Control is held, and otherwise leaves the scrolling to the scrolled window.
    fn handle_scroll(&self, wheel: &gtk::EventControllerScroll, down: f64) -> Propagation {
        if !wheel.current_event_state().contains(ModifierType::CONTROL_MASK) {
            return Propagation::Proceed;
        }
        let is_wheel = wheel.unit() == gdk::ScrollUnit::Wheel;
        let steps = if is_wheel { down } else { down / PIXELS_PER_STEP };
        self.zoom_steps_at(-steps, self.imp().pointer.place.get());
        Propagation::Stop
    }

    pub(super) fn handle_pointer_event(&self, event: &gdk::Event, place: Vec2) -> Propagation {
        if double_click::is_second_half(event, &self.settings()) {
            return Propagation::Stop;
        }
        let pointer = &self.imp().pointer;
        let previous = pointer.place.replace(place);
        let point = self.locate(place);
        let modifiers = event.modifier_state();
        let is_panning = pointer.is_panning.get();
        if !is_panning {
            self.follow_pointer_on_sides(event, place);
        }
        match (event.event_type(), button(event)) {
            (EventType::MotionNotify, _) => {
                if is_panning && modifiers.contains(ModifierType::BUTTON1_MASK) {
                    pointer
                        .click_start
                        .set(pointer.click_start.get().filter(|&start| is_click(start, place)));
                    self.pan((place.0 - previous.0, place.1 - previous.1));
                } else {
                    self.send_mouse_event(event, point);
                    return Propagation::Proceed;
                }
            }
            (EventType::ButtonPress, Some(Button::Left))
                if modifiers.contains(ModifierType::CONTROL_MASK) =>
            {
                pointer.click_start.set(Some(place));
                self.start_panning();
            }
            (EventType::ButtonRelease, Some(Button::Left)) if is_panning => {
                self.stop_panning();
                if pointer.click_start.take().is_some() {
                    self.pencil_at(point, Button::Left);
                }
            }
            (EventType::ButtonPress, Some(button)) => {
                if button == Button::Left && is_panning {
                    self.stop_panning();
                }
                self.send_mouse_event(event, point);
            }
            (EventType::ButtonRelease, Some(_)) => self.send_mouse_event(event, point),
            (EventType::TouchpadPinch, _) => self.handle_pinch(event, place),
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    fn start_panning(&self) {
        self.imp().pointer.is_panning.set(true);
        self.set_cursor_from_name(Some("grabbing"));
    }

    fn stop_panning(&self) {
        self.imp().pointer.is_panning.set(false);
        self.reset_pointer_shape();
    }

    fn handle_pinch(&self, event: &gdk::Event, place: Vec2) {
        let Some(pinch) = event.downcast_ref::<gdk::TouchpadEvent>() else { return };
        let previous = self.imp().pointer.pinch_scale.replace(pinch.pinch_scale());
        if pinch.gesture_phase() == gdk::TouchpadGesturePhase::Update && previous > 0.0 {
            self.zoom(pinch.pinch_scale() / previous, place);
        }
    }

    /// Gives the game a motion, press or release that happened at a point of the board.
    pub(super) fn send_mouse_event(&self, event: &gdk::Event, point: Point) {
        let swapped = &self.imp().pointer.buttons_swapped;
        let for_pencil = &self.imp().pointer.buttons_pencil;
        let modifiers = event.modifier_state();
        let is_press = event.event_type() == EventType::ButtonPress;
        if is_press && !modifiers.intersects(ANY_BUTTON) {
            // On a number, a click chords even in flag mode.
            let cell = point.cell(self.geometry().grid());
            let is_covered = cell.is_some_and(|cell| !self.position()[cell].is_open());
            swapped.set(self.is_flagging() && is_covered);
            for_pencil.set(modifiers.contains(ModifierType::CONTROL_MASK));
        }
        if for_pencil.get()
            && let Some(button) = button(event)
        {
            if is_press {
                self.pencil_at(point, button);
            }
            return;
        }
        let button = match button(event) {
            Some(Button::Left) if swapped.get() => Some(Button::Right),
            Some(Button::Right) if swapped.get() => Some(Button::Left),
            button => button,
        };
        let input = match button {
            Some(button) if is_press => {
                self.take_over_from_keys(point);
                if button == Button::Left && modifiers.contains(ModifierType::SHIFT_MASK) {
                    Input::Press(Button::ShiftLeft, point)
                } else {
                    Input::Press(button, point)
                }
            }
            Some(button) => Input::Release(button, point),
            None => {
                self.hover_at(point);
                Input::Move(point)
            }
        };
        self.send(Command::Input(clock::at(event.time()), input));
    }

    /// Answers a click with Control, which pencils whether or not the pencil is on.
    fn pencil_at(&self, point: Point, button: Button) {
        self.take_over_from_keys(point);
        if let Some(cell) = point.cell(self.geometry().grid())
            && let Some(command) = PencilCommand::of_click(button, cell)
        {
            self.send(command.into());
        }
    }

    /// Whether a click places a flag. The first click reveals even in flag mode, and the pencil
    /// comes before it.
    pub(super) fn is_flagging(&self) -> bool {
        self.flag_mode() && self.status().state == GameState::Playing && !self.is_pencilling()
    }

    pub(super) fn hover_at(&self, point: Point) {
        let cell = point.cell(self.geometry().grid());
        if self.imp().hover.replace(cell) != cell {
            self.imp().keys_moved_last.set(cell.is_none());
            self.redraw();
        }
    }
}

/// Whether a press has moved so little that it is still a click.
pub fn is_click(start: Vec2, now: Vec2) -> bool {
    (now.0 - start.0).hypot(now.1 - start.1) <= MAX_CLICK_DRIFT
}

/// Calls a handler for every event that has a place, given in the widget's pixels.
pub fn connect_raw_event<W: IsA<gtk::Widget>>(
    widget: &W,
    handler: impl Fn(&W, &gdk::Event, Vec2) -> Propagation + 'static,
) {
    let controller = gtk::EventControllerLegacy::new();
    controller.connect_event(move |controller, event| {
        if let Some(widget) = controller.widget().and_downcast::<W>()
            && let Some(place) = place_in(&widget, event)
        {
            handler(&widget, event, place)
        } else {
            Propagation::Proceed
        }
    });
    widget.add_controller(controller);
}

pub fn place_in(widget: &impl IsA<gtk::Widget>, event: &gdk::Event) -> Option<Vec2> {
    let native = widget.native()?;
    let (x, y) = event.position()?;
    let (left, top) = native.surface_transform();
    let on_native = graphene::Point::new((x - left) as f32, (y - top) as f32);
    let place = native.compute_point(widget, &on_native)?;
    Some((place.x().into(), place.y().into()))
}

/// The widget that GTK would give an event of a window's surface to.
pub fn widget_under(window: &gtk::Window, event: &gdk::Event) -> Option<gtk::Widget> {
    let (x, y) = place_in(window, event)?;
    window.pick(x, y, gtk::PickFlags::DEFAULT)
}

/// The button that an event presses or releases, if the game has a use for it.
pub fn button(event: &gdk::Event) -> Option<Button> {
    match event.downcast_ref::<gdk::ButtonEvent>()?.button() {
        gdk::BUTTON_PRIMARY => Some(Button::Left),
        gdk::BUTTON_MIDDLE => Some(Button::Middle),
        gdk::BUTTON_SECONDARY => Some(Button::Right),
        _ => None,
    }
}
