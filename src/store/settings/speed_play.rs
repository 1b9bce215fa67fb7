//! Speed Play: the one switch for the experts' figures, words and controls.

use gtk::gio::{self, prelude::*};
use gtk::glib::SignalHandlerId;

const KEY: &str = "speed-play";

/// Whoever has changed one of these is a speed player, until they say otherwise.
const SPEED_PREFERENCES: [&str; 6] =
    ["counters", "counter-list", "first-click", "no-flags", "small-beginner", "bbbv-ranges"];

pub fn is_on(settings: &gio::Settings) -> bool {
    let is_changed = |key: &&str| Some(settings.value(key)) != settings.default_value(key);
    let is_unset = settings.user_value(KEY).is_none();
    settings.boolean(KEY) || (is_unset && SPEED_PREFERENCES.iter().any(is_changed))
}

/// Keeps the switch as it is from now on, so that no other preference, and no import, turns it.
pub fn settle(settings: &gio::Settings) {
    if settings.user_value(KEY).is_none() {
        write(settings, is_on(settings));
    }
}

/// The counters come and go with it. They can still be changed on their own afterwards.
pub fn set(settings: &gio::Settings, is_on: bool) {
    write(settings, is_on);
    super::set(settings, "counters", is_on);
}

/// Even the default is written, since it overrules the other preferences.
fn write(settings: &gio::Settings, is_on: bool) {
    if settings.is_writable(KEY) {
        let _ = settings.set_boolean(KEY, is_on);
    }
}

/// Calls `changed` with the state of the switch whenever that may have changed.
pub fn connect(settings: &gio::Settings, changed: impl Fn(bool) + 'static) -> SignalHandlerId {
    let handler = settings.connect_changed(None, move |settings, key| {
        if key == KEY || SPEED_PREFERENCES.contains(&key) {
            changed(is_on(settings));
        }
    });
    // GSettings tells only of keys that were read after a handler was connected.
    is_on(settings);
    handler
}
