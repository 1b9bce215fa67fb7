//! The list of keys, where they can be changed. GTK's own shortcuts window is too wide for a phone.

mod list;

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio, glib};

use super::keys::latin;
use super::widgets;
use crate::present::{gettext, gettext_f};
use crate::store::keys::{Binding, Keys};

pub fn show(parent: &impl IsA<gtk::Window>, settings: &gio::Settings) {
    let (window, page) = widgets::sheet(parent, &gettext("Keyboard Shortcuts"));
    page.add(&presets(settings));
    let mut first_row = None;
    for shortcuts in list::groups() {
        let group = adw::PreferencesGroup::builder().title(shortcuts.title).build();
        for entry in shortcuts.entries {
            let row = row(&entry.title, entry.fixed_keys);
            if let Some(binding) = entry.binding {
                make_editable(&row, settings, binding);
            }
            group.add(&row);
            if first_row.is_none() {
                first_row = Some(row);
            }
        }
        page.add(&group);
    }
    // The focus would otherwise start on a preset's button, where a slip undoes every change.
    GtkWindowExt::set_focus(&window, first_row.as_ref());
    window.present();
}

fn presets(settings: &gio::Settings) -> adw::PreferencesGroup {
    let group = widgets::group("", &gettext("Choose a row with a pencil to change its key."));
    let buttons = gtk::Box::builder().homogeneous(true).spacing(6).build();
    buttons.append(&preset_button(settings, &gettext("_Usual Keys"), Keys::default()));
    buttons.append(&preset_button(settings, &gettext("Move with _HJKL"), Keys::hjkl()));
    group.add(&buttons);
    group
}

fn preset_button(settings: &gio::Settings, label: &str, keys: Keys) -> gtk::Button {
    let button = gtk::Button::with_mnemonic(label);
    let settings = settings.clone();
    button.connect_clicked(move |_| keys.write(&settings));
    button
}

/// Makes a row show a command's key, and ask for another.
pub fn make_editable(row: &adw::ActionRow, settings: &gio::Settings, binding: Binding) {
    let key = gtk::ShortcutLabel::builder().valign(gtk::Align::Center).build();
    let to_accelerator = move |changes: &glib::Variant, _| {
        Some(Keys::from(changes).key(binding).unwrap_or_default().to_value())
    };
    settings.bind("keys", &key, "accelerator").get().mapping(to_accelerator).build();
    row.add_suffix(&key);
    let pencil = gtk::Image::builder()
        .icon_name("document-edit-symbolic")
        .css_classes(["dim-label"])
        .build();
    row.add_suffix(&pencil);
    row.set_activatable(true);
    let settings = settings.clone();
    row.connect_activated(move |row| ask_for_key(row, settings.clone(), binding));
}

/// Waits for a command's new key. One that another command has is taken only if the player agrees.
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
    let controller = gtk::EventControllerKey::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_key_pressed(glib::clone!(
        #[weak]
        dialog,
        #[upgrade_or]
        glib::Propagation::Proceed,
        move |_, key, keycode, modifiers| {
            let Some(name) = key_name(key, keycode, modifiers) else {
                return glib::Propagation::Proceed;
            };
            let keys = Keys::read(&settings);
            match keys.binding(&name) {
                Some(owner) if owner != binding => offer_to_replace(&dialog, &name, owner),
                _ => {
                    keys.with(binding, &name).write(&settings);
                    dialog.close();
                }
            }
            pressed.replace(name);
            glib::Propagation::Stop
        }
    ));
    dialog.add_controller(controller);
    dialog.present();
}

/// GDK's name for a key that a command can have. Backspace stands for no key, and has the empty name.
fn key_name(key: gdk::Key, keycode: u32, modifiers: gdk::ModifierType) -> Option<String> {
    let key = latin(key, keycode).unwrap_or(key).to_lower();
    if key == gdk::Key::BackSpace {
        return Some(String::new());
    }
    let is_sign = key.to_unicode().is_some_and(|sign| !sign.is_control() && !sign.is_whitespace());
    let is_plain =
        !modifiers.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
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
    let mut entries = list::groups().into_iter().flat_map(|group| group.entries);
    let entry = entries.find(|entry| entry.binding == Some(binding));
    entry.map(|entry| entry.title).unwrap_or_default()
}

fn row(title: &str, keys: &str) -> adw::ActionRow {
    let lines = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(4)
        .valign(gtk::Align::Center)
        .margin_top(6)
        .margin_bottom(6)
        .build();
    for line in keys.lines() {
        let label = gtk::ShortcutLabel::builder().accelerator(line).halign(gtk::Align::End).build();
        lines.append(&label);
    }
    let row = adw::ActionRow::builder().title(title).build();
    row.add_suffix(&lines);
    row
}
