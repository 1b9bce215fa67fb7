//! Keeping popovers and tooltips tidy where X11 has no compositor.
//!
//! There nothing is translucent, so a shadow, a round corner or the room beside an arrow is black.

use gtk::{gdk, prelude::*};

/// Uses the opaque styles whenever no compositor runs. Call it once GTK has started.
pub fn follow() {
    let Some(display) = gdk::Display::default() else { return };
    let provider = gtk::CssProvider::new();
    gtk::style_context_add_provider_for_display(
        &display,
        &provider,
        gtk::STYLE_PROVIDER_PRIORITY_APPLICATION,
    );
    let update = move |display: &gdk::Display| {
        if display.is_composited() && display.is_rgba() {
            provider.load_from_data("");
        } else {
            provider.load_from_resource("/org/flagstone/Flagstone/style/opaque.css");
        }
    };
    update(&display);
    display.connect_composited_notify(update);
}
