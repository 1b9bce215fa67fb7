//! A passing message.

use std::cell::Cell;
use std::time::Duration;

use gtk::{glib, prelude::*};

use crate::live::clock;

/// A little longer than one toast takes to replace another.
const SETTLING_MS: i64 = 600;

thread_local! {
    /// When a toast last came or went.
    static STIRRED: Cell<i64> = const { Cell::new(0) };
}

/// Its text wraps, and is never markup.
pub fn toast(overlay: &adw::ToastOverlay, text: &str) -> adw::Toast {
    let title = gtk::Label::builder()
        .label(text)
        .wrap(true)
        // A toast takes its natural width even where that does not fit.
        .max_width_chars(((overlay.width() - 200) / 9).clamp(16, 60))
        .margin_top(6)
        .margin_bottom(6)
        .build();
    title.set_wrap_mode(gtk::pango::WrapMode::WordChar);
    let toast = adw::Toast::builder().custom_title(&title).timeout(8).build();
    STIRRED.set(clock::now());
    toast.connect_dismissed(|_| STIRRED.set(clock::now()));
    overlay.add_toast(toast.clone());
    toast
}

/// Waits until no toast is sliding in: libadwaita 1.2 crashes if one leaves before it has arrived.
pub fn dismiss(toast: adw::Toast) {
    match u64::try_from(STIRRED.get() + SETTLING_MS - clock::now()) {
        Ok(wait @ 1..) => {
            glib::timeout_add_local_once(Duration::from_millis(wait), || dismiss(toast));
        }
        _ => toast.dismiss(),
    }
}
