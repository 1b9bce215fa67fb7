//! Bringing a new widget into view. GTK cannot scroll to one that has not been laid out yet.

use gtk::{glib, prelude::*};

/// The room that is left around the widget.
const MARGIN: f64 = 18.0;

/// Scrolls just far enough to show a widget, and gives it the focus.
pub fn to(widget: &impl IsA<gtk::Widget>, scroller: &gtk::ScrolledWindow) {
    once_laid_out(widget.as_ref(), scroller, |widget, adjustment, top| {
        widget.grab_focus();
        adjustment.clamp_page(top - MARGIN, top + f64::from(widget.height()) + MARGIN);
    });
}

/// Scrolls a part of a page to the top, and gives its first control the focus.
pub fn to_top_of(part: &impl IsA<gtk::Widget>, scroller: &gtk::ScrolledWindow) {
    let Some(content) = part.first_child() else { return };
    once_laid_out(&content, scroller, |content, adjustment, top| {
        content.child_focus(gtk::DirectionType::TabForward);
        adjustment.set_value(top - MARGIN);
    });
}

/// `scroll` gets the widget's distance from the top of all that scrolls.
fn once_laid_out(
    widget: &gtk::Widget,
    scroller: &gtk::ScrolledWindow,
    scroll: fn(&gtk::Widget, &gtk::Adjustment, f64),
) {
    let scroller = scroller.downgrade();
    widget.add_tick_callback(move |widget, _| {
        if widget.height() == 0 {
            return glib::ControlFlow::Continue;
        }
        if let Some(scroller) = scroller.upgrade()
            && widget.is_mapped()
            && let Some(bounds) = widget.compute_bounds(&scroller)
        {
            let adjustment = scroller.vadjustment();
            scroll(widget, &adjustment, adjustment.value() + f64::from(bounds.y()));
        }
        glib::ControlFlow::Break
    });
}
