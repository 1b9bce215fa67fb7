//! Keys that work in every window, and on every keyboard layout.

use gtk::gdk::{self, Key, ModifierType};
use gtk::{gio, glib, prelude::*};

/// The letters of a US keyboard's rows, and the key codes that they begin at.
const ROWS: [(u32, &str); 3] = [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

/// For a key that types a letter of another script, the Latin letter that is in its place.
pub fn latin(key: Key, code: u32) -> Option<Key> {
    // A Greek keyboard has its question mark, a semicolon, in the place of Q.
    let foreign = key.to_unicode().is_some_and(|letter| letter > '\u{2ff}')
        || (key == Key::semicolon && code == ROWS[0].0);
    let letter =
        ROWS.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize));
    Key::from_name(letter.filter(|_| foreign)?.to_string())
}

/// GTK gives an application's shortcuts only to its own windows, and only in Latin letters.
pub fn add_shortcuts(window: &gtk::Window) {
    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(|keys, key, code, held| {
        let (Some(window), Some(app)) =
            (keys.widget(), gio::Application::default().and_downcast::<gtk::Application>())
        else {
            return glib::Propagation::Proceed;
        };
        let held =
            held & (ModifierType::CONTROL_MASK | ModifierType::SHIFT_MASK | ModifierType::ALT_MASK);
        let shortcut = gtk::accelerator_name(latin(key, code).unwrap_or(key).to_lower(), held);
        let is_done = |action: &glib::GString| match gio::Action::parse_detailed_name(action) {
            Ok((name, _)) if name == "app.quit" => {
                app.activate_action("quit", None);
                true
            }
            Ok((name, target)) if latin(key, code).is_some() || name == "window.close" => {
                window.activate_action(&name, target.as_ref()).is_ok()
            }
            _ => false,
        };
        let is_letter = gdk::Key::to_unicode(&key).is_some_and(|letter| !letter.is_control());
        (is_letter && app.actions_for_accel(&shortcut).iter().any(is_done)).into()
    });
    window.add_controller(keys);
}

/// An action's name, its keys as GTK's triggers or `never`, and what it does.
pub type ShortcutAction<W> = (&'static str, &'static str, fn(&W));

/// Gives a window actions whose keys are its own, and not the application's.
pub fn add_actions<W: IsA<gtk::Widget> + IsA<gio::ActionMap>>(
    window: &W,
    actions: &[ShortcutAction<W>],
) {
    let keys = gtk::ShortcutController::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    for &(name, key, run) in actions {
        window.add_action_entries([gio::ActionEntry::builder(name)
            .activate(move |window, _, _| run(window))
            .build()]);
        let action = gtk::NamedAction::new(&format!("win.{name}"));
        keys.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string(key),
            Some(action),
        ));
    }
    window.add_controller(keys);
}
