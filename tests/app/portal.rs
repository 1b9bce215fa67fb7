//! A stand-in for the desktop's file chooser portal, on the test's own bus. It answers at once,
//! so no chooser opens in which input could roam the real file system.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use gtk::gio::{self, DBusConnection, DBusNodeInfo, prelude::*};
use gtk::glib::variant::ObjectPath;
use gtk::glib::{self, Variant, VariantDict};

use crate::bus;
use crate::desktop::Desktop;

const PATH: &str = "/org/freedesktop/portal/desktop";
const FILE_CHOOSER: &str = "org.freedesktop.portal.FileChooser";
const INHIBIT: &str = "org.freedesktop.portal.Inhibit";

const INTERFACES: &str = r#"<node>
  <interface name="org.freedesktop.portal.FileChooser">
    <method name="OpenFile">
      <arg type="s"/><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>
    </method>
    <method name="SaveFile">
      <arg type="s"/><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>
    </method>
    <property name="version" type="u" access="read"/>
  </interface>
  <interface name="org.freedesktop.portal.Inhibit">
    <method name="CreateMonitor">
      <arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>
    </method>
  </interface>
</node>"#;

/// The codes of a portal's response.
const SUCCESS: u32 = 0;
const CANCELLED: u32 = 1;

/// Chooses `file` whenever the game asks for one. With no file, it cancels.
pub fn serve(desktop: &mut Desktop, file: Option<PathBuf>) {
    serve_with_filter(desktop, file, "");
}

/// As [`serve`], and also picks the filter whose name holds `filter`, if one is offered.
pub fn serve_with_filter(desktop: &mut Desktop, file: Option<PathBuf>, filter: &'static str) {
    desktop.set_env("GDK_DEBUG", "portals");
    let connection = desktop.session_bus();
    let (ready, started) = mpsc::channel();
    std::thread::spawn(move || {
        let context = glib::MainContext::new();
        let run = || {
            register(&connection, file, filter);
            ready.send(()).unwrap();
            // The thread idles until the tests end.
            glib::MainLoop::new(Some(&context), false).run();
        };
        context.with_thread_default(run).unwrap();
    });
    started.recv().unwrap();
}

fn register(connection: &DBusConnection, file: Option<PathBuf>, filter: &'static str) {
    let node = DBusNodeInfo::for_xml(INTERFACES).unwrap();
    // The current GTK warns unless it may watch the session.
    connection
        .register_object(PATH, &node.lookup_interface(INHIBIT).unwrap())
        .method_call(|_, _, _, _, _, _, call| call.return_value(Some(&handle(PATH))))
        .build()
        .unwrap();
    connection
        .register_object(PATH, &node.lookup_interface(FILE_CHOOSER).unwrap())
        .property(|_, _, _, _, _| 4_u32.to_variant())
        .method_call(move |connection, sender, _, _, _, arguments, call| {
            let request = request_path(sender.unwrap(), &arguments);
            call.return_value(Some(&handle(&request)));
            let interface = "org.freedesktop.portal.Request";
            let answer = response(file.as_deref(), offered_filter(&arguments, filter));
            connection.emit_signal(sender, &request, interface, "Response", Some(&answer)).unwrap();
        })
        .build()
        .unwrap();
    bus::take_name(connection, "org.freedesktop.portal.Desktop");
}

/// The path at which a caller listens for the response to its call.
fn request_path(sender: &str, arguments: &Variant) -> String {
    let options = VariantDict::new(Some(&arguments.child_value(2)));
    let token: String = options.lookup("handle_token").unwrap().unwrap();
    let sender = sender.trim_start_matches(':').replace('.', "_");
    format!("{PATH}/request/{sender}/{token}")
}

fn handle(path: &str) -> Variant {
    (ObjectPath::try_from(path).unwrap(),).to_variant()
}

fn offered_filter(arguments: &Variant, name: &str) -> Option<Variant> {
    let filters =
        VariantDict::new(Some(&arguments.child_value(2))).lookup_value("filters", None)?;
    filters.iter().find(|filter| filter.child_value(0).str().unwrap().contains(name))
}

fn response(file: Option<&Path>, filter: Option<Variant>) -> Variant {
    let (code, uris) = match file {
        Some(file) => (SUCCESS, vec![gio::File::for_path(file).uri().to_string()]),
        None => (CANCELLED, Vec::new()),
    };
    let results = VariantDict::new(None);
    results.insert("uris", uris);
    if let Some(filter) = filter {
        results.insert_value("current_filter", &filter);
    }
    Variant::tuple_from_iter([code.to_variant(), results.end()])
}
