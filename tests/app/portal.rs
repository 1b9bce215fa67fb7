//! A stand-in for the desktop's file chooser portal, on the test's own bus. It answers at once,
//! so no chooser opens in which input could roam the real file system.

use std::path::PathBuf;
use std::sync::mpsc;

use gtk::gio::{self, DBusConnection, DBusNodeInfo, prelude::*};
use gtk::glib::variant::ObjectPath;
use gtk::glib::{self, Variant, VariantDict};

use crate::desktop::{Desktop, take_name};

const PATH: &str = "/org/freedesktop/portal/desktop";

/// Chooses `file` whenever the game asks for one or, with none, cancels.
pub fn serve(desktop: &mut Desktop, file: Option<PathBuf>) {
    desktop.environment.push(("GDK_DEBUG", "portals".into()));
    let (bus, (ready, started)) = (desktop.session_bus(), mpsc::channel());
    std::thread::spawn(move || {
        let context = glib::MainContext::new();
        let run = || {
            register(&bus, file);
            ready.send(()).unwrap();
            // The thread idles until the tests end.
            glib::MainLoop::new(Some(&context), false).run();
        };
        context.with_thread_default(run).unwrap();
    });
    started.recv().unwrap();
}

fn register(bus: &DBusConnection, file: Option<PathBuf>) {
    let arguments =
        r#"<arg type="s"/><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>"#;
    let node = DBusNodeInfo::for_xml(&format!(
        r#"<node><interface name="org.freedesktop.portal.FileChooser">
        <method name="OpenFile">{arguments}</method><method name="SaveFile">{arguments}</method>
        <property name="version" type="u" access="read"/></interface>
        <interface name="org.freedesktop.portal.Inhibit"><method name="CreateMonitor">
        <arg type="s"/><arg type="a{{sv}}"/><arg type="o" direction="out"/></method></interface></node>"#
    )).unwrap();
    // Current GTK warns unless it may watch the session.
    bus.register_object(PATH, &node.interfaces()[1])
        .method_call(|_, _, _, _, _, _, call| call.return_value(Some(&handle(PATH))))
        .build()
        .unwrap();
    bus.register_object(PATH, &node.interfaces()[0])
        .property(|_, _, _, _, _| 4_u32.to_variant())
        .method_call(move |bus, sender, _, _, _, arguments, call| {
            let options = VariantDict::new(Some(&arguments.child_value(2)));
            let token: String = options.lookup("handle_token").unwrap().unwrap();
            let request =
                format!("{PATH}/request/{}/{token}", sender.unwrap()[1..].replace('.', "_"));
            call.return_value(Some(&handle(&request)));
            let (interface, answer) = ("org.freedesktop.portal.Request", response(file.as_ref()));
            bus.emit_signal(sender, &request, interface, "Response", Some(&answer)).unwrap();
        })
        .build()
        .unwrap();
    take_name(bus, "org.freedesktop.portal.Desktop");
}

fn handle(path: &str) -> Variant {
    (ObjectPath::try_from(path).unwrap(),).to_variant()
}

fn response(file: Option<&PathBuf>) -> Variant {
    let results = VariantDict::new(None);
    results.insert(
        "uris",
        Vec::from_iter(file.map(|file| gio::File::for_path(file).uri().to_string())),
    );
    Variant::tuple_from_iter([u32::from(file.is_none()).to_variant(), results.end()])
}
