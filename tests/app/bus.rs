//! Calls on a test's own D-Bus.

use gtk::gio::{Cancellable, DBusCallFlags, DBusConnection, DBusConnectionFlags};
use gtk::glib::variant::{ToVariant, Variant};

/// D-Bus's code for its usual time limit.
const DEFAULT_TIMEOUT: i32 = -1;

/// An object that some program offers on a bus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    bus_name: String,
    path: String,
}

impl Object {
    pub fn new(bus_name: &str, path: &str) -> Self {
        Self { bus_name: bus_name.to_owned(), path: path.to_owned() }
    }

    /// Calls a method, and returns the first value of its reply, unless it fails or has none.
    pub fn call(
        &self,
        connection: &DBusConnection,
        interface: &str,
        method: &str,
        arguments: Option<Variant>,
    ) -> Option<Variant> {
        let reply = connection.call_sync(
            Some(&self.bus_name),
            &self.path,
            interface,
            method,
            arguments.as_ref(),
            None,
            DBusCallFlags::NONE,
            DEFAULT_TIMEOUT,
            Cancellable::NONE,
        );
        reply.ok()?.try_child_value(0)
    }
}

pub fn connect(address: &str) -> DBusConnection {
    let flags =
        DBusConnectionFlags::AUTHENTICATION_CLIENT | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    DBusConnection::for_address_sync(address, flags, None, Cancellable::NONE).unwrap()
}

/// Calls a method of the bus itself.
fn call_daemon(connection: &DBusConnection, method: &str, arguments: Variant) -> Option<Variant> {
    let name = "org.freedesktop.DBus";
    Object::new(name, "/org/freedesktop/DBus").call(connection, name, method, Some(arguments))
}

pub fn take_name(connection: &DBusConnection, name: &str) {
    call_daemon(connection, "RequestName", (name, 0_u32).to_variant()).unwrap();
}

/// Asks the bus to pass every signal on to this connection.
pub fn receive_signals(connection: &DBusConnection) {
    call_daemon(connection, "AddMatch", ("type='signal'",).to_variant());
}
