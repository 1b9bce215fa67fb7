//! The list of keys, where they can be changed. GTK's own shortcuts window is too wide for a phone.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};

use super::weak::Weakly;
use crate::present::{gettext, gettext_f};
use crate::store::keys::{Binding, Keys};

/// What keys do; those that are fixed, as GTK writes them, in lines short enough for a narrow
/// window; and the command whose key can be changed.
type Shortcut = (String, &'static str, Option<Binding>);

pub fn show(parent: &impl IsA<gtk::Window>, settings: &gio::Settings) {
    let (window, page) = super::widgets::sheet(parent, &gettext("Keyboard Shortcuts"));
    page.add(&presets(settings));
    let mut first = None;
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (title, fixed, binding) in shortcuts {
            let row = row(&title, fixed);
            binding.inspect(|&binding| let_change(&row, settings, binding));
            group.add(&row);
            first.get_or_insert(row);
        }
        page.add(&group);
    }
    // Not a button, which would undo every change at a slip.
    GtkWindowExt::set_focus(&window, first.as_ref());

    window.present();
}

fn presets(settings: &gio::Settings) -> adw::PreferencesGroup {
    let group =
        super::widgets::group("", &gettext("Choose a row with a pencil to change its key."));
    let buttons = gtk::Box::builder().homogeneous(true).spacing(6).build();
    for (label, keys) in
        [(gettext("_Usual Keys"), Keys::default()), (gettext("Move with _HJKL"), Keys::hjkl())]
    {
        let (button, settings) = (gtk::Button::with_mnemonic(&label), settings.clone());
        button.connect_clicked(move |_| keys.write(&settings));
        buttons.append(&button);
    }
    group.add(&buttons);
    group
}

/// Makes a row show a command's key, and ask for another.
pub fn let_change(row: &adw::ActionRow, settings: &gio::Settings, binding: Binding) {
    let key = gtk::ShortcutLabel::builder().valign(gtk::Align::Center).build();
    let shown = move |changes: &glib::Variant, _| {
        Some(Keys::from(changes).key(binding).unwrap_or_default().to_value())
    };
    settings.bind("keys", &key, "accelerator").get().mapping(shown).build();
    row.add_suffix(&key);
    row.add_suffix(
        &gtk::Image::builder()
            .icon_name("document-edit-symbolic")
            .css_classes(["dim-label"])
            .build(),
    );
    row.set_activatable(true);
    let settings = settings.clone();
    row.connect_activated(move |row| ask_for_key(row, settings.clone(), binding));
}

/// A key that another command has is taken from it only if the player agrees.
fn ask_for_key(row: &adw::ActionRow, settings: gio::Settings, binding: Binding) {
    let body = gettext("Press a letter, a digit or a sign. Backspace leaves it with none.");
    let dialog = adw::MessageDialog::new(
        row.root().and_downcast_ref::<gtk::Window>(),
        Some(&row.title()),
        Some(&body),
    );
    dialog.add_response("close", &gettext("_Cancel"));
    let pressed = Rc::new(RefCell::new(String::new()));
    dialog.connect_response(
        Some("replace"),
        glib::clone!(
            #[strong]
            settings,
            #[strong]
            pressed,
            move |_, _| Keys::read(&settings).with(binding, &pressed.borrow()).write(&settings)
        ),
    );
    let take = dialog.weakly_with(move |dialog, key: String| {
        let keys = Keys::read(&settings);
        match keys.binding(&key) {
            Some(owner) if owner != binding => offer_to_replace(dialog, &key, owner),
            _ => {
                keys.with(binding, &key).write(&settings);
                dialog.close();
            }
        }
        pressed.replace(key);
    });
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(move |_, key, code, held| {
        let Some(name) = key_name(key, code, held) else { return glib::Propagation::Proceed };
        take(name);
        glib::Propagation::Stop
    });
    dialog.add_controller(keys);
    dialog.present();
}

/// GDK's name for a key that a command can have. Backspace stands for no key, and has the empty name.
fn key_name(key: gdk::Key, code: u32, held: gdk::ModifierType) -> Option<String> {
    let key = super::keys::latin(key, code).unwrap_or(key).to_lower();
    if key == gdk::Key::BackSpace {
        return Some(String::new());
    }
    let is_sign = key.to_unicode().is_some_and(|sign| !sign.is_control() && !sign.is_whitespace());
    let is_plain = !held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
    if is_sign && is_plain { key.name().map(String::from) } else { None }
}

fn offer_to_replace(dialog: &adw::MessageDialog, key: &str, owner: Binding) {
    let label = gdk::Key::from_name(key)
        .map(|key| gtk::accelerator_get_label(key, gdk::ModifierType::empty()))
        .unwrap_or_default();
    let question = gettext_f(
        "{key} is the key for “{command}”, which would lose it. Replace it, or press another key.",
        &[("key", &label), ("command", &title(owner))],
    );
    dialog.set_body(&question);
    if !dialog.has_response("replace") {
        dialog.add_response("replace", &gettext("_Replace"));
    }
    // A screen reader notices only what changes in the widget that has the focus.
    if let Some(button) = GtkWindowExt::focus(dialog) {
        button.update_property(&[gtk::accessible::Property::Description(&question)]);
    }
}

