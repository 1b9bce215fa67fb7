//! A passing message, in a window that has no cells for it to cover.

use std::cell::Cell;
use std::rc::Rc;

use gtk::prelude::*;

/// Its text wraps, and is never markup.
pub fn toast(overlay: &adw::ToastOverlay, text: &str) {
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
    // libadwaita 1.2 crashes if a toast has slid out before it has finished sliding in, so none
    // slides. The overlay's own handler, which brings on the next toast, runs between these two.
    let still = Rc::new(Stillness::default());
    let (before, after) = (still.clone(), still.clone());
    toast.connect_dismissed(move |_| before.begin());
    still.begin();
    overlay.add_toast(toast.clone());
    still.end();
    // libadwaita finds no text in a custom title.
    super::announce::announce(overlay, text, super::announce::Urgency::Queue);
    toast.connect_dismissed(move |_| after.end());
}

/// A moment in which animations that start are skipped.
#[derive(Default)]
struct Stillness(Cell<Option<gtk::Settings>>);

impl Stillness {
    fn begin(&self) {
        let animating = gtk::Settings::default().filter(|it| it.is_gtk_enable_animations());
        self.0.set(animating.inspect(|settings| settings.set_gtk_enable_animations(false)));
    }

    /// Reset rather than set, so that the desktop's own choice is still followed.
    fn end(&self) {
        self.0.take().inspect(|settings| settings.reset_property("gtk-enable-animations"));
    }
}
