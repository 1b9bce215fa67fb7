//! The controls that narrow the overview and the list to some of the games.

use std::fmt::Display;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Luck;
use gtk::{gio, glib, glib::clone};
use jiff::{Span, ToSpan};
use strum::VariantArray;

use super::Statistics;
use crate::present::{gettext, history, names};
use crate::store::{Client, Filter, Kind};
use crate::ui::widgets;

/// The state of a filter that lets every game through.
const ANY: &str = "any";

impl Statistics {
    pub(super) fn set_up_filters(&self) {
        let imp = self.imp();
        let periods = [
            (0.days(), gettext("Today")),
            (1.week(), gettext("Past Week")),
            (1.month(), gettext("Past Month")),
            (1.year(), gettext("Past Year")),
        ];
        let periods = self.add_filter("period", &gettext("All Time"), periods);
        let kinds = [
            (Kind::Won, gettext("Won")),
            (Kind::Lost, gettext("Lost")),
            (Kind::Abandoned, gettext("Abandoned")),
            (Kind::Practice, gettext("Practice")),
            (Kind::Imported, gettext("Imported")),
        ];
        let luck = Luck::VARIANTS.iter().map(|&luck| (luck, names::luck(luck).name));
        let rules = [("opening", gettext("Opens an Area")), ("classic", gettext("Classic"))];
        let flags = [(true, gettext("With Flags")), (false, gettext("No Flags"))];
        let clients = Client::VARIANTS.iter().map(|&client| (client, history::client(client)));
        let any = gettext("Any");
        let submenus = [
            (gettext("Result"), self.add_filter("kind", &any, kinds)),
            (gettext("Luck Rule"), self.add_filter("luck", &any, luck)),
            (gettext("First Click"), self.add_filter("rule", &any, rules)),
            (gettext("Flags"), self.add_filter("flags", &any, flags)),
            (gettext("Program"), self.add_filter("client", &any, clients)),
        ];
        // The overview sums up games with every result, so its menu lacks the first submenu.
        for (button, submenus) in
            [(&imp.list_filters, &submenus[..]), (&imp.overview_filters, &submenus[1..])]
        {
            let others = gio::Menu::new();
            for (title, submenu) in submenus {
                others.append_submenu(Some(title), submenu);
            }
            let menu = gio::Menu::new();
            menu.append_section(None, &periods);
            menu.append_section(None, &others);
            widgets::menu_on_demand(button, &menu);
        }
        imp.wins_only.connect_toggled(clone!(
            #[weak(rename_to = place)]
            self,
            move |button| place.keep_wins_only(button.is_active())
        ));
    }

    /// Adds the action for one filter, and returns its menu. Each choice is a value and its label.
    fn add_filter<T: Display>(
        &self,
        name: &str,
        any: &str,
        choices: impl IntoIterator<Item = (T, String)>,
    ) -> gio::Menu {
        let action =
            gio::SimpleAction::new_stateful(name, Some(glib::VariantTy::STRING), &ANY.into());
        action.connect_state_notify(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.filter_changed()
        ));
        self.imp().actions.add_action(&action);
        let menu = gio::Menu::new();
        menu.append(Some(any), Some(&format!("statistics.{name}::{ANY}")));
        for (value, label) in choices {
            menu.append(Some(&label), Some(&format!("statistics.{name}::{value}")));
        }
        menu
    }

    /// The button is a short way to one of the menu's results.
    fn keep_wins_only(&self, is_wanted: bool) {
        if is_wanted != (self.list_filter().kind == Kind::Won) {
            let kind = if is_wanted { Kind::Won.to_string() } else { ANY.to_owned() };
            self.action("kind").set_state(&kind.into());
        }
    }

    /// A menu's button stands out while the menu hides games that nothing else tells of.
    fn filter_changed(&self) {
        let imp = self.imp();
        let kind = self.list_filter().kind;
        imp.wins_only.set_active(kind == Kind::Won);
        let hides_results = !matches!(kind, Kind::All | Kind::Won);
        for (button, is_marked) in [
            (&imp.overview_filters, self.is_filtered()),
            (&imp.list_filters, self.is_filtered() || hides_results),
        ] {
            button.set_css_classes(&[if is_marked { "suggested-action" } else { "flat" }]);
        }
        self.choose();
    }

    /// Whether the menu keeps any games out of the overview.
    pub(super) fn is_filtered(&self) -> bool {
        Filter { category: None, ..self.overview_filter() } != Filter::default()
    }

    pub(super) fn overview_filter(&self) -> Filter {
        Filter { kind: Kind::All, ..self.list_filter() }
    }

    pub(super) fn list_filter(&self) -> Filter {
        let chosen = |name| {
            self.action(name).state().and_then(|state| state.get::<String>()).unwrap_or_default()
        };
        Filter {
            category: self.imp().chosen.get(),
            kind: chosen("kind").parse().unwrap_or_default(),
            since: chosen("period").parse().ok().and_then(first_midnight),
            luck: chosen("luck").parse().ok(),
            rule: chosen("rule").parse().ok(),
            flags: chosen("flags").parse().ok(),
            client: chosen("client").parse().ok(),
        }
    }
}

/// When a period that ends today begins, in Unix milliseconds.
fn first_midnight(period: Span) -> Option<i64> {
    let start = jiff::Zoned::now().checked_sub(period).ok()?.start_of_day().ok()?;
    Some(start.timestamp().as_millisecond())
}
