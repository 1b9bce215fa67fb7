//! Pausing when the screen is locked or the computer goes to sleep, as D-Bus tells of both.
//!
//! The steady clock stands still during sleep. So the time is right even if logind's warning is
//! read only on waking, and there is no need to hold up the sleep.

use std::cell::RefCell;
use std::env;
use std::rc::{Rc, Weak};

use gtk::gio::{self, BusType, DBusCallFlags, DBusConnection, DBusSignalFlags, DBusSignalRef};
use gtk::glib::{self, VariantDict, prelude::*, variant::ObjectPath};

use super::{Command, Session};

const LOGIND: &str = "org.freedesktop.login1";
const MANAGER_PATH: &str = "/org/freedesktop/login1";
const MANAGER: &str = "org.freedesktop.login1.Manager";

/// The D-Bus signals that pause one session.
struct Watcher {
    session: Weak<Session>,
    subscriptions: RefCell<Vec<gio::SignalSubscription>>,
}

/// Pauses a session whenever the player has gone away, for as long as the returned value is kept.
/// An activity that allows no pause runs on.
#[must_use]
pub fn pause_when_away(session: &Rc<Session>) -> AwayWatch {
    let watcher =
        Rc::new(Watcher { session: Rc::downgrade(session), subscriptions: RefCell::default() });
    glib::spawn_future_local(watcher.clone().watch_logind());
    // Someone who has logged in from elsewhere is not behind this computer's screensaver.
    if env::var_os("DISPLAY").is_some() || env::var_os("WAYLAND_DISPLAY").is_some() {
        glib::spawn_future_local(watcher.clone().watch_screensavers());
    }
    AwayWatch { _watcher: watcher }
}

/// Keeps the signals of [`pause_when_away`] subscribed.
pub struct AwayWatch {
    _watcher: Rc<Watcher>,
}

impl Watcher {
    async fn watch_logind(self: Rc<Self>) {
        let Some(bus) = connect(BusType::System).await else { return };
        self.pause_on(&bus, Some(LOGIND), Some(MANAGER_PATH), "PrepareForSleep", is_true);
        if let Some(login) = own_login(&bus).await {
            self.pause_on(&bus, Some(LOGIND), Some(&login), "Lock", |_| true);
            self.pause_on(&bus, Some(LOGIND), Some(&login), "PropertiesChanged", is_locked_out);
        }
    }

    /// GNOME, KDE, Cinnamon, MATE and Xfce send the same signal, each under a name of its own.
    async fn watch_screensavers(self: Rc<Self>) {
        let Some(bus) = connect(BusType::Session).await else { return };
        self.pause_on(&bus, None, None, "ActiveChanged", |signal| {
            signal.interface_name.ends_with(".ScreenSaver") && is_true(signal)
        });
    }

    fn pause_on(
        &self,
        bus: &DBusConnection,
        sender: Option<&str>,
        path: Option<&str>,
        name: &str,
        means_away: fn(&DBusSignalRef) -> bool,
    ) {
        let session = self.session.clone();
        let flags = DBusSignalFlags::NONE;
        let subscription =
            bus.subscribe_to_signal(sender, None, Some(name), path, None, flags, move |signal| {
                if let Some(session) = session.upgrade()
                    && means_away(&signal)
                {
                    session.send(Command::Pause);
                }
            });
        self.subscriptions.borrow_mut().push(subscription);
    }
}

async fn connect(kind: BusType) -> Option<DBusConnection> {
    let bus = gio::bus_get_future(kind).await.ok()?;
    // GLib would end the program if the bus were restarted.
    bus.set_exit_on_close(false);
    Some(bus)
}

/// The path of logind's object for the login that this program runs in.
async fn own_login(bus: &DBusConnection) -> Option<ObjectPath> {
    let name = ("auto",).to_variant();
    let call = bus.call_future(
        Some(LOGIND),
        MANAGER_PATH,
        MANAGER,
        "GetSession",
        Some(&name),
        None,
        DBusCallFlags::NO_AUTO_START,
        -1,
    );
    let (path,) = call.await.ok()?.get()?;
    Some(path)
}

fn is_true(signal: &DBusSignalRef) -> bool {
    signal.parameters.get() == Some((true,))
}

/// Whether a login has been locked, or another one has taken over the screen.
fn is_locked_out(signal: &DBusSignalRef) -> bool {
    let Some((_, changed, _)) = signal.parameters.get::<(String, VariantDict, Vec<String>)>()
    else {
        return false;
    };
    changed.lookup("LockedHint") == Ok(Some(true)) || changed.lookup("Active") == Ok(Some(false))
}
