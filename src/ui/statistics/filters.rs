//! The menu that narrows the overview and the list to games of some kind.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Luck;
use gtk::{gio, glib};
use strum::VariantArray;

use super::Statistics;
use crate::present::{gettext, history, names};
use crate::store::{Client, Filter};
use crate::ui::weak::Weakly;

impl Statistics {
    pub(super) fn set_up_filters(&self) {
        let pairs = |pairs: [(&str, String); 2]| {
            Vec::from_iter(pairs.map(|(value, name)| (value.to_owned(), name)))
        };
        let filters = [
            (
                "luck",
                gettext("Luck Rule"),
                Luck::VARIANTS.iter().map(|&it| (it.to_string(), names::luck(it).0)).collect(),
            ),
            (
                "rule",
                gettext("First Click"),
                pairs([("opening", gettext("Opens an Area")), ("classic", gettext("Classic"))]),
            ),
            (
                "flags",
                gettext("Flags"),
                pairs([("true", gettext("With Flags")), ("false", gettext("No Flags"))]),
            ),
            (
                "client",
                gettext("Program"),
                Client::VARIANTS.iter().map(|&it| (it.to_string(), history::client(it))).collect(),
            ),
        ];
        let menu = gio::Menu::new();
        for (name, title, values) in filters {
            let action =
                gio::SimpleAction::new_stateful(name, Some(glib::VariantTy::STRING), &"any".into());
            let choose = self.weakly(|window| {
                let is_narrowed = window.traits() != Filter::default();
                window.imp().filter_button.set_css_classes(if is_narrowed {
                    &["suggested-action"]
                } else {
                    &[]
                });
                window.choose();
            });
            action.connect_state_notify(move |_| choose());
            self.imp().actions.add_action(&action);
            let choices = gio::Menu::new();
            for (value, label) in [("any".to_owned(), gettext("Any"))].into_iter().chain(values) {
                choices.append(Some(&label), Some(&format!("statistics.{name}::{value}")));
            }
            menu.append_submenu(Some(&title), &choices);
        }
        // Its submenus are built when it is first opened, and not while the window is.
        self.imp().filter_button.set_create_popup_func(move |button| {
            if button.menu_model().is_none() {
                button.set_menu_model(Some(&menu));
            }
        });
    }

    /// What that menu has chosen.
    pub(super) fn traits(&self) -> Filter {
        let chosen = |name| {
            self.action(name).state().and_then(|state| state.get::<String>()).unwrap_or_default()
        };
        Filter {
            luck: chosen("luck").parse().ok(),
            rule: chosen("rule").parse().ok(),
            flags: chosen("flags").parse().ok(),
            client: chosen("client").parse().ok(),
            ..Filter::default()
        }
    }
}
