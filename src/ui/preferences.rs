//! The preferences dialog. Every row is bound to a settings key, so changes apply at once.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use gtk::{gio, glib};

use super::{habits, shortcuts};
use crate::store::settings;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(resource = "/org/flagstone/Flagstone/ui/preferences.ui")]
    pub struct Preferences {
        #[template_child]
        pub question_marks: TemplateChild<gtk::Switch>,
        #[template_child]
        pub left_click_chord: TemplateChild<gtk::Switch>,
        #[template_child]
        pub auto_flag: TemplateChild<gtk::Switch>,
        #[template_child]
        pub minus_flags: TemplateChild<gtk::Switch>,
        #[template_child]
        pub animations: TemplateChild<gtk::Switch>,
        #[template_child]
        pub click_flags: TemplateChild<gtk::Switch>,
        #[template_child]
        pub sound: TemplateChild<gtk::Switch>,
        #[template_child]
        pub color_scheme: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub board_style: TemplateChild<adw::ComboRow>,
        #[template_child]
        pub player_name: TemplateChild<adw::EntryRow>,
        pub settings: OnceCell<gio::Settings>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Preferences {
        const NAME: &'static str = "FlagstonePreferences";
        type Type = super::Preferences;
        // It is not a PreferencesWindow, which in libadwaita 1.2 never frees its rows.
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("preferences.speed", None, |dialog, _, _| {
                if let Some(settings) = dialog.imp().settings.get() {
                    habits::show(dialog, settings);
                }
            });
            class.install_action("preferences.keys", None, |dialog, _, _| {
                if let Some(settings) = dialog.imp().settings.get() {
                    shortcuts::show(dialog, settings);
                }
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Preferences {}
    impl WidgetImpl for Preferences {}
    impl WindowImpl for Preferences {}
    impl AdwWindowImpl for Preferences {}
}

glib::wrapper! {
    pub struct Preferences(ObjectSubclass<imp::Preferences>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Preferences {
    pub fn new(settings: &gio::Settings) -> Self {
        let dialog: Self = glib::Object::new();
        let imp = dialog.imp();
        for (key, switch) in [
            ("question-marks", &imp.question_marks),
            ("left-click-chord", &imp.left_click_chord),
            ("auto-flag", &imp.auto_flag),
            ("minus-flags", &imp.minus_flags),
            ("click-flags", &imp.click_flags),
            ("sound", &imp.sound),
            ("animations", &imp.animations),
        ] {
            settings.bind(key, &**switch, "active").build();
        }
        bind_choice(settings, "color-scheme", &imp.color_scheme, &["system", "light", "dark"]);
        bind_choice(settings, "board-style", &imp.board_style, &["modern", "classic"]);
        imp.settings.get_or_init(|| settings.clone());
        imp.player_name.set_text(&settings::player_name(settings));
        let settings = settings.clone();
        imp.player_name.connect_changed(move |row| {
            settings::set(&settings, "player-name", row.text().as_str());
        });
        dialog
    }
}

/// Binds a key to a row whose items stand for `values`, in order.
fn bind_choice(settings: &gio::Settings, key: &str, row: &adw::ComboRow, values: &'static [&str]) {
    settings
        .bind(key, row, "selected")
        .mapping(|stored, _| {
            let stored = stored.str()?;
            let index = values.iter().position(|&value| value == stored)?;
            Some((index as u32).to_value())
        })
        .set_mapping(|selected, _| {
            let index: u32 = selected.get().ok()?;
            let value = values.get(index as usize)?;
            Some(value.to_variant())
        })
        .build();
}
