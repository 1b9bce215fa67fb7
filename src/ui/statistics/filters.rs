//! The menu that narrows the overview and the list to games of some kind.

use std::fmt::Display;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Luck;
use gtk::{gio, glib, glib::clone};
use strum::VariantArray;

use super::Statistics;
use crate::present::{gettext, history, names};
use crate::store::{Client, Filter};

impl Statistics {
    pub(super) fn set_up_filters(&self) {
        let menu = gio::Menu::new();
        let luck = Luck::VARIANTS.iter().map(|&luck| (luck, names::luck(luck).name));
        menu.append_submenu(Some(&gettext("Luck Rule")), &self.add_filter("luck", luck));
        let rules = [("opening", gettext("Opens an Area")), ("classic", gettext("Classic"))];
        menu.append_submenu(Some(&gettext("First Click")), &self.add_filter("rule", rules));
        let flags = [(true, gettext("With Flags")), (false, gettext("No Flags"))];
        menu.append_submenu(Some(&gettext("Flags")), &self.add_filter("flags", flags));
        let clients = Client::VARIANTS.iter().map(|&client| (client, history::client(client)));
        menu.append_submenu(Some(&gettext("Program")), &self.add_filter("client", clients));
        // Its submenus are built when it is first opened, and not while the page is.
        self.imp().filter_button.set_create_popup_func(move |button| {
            if button.menu_model().is_none() {
                button.set_menu_model(Some(&menu));
            }
        });
    }

    /// Adds the action for one filter, and returns its menu. Each choice is a value and its label.
    fn add_filter<T: Display>(
        &self,
        name: &str,
        choices: impl IntoIterator<Item = (T, String)>,
    ) -> gio::Menu {
        let action =
            gio::SimpleAction::new_stateful(name, Some(glib::VariantTy::STRING), &"any".into());
        action.connect_state_notify(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.filter_changed()
        ));
        self.imp().actions.add_action(&action);
        let menu = gio::Menu::new();
        menu.append(Some(&gettext("Any")), Some(&format!("statistics.{name}::any")));
        for (value, label) in choices {
            menu.append(Some(&label), Some(&format!("statistics.{name}::{value}")));
        }
        menu
    }

    fn filter_changed(&self) {
        let is_narrowed = self.menu_filter() != Filter::default();
        let classes: &[&str] = if is_narrowed { &["suggested-action"] } else { &[] };
        self.imp().filter_button.set_css_classes(classes);
        self.choose();
    }

    /// What the filter menu has chosen.
    pub(super) fn menu_filter(&self) -> Filter {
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
