//! Speaking through a screen reader, where GTK can: from 4.14 on. The function is looked up at run
//! time, so that a build made against an older GTK has it too.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::LazyLock;

use gtk::ffi::{GtkATContext, GtkAccessible};
use gtk::glib::translate::{ToGlibPtr, from_glib_full};
use gtk::prelude::*;

type Announce = unsafe extern "C" fn(*mut GtkAccessible, *const c_char, c_int);
type GetContext = unsafe extern "C" fn(*mut GtkAccessible) -> *mut GtkATContext;

static FUNCTIONS: LazyLock<(Option<Announce>, Option<GetContext>)> = LazyLock::new(|| {
    // SAFETY: each name is that of a function of its type, and a null pointer is `None`.
    unsafe {
        let find = |name: &CStr| libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        (
            transmute::<*mut c_void, Option<Announce>>(find(c"gtk_accessible_announce")),
            transmute::<*mut c_void, Option<GetContext>>(find(c"gtk_accessible_get_at_context")),
        )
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
    let (Some(announce), get_context) = *FUNCTIONS else { return false };
    // SAFETY: the widget is valid, and from 4.12 on the caller owns the reference that it gets.
    let context: Option<gtk::ATContext> = get_context
        .and_then(|get| unsafe { from_glib_full(get(widget.as_ref().to_glib_none().0)) });
    // GTK crashes on announcing to this stand-in for a screen reader.
    if context.is_some_and(|context| context.type_().name() == "GtkTestATContext") {
        return false;
    }
    // SAFETY: both pointers are valid until the call returns, and GTK keeps neither.
    unsafe { announce(widget.as_ref().to_glib_none().0, text.to_glib_none().0, urgency as c_int) };
    true
}
