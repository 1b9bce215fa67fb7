//! Speaking through a screen reader, where GTK can: from 4.14 on. The function is looked up at run
//! time, so that a build made against an older GTK has it too.

use std::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;

type Announce = unsafe extern "C" fn(*mut gtk::ffi::GtkAccessible, *const c_char, c_int);

static ANNOUNCE: LazyLock<Option<Announce>> = LazyLock::new(|| {
    // SAFETY: the name is that of a function of this type, and a null pointer is `None`.
    unsafe {
        std::mem::transmute::<*mut c_void, _>(libc::dlsym(
            libc::RTLD_DEFAULT,
            c"gtk_accessible_announce".as_ptr(),
        ))
    }
});

/// The values of `GtkAccessibleAnnouncementPriority`.
#[derive(Clone, Copy)]
pub enum Urgency {
    Queue = 1,
    Interrupt = 2,
}

/// Tells whether this GTK has announcements.
pub fn announce(widget: &impl IsA<gtk::Accessible>, text: &str, urgency: Urgency) -> bool {
    let Some(announce) = *ANNOUNCE else { return false };
    // SAFETY: both pointers are valid until the call returns, and GTK keeps neither.
    unsafe { announce(widget.as_ref().to_glib_none().0, text.to_glib_none().0, urgency as c_int) };
    true
}
