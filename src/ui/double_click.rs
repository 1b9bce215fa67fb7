//! Keeps the second half of a double click from a board that the first half has brought into view.
//!
//! Many people click twice on Resume, a menu item or a card. That must not open a cell they never saw.
//! A dialog needs no such guard, since it pauses the game.

use std::cell::Cell;

use gtk::{gdk, glib, prelude::*};

/// A place on the window's surface.
type Spot = (f64, f64);

thread_local! {
    /// The time and place of the last press, unless that was on a board.
    static PRESS_ELSEWHERE: Cell<Option<(u32, Spot)>> = const { Cell::new(None) };
}

/// Takes note of the presses in a window or a menu that are on no board, as `is_elsewhere` tells.
pub fn note_presses_in<W: IsA<gtk::Widget>>(widget: &W, is_elsewhere: fn(&W, &gdk::Event) -> bool) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_event(move |controller, event| {
        if event.event_type() == gdk::EventType::ButtonPress
            && let Some(widget) = controller.widget().and_downcast::<W>()
            && is_elsewhere(&widget, event)
        {
            PRESS_ELSEWHERE.set(place_on_window(event).map(|place| (event.time(), place)));
        }
        glib::Propagation::Proceed
    });
    widget.add_controller(controller);
}

/// Whether an event on a board is the press that completes a double click on something else.
pub fn is_second_half(press: &gdk::Event, settings: &gtk::Settings) -> bool {
    if press.event_type() != gdk::EventType::ButtonPress {
        return false;
    }
    let Some((time, (first_x, first_y))) = PRESS_ELSEWHERE.take() else { return false };
    let Some((x, y)) = place_on_window(press) else { return false };
    f64::from(press.time().wrapping_sub(time)) <= f64::from(settings.gtk_double_click_time())
        && (x - first_x).hypot(y - first_y) <= f64::from(settings.gtk_double_click_distance())
}

/// Where an event happened on the window's surface, even if that was in a menu.
fn place_on_window(event: &gdk::Event) -> Option<Spot> {
    let (mut x, mut y) = event.position()?;
    let mut surface = event.surface();
    while let Some(popup) = surface.and_downcast::<gdk::Popup>() {
        x += f64::from(popup.position_x());
        y += f64::from(popup.position_y());
        surface = popup.parent();
    }
    Some((x, y))
}
