//! Giving back the memory of windows that have closed.

use gtk::{glib, prelude::*};

use super::replay::ReplayWindow;

/// GTK only lets go of a window that closes. After some runs of input the window holds a reference
/// to itself, and would live on unseen, with the timers of its scrollbars.
pub fn free_windows() {
    super::widgets::on_new_window(|window| {
        if window.is::<adw::Window>() || window.is::<ReplayWindow>() {
            window.connect_unrealize(|window| {
                let window = window.downgrade();
                glib::idle_add_local_full(glib::Priority::HIGH, move || {
                    free(window.upgrade());
                    glib::ControlFlow::Break
                });
            });
        }
    });
}

fn free(survivor: Option<gtk::Window>) {
    if let Some(window) = survivor {
        // SAFETY: callbacks hold these windows weakly, so none uses one after this.
        unsafe { window.run_dispose() };
    }
    // glibc keeps what is freed in the middle of its heap until it is asked for it.
    #[cfg(target_env = "gnu")]
    // SAFETY: it has no conditions.
    unsafe {
        libc::malloc_trim(0);
    }
}