fn title(binding: Binding) -> String {
    let mut shortcuts = groups().into_iter().flat_map(|(_, shortcuts)| shortcuts);
    let shortcut = shortcuts.find(|(_, _, changed)| *changed == Some(binding));
    shortcut.map(|(title, _, _)| title).unwrap_or_default()
}

fn row(title: &str, keys: &str) -> adw::ActionRow {
    let lines = gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(4);
    let lines = lines.valign(gtk::Align::Center).margin_top(6).margin_bottom(6).build();
    for line in keys.lines() {
        lines.append(
            &gtk::ShortcutLabel::builder().accelerator(line).halign(gtk::Align::End).build(),
        );
    }
    let row = adw::ActionRow::builder().title(title).build();
    row.add_suffix(&lines);
    row
}

fn groups() -> [(String, Vec<Shortcut>); 8] {
    [
        (
            gettext("Board"),
            vec![
                (gettext("Move Left"), "Left", Some(Binding::Left)),
                (gettext("Move Down"), "Down", Some(Binding::Down)),
                (gettext("Move Up"), "Up", Some(Binding::Up)),
                (gettext("Move Right"), "Right", Some(Binding::Right)),
                (gettext("Move to the Edge"), "Home End\nPage_Up Page_Down", None),
                (gettext("Reveal, or Chord on a Number"), "space\nReturn", Some(Binding::Reveal)),
                (gettext("Flag"), "", Some(Binding::Flag)),
                (gettext("Chord"), "", Some(Binding::Chord)),
                (gettext("Flag Mode"), "", Some(Binding::FlagMode)),
            ],
        ),
        (
            gettext("Game"),
            vec![
                (gettext("New Game"), "F2\n<Control>n", Some(Binding::NewGame)),
                (gettext("Retry This Board"), "F3", None),
                (gettext("Pause or Resume"), "Pause", Some(Binding::Pause)),
                (gettext("Beginner, Intermediate, Expert"), "<Control>1...3", None),
                (gettext("Custom Board"), "<Control>4", None),
                (crate::present::names::small_beginner(), "<Control>5", None),
                (gettext("Scores"), "F6", None),
                (gettext("Statistics"), "<Shift>F6", None),
                (gettext("Daily Challenge"), "<Control>d", None),
                (gettext("Race"), "<Control>r", None),
                (gettext("Open Replay or Board"), "<Control>o", None),
                (gettext("Paste a Board, a Position or a Link"), "<Control>v", None),
            ],
        ),
        (
            gettext("Help"),
            vec![
                (gettext("Learn"), "F1", None),
                (gettext("Hint"), "", Some(Binding::Hint)),
                (gettext("Next Step of a Proof"), "", Some(Binding::NextStep)),
                (gettext("Previous Step"), "", Some(Binding::PreviousStep)),
                (gettext("Show All Mines"), "", Some(Binding::AllMines)),
                (gettext("Show Probabilities"), "", Some(Binding::Probabilities)),
                (gettext("Watch the Computer Play"), "F7", None),
                (gettext("Analyse This Position"), "F8", None),
                (gettext("Close the Hint, or Take Over"), "Escape", None),
                (gettext("Undo a Loss or a Change of Board"), "<Control>z", None),
            ],
        ),
        (
            gettext("View"),
            vec![
                (gettext("Zoom In"), "<Control>plus", None),
                (gettext("Zoom Out"), "<Control>minus", None),
                (gettext("Fit to Window"), "<Control>0", None),
                (gettext("Counters"), "F9", None),
            ],
        ),
        (
            gettext("The Cube"),
            vec![
                (gettext("Change Layer"), "Page_Up Page_Down", None),
                (gettext("Turn the 3D View"), "<Shift>Left\n<Shift>Right", None),
                (gettext("Tip the 3D View"), "<Shift>Up\n<Shift>Down", None),
                (gettext("Pull Apart"), "<Shift>Page_Up\n<Shift>Page_Down", None),
            ],
        ),
        (
            gettext("Review"),
            vec![
                (gettext("Review the Finished Game"), "F5", None),
                (gettext("Play or Pause"), "space", None),
                (gettext("Previous or Next Move"), "Left Right", None),
                (gettext("Previous or Next Mark"), "Page_Up Page_Down", None),
                (gettext("Speed"), "s", None),
                (gettext("Play from Here"), "<Control>Return", None),
            ],
        ),
        (
            gettext("Screen Reader"),
            vec![
                (gettext("Next Unfinished Number"), "", Some(Binding::NextNumber)),
                (gettext("Previous Unfinished Number"), "", Some(Binding::PreviousNumber)),
                (gettext("Read the Cell"), "", Some(Binding::ReadCell)),
                (gettext("Read the Neighbours"), "", Some(Binding::ReadNeighbours)),
                (gettext("Read the Counters"), "", Some(Binding::ReadCounters)),
            ],
        ),
        (
            gettext("General"),
            vec![
                (gettext("Main Menu"), "F10", None),
                (gettext("Preferences"), "<Control>comma", None),
                (gettext("Keyboard Shortcuts"), "<Control>question", None),
                (gettext("Quit"), "<Control>q", None),
            ],
        ),
    ]
}
