//! Takes a click straight from the window's surface to the board under the pointer.
//!
//! GTK marks a pressed widget and all its ancestors as `:active`, and then restyles and lays out the
//! window before it paints. That takes a third of the time from a click to its frame, and no style
//! of ours needs it. Every other event goes GTK's way, and so does any click that is in doubt.

use std::cell::Cell;
use std::ptr;

use gtk::gdk::{self, EventType};
use gtk::glib::translate::{FromGlib, IntoGlib};
use gtk::glib::{self, SignalHandlerId, gobject_ffi};
use gtk::{prelude::*, subclass::prelude::*};

use super::BoardView;
use super::pointer::{ANY_BUTTON, button, place_in, widget_under};

/// Has the boards in a window get their clicks this way, from when it is first shown.
pub fn route_clicks(window: &gtk::Window) {
    window.connect_realize(|window| {
        let Some(surface) = window.surface() else { return };
        let Some(gtk_handler) = event_handler_of(window, &surface) else { return };
        // GTK's handler would get each event first. So it runs only when it is called for.
        surface.block_signal(&gtk_handler);
        let router = ClickRouter { window: window.downgrade(), ..ClickRouter::default() };
        // An event that GTK has no use for comes by this handler again.
        let is_with_gtk = Cell::new(false);
        surface.connect_event(move |surface, event| {
            if is_with_gtk.get() {
                return false;
            }
            if router.take(event) {
                return true;
            }
            is_with_gtk.set(true);
            let is_handled = give_to_gtk(surface, &gtk_handler, event);
            is_with_gtk.set(false);
            is_handled
        });
    });
}

/// Returns whether GTK had a use for the event. Its handler is gone once the window has closed, which
/// this very event may bring about.
fn give_to_gtk(surface: &gdk::Surface, handler: &SignalHandlerId, event: &gdk::Event) -> bool {
    if surface.is_destroyed() {
        return false;
    }
    surface.unblock_signal(handler);
    let is_handled = surface.emit_by_name("event", &[&(event.as_ptr() as glib::Pointer)]);
    if !surface.is_destroyed() {
        surface.block_signal(handler);
    }
    is_handled
}

/// The handler through which GTK gives a window the events of its surface. `None` if this GTK does
/// that in some other way, and then it routes the clicks too.
fn event_handler_of(window: &gtk::Window, surface: &gdk::Surface) -> Option<SignalHandlerId> {
    let signal = glib::subclass::SignalId::lookup("event", surface.type_())?;
    if signal.query().param_types() != [glib::Type::POINTER] {
        return None;
    }
    // SAFETY: the surface is an object, and the window's address is only compared. Any result but 0
    // is a handler of the surface. glib-rs has no search for handlers.
    unsafe {
        let id = gobject_ffi::g_signal_handler_find(
            surface.as_ptr().cast(),
            gobject_ffi::G_SIGNAL_MATCH_ID | gobject_ffi::G_SIGNAL_MATCH_DATA,
            signal.into_glib(),
            0,
            ptr::null_mut(),
            ptr::null_mut(),
            window.as_ptr().cast(),
        );
        (id != 0).then(|| SignalHandlerId::from_glib(id))
    }
}

#[derive(Default)]
struct ClickRouter {
    window: glib::WeakRef<gtk::Window>,
    /// The board that has a press which GTK knows nothing of. It keeps the pointer until the last
    /// button is up.
    pressed: glib::WeakRef<BoardView>,
    /// Whether the latest first button's press was kept from GTK.
    took_last_press: Cell<bool>,
}

impl ClickRouter {
    /// Gives an event to a board. `false` if it is GTK's.
    fn take(&self, event: &gdk::Event) -> bool {
        let kind = event.event_type();
        let buttons_before = event.modifier_state() & ANY_BUTTON;
        match kind {
            // For GTK, the pointer stays on the board during a drag out of the window.
            EventType::LeaveNotify | EventType::EnterNotify if !buttons_before.is_empty() => {
                return self.pressed.upgrade().is_some();
            }
            // GTK would end a press that it never saw begin.
            EventType::GrabBroken => {
                let broken = event.downcast_ref::<gdk::GrabBrokenEvent>();
                return broken.is_some_and(|grab| grab.is_implicit()) && self.took_last_press.get();
            }
            EventType::MotionNotify => {}
            _ if button(event).is_some() => {}
            _ => return false,
        }
        if buttons_before.is_empty() {
            self.pressed.set(None);
            if kind == EventType::ButtonPress {
                let board = self.board_for(event);
                self.pressed.set(board.as_ref());
                self.took_last_press.set(board.is_some());
            }
        }
        let Some(board) = self.pressed.upgrade().filter(is_in_reach) else { return false };
        let Some(place) = place_in(&board, event) else { return false };
        if kind == EventType::ButtonRelease && buttons_before.bits().count_ones() == 1 {
            self.pressed.set(None);
            // After a drag off the board, GTK delivers the release and finds the pointer again.
            if !board.has_inside(place) {
                return false;
            }
        }
        board.handle_pointer_event(event, place);
        true
    }

    /// The board that is to get a first button's press. `None` if that is GTK's.
    fn board_for(&self, press: &gdk::Event) -> Option<BoardView> {
        widget_under(&self.window.upgrade()?, press).and_downcast().filter(is_beyond_doubt)
    }
}

/// Whether GTK itself would give a click to the board under the pointer, and do nothing else. Behind
/// a modal dialog no cell is hovered over, and a tooltip needs GTK to hide it.
fn is_beyond_doubt(board: &BoardView) -> bool {
    board.imp().hover.get().is_some() && !board.has_tooltip()
}

/// Whether a pressed board still shows, and no menu has opened over it.
fn is_in_reach(board: &BoardView) -> bool {
    let focus = board.root().and_then(|root| root.focus());
    board.is_mapped() && focus.is_none_or(|focus| focus.native() == board.native())
}
