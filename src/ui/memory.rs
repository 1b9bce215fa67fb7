//! Giving memory back, so that a long evening's play takes no more than a short one.

use gtk::{glib, prelude::*};

/// glibc would give each worker a heap of its own, which stays as large as its largest job made it.
pub fn share_heaps() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it has no conditions.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

pub fn free_windows() {
    super::widgets::on_new_window(|window| {
        window.connect_unrealize(|window| {
            end_gestures(window.upcast_ref());
            glib::idle_add_local_once(trim);
        });
    });
}

/// A gesture holds the widget that was pressed until the release, which never comes if a second
/// button or a new window got in between. That widget may be its own, or the window that owns both.
fn end_gestures(widget: &gtk::Widget) {
    let controllers = Vec::from_iter(widget.observe_controllers().into_iter().flatten());
    controllers.iter().filter_map(|it| it.downcast_ref::<gtk::Gesture>()).for_each(|it| it.reset());
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
        .for_each(|child| end_gestures(&child));
}

/// glibc keeps what is freed in the middle of its heap until it is asked for it.
pub fn trim() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it has no conditions.
    unsafe {
        libc::malloc_trim(0);
    }
}
