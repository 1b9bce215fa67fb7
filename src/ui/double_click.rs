//! Keeps the second half of a double click from a board that the first half has brought into view.
//!
//! Many people click twice on Resume, a menu item or a card. That must not open a cell they never saw.

use std::cell::Cell;

use gtk::{gdk, glib, prelude::*};

/// A place on the window's surface.
type Spot = (f64, f64);

thread_local! {
    /// The time and place of the last press, unless that was on a board.
    static PRESS_ELSEWHERE: Cell<Option<(u32, Spot)>> = const { Cell::new(None) };
}

/// Takes note of a press that is on no board.
pub fn note_press_elsewhere(press: &gdk::Event) {
    PRESS_ELSEWHERE.set(place_on_window(press).map(|place| (press.time(), place)));
}

/// Takes note of the presses in a menu, which are not events of the window's own surface.
pub fn note_presses_in(menu: &gtk::Popover) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_event(|_, event| {
        if event.event_type() == gdk::EventType::ButtonPress {
            note_press_elsewhere(event);
        }
        glib::Propagation::Proceed
    });
    menu.add_controller(controller);
}

/// Whether a press on a board completes a double click that began on something else.
pub fn is_second_half(press: &gdk::Event, settings: &gtk::Settings) -> bool {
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
