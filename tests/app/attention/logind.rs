//! A stand-in for logind, on a test's own bus.

use gtk::gio::{self, DBusConnection, DBusMessageType};
use gtk::glib::variant::{ObjectPath, ToVariant, Variant};

pub const MANAGER: &str = "/org/freedesktop/login1";
pub const OWN_LOGIN: &str = "/org/freedesktop/login1/session/_31";

/// Takes logind's name, and tells every program that it runs in [`OWN_LOGIN`].
pub fn serve(bus: &DBusConnection) {
    bus.add_filter(|bus, message, is_incoming| {
        let is_asked = is_incoming
            && message.message_type() == DBusMessageType::MethodCall
            && message.member().as_deref() == Some("GetSession");
        if !is_asked {
            return Some(message.clone());
        }
        let reply = message.new_method_reply();
        reply.set_body(&(ObjectPath::try_from(OWN_LOGIN).unwrap(),).to_variant());
        bus.send_message(&reply, gio::DBusSendMessageFlags::NONE).unwrap();
        None
    });
    crate::bus::take_name(bus, "org.freedesktop.login1");
}

/// Sends a signal, which is named with its interface. Its arguments are written as for `gdbus`.
pub fn emit(bus: &DBusConnection, path: &str, signal: &str, arguments: &str) {
    let (interface, name) = signal.rsplit_once('.').unwrap();
    let arguments = Variant::parse(None, arguments).unwrap();
    bus.emit_signal(None, path, interface, name, Some(&arguments)).unwrap();
    bus.flush_sync(gio::Cancellable::NONE).unwrap();
}
