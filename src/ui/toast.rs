//! A passing message.

use gtk::prelude::*;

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
    overlay.add_toast(toast.clone());
    toast
}
