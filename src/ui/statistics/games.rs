//! The page that lists games: its order and filter, and watching and deleting.

use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Format;
use gtk::{gio, glib, glib::clone};

use super::{Scroll, Statistics, row};
use crate::present::{gettext, history, ngettext_f};
use crate::store::{Entry, Kind, Sort, SortOrder};
use crate::ui::{ask, widgets};

impl Statistics {
    pub(super) fn set_up_games(&self) {
        let imp = self.imp();
        for (name, first) in [
            ("sort", "date".into()),
            ("only", "all".into()),
            ("reverse", glib::Variant::from(false)),
        ] {
            let parameter = first.is::<String>().then_some(glib::VariantTy::STRING);
            let action = gio::SimpleAction::new_stateful(name, parameter, &first);
            action.connect_state_notify(clone!(
                #[weak(rename_to = place)]
                self,
                move |_| place.choose()
            ));
            imp.actions.add_action(&action);
        }
        self.command("watch", |place| place.watch(place.selected().minimum()));
        let export = gio::SimpleAction::new("export-games", Some(glib::VariantTy::STRING));
        export.connect_activate(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, name| {
                if let Some(format) = name.and_then(|name| Format::from_name(name.str()?)) {
                    place.export_games(place.selected_games(), format);
                }
            }
        ));
        imp.actions.add_action(&export);
        self.command("delete", Self::ask_to_delete);

        let selection = gtk::MultiSelection::new(Some(imp.games.clone()));
        selection.connect_selection_changed(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, _, _| place.count_games()
        ));
        imp.list.set_factory(Some(&row::factory()));
        imp.list.set_model(Some(&selection));
        imp.list.connect_activate(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, row| place.watch(row)
        ));
        self.count_games();
    }

    /// The kind of game and the order that the view menu has chosen. Unless it is reversed,
    /// the newest or the best comes first.
    pub(super) fn list_view(&self) -> (Kind, SortOrder) {
        let state = |name| self.action(name).state().expect("these actions have a state");
        let sort = str::parse::<Sort>(state("sort").str().unwrap_or_default()).unwrap_or_default();
        let kind = str::parse::<Kind>(state("only").str().unwrap_or_default()).unwrap_or_default();
        let reversed = state("reverse").get() == Some(true);
        (kind, SortOrder { sort, descending: (sort != Sort::Time) != reversed })
    }

    pub(super) fn show_games(&self, entries: Arc<Vec<Entry>>, indices: Vec<usize>, scroll: Scroll) {
        let imp = self.imp();
        let at_top = imp.list.vadjustment().is_none_or(|adjustment| adjustment.value() < 1.0);
        let has_games = !indices.is_empty();
        imp.no_match.set_visible(!has_games);
        imp.games.show(entries, indices);
        // GTK keeps the first row in its place, which would hide a new game above it.
        if has_games && (scroll == Scroll::ToTop || at_top) {
            let _ = imp.list.activate_action("list.scroll-to-item", Some(&0_u32.to_variant()));
        }
        self.count_games();
    }

    fn selected(&self) -> gtk::Bitset {
        self.imp().list.model().map_or_else(gtk::Bitset::new_empty, |model| model.selection())
    }

    fn count_games(&self) {
        let imp = self.imp();
        let selected = self.selected().size() as usize;
        self.action("watch").set_enabled(selected == 1);
        self.action("delete").set_enabled(selected > 0);
        imp.export_button.set_sensitive(selected > 0);
        imp.count.set_text(&match selected {
            0 | 1 => history::games(imp.games.n_items() as usize),
            n => ngettext_f("{n} game selected", "{n} games selected", n, &[]),
        });
    }

    fn watch(&self, row: u32) {
        if let Some(entry) = self.imp().games.entry(row) {
            widgets::open_replay(entry.id, None);
        }
    }

    fn selected_games(&self) -> Vec<Entry> {
        let selected = self.selected();
        let Some((rest, first)) = gtk::BitsetIter::init_first(&selected) else { return Vec::new() };
        let rows = std::iter::once(first).chain(rest);
        rows.filter_map(|row| self.imp().games.entry(row)).collect()
    }

    fn ask_to_delete(&self) {
        let games: Vec<_> = self.selected_games().iter().map(|game| game.id).collect();
        let n = games.len();
        let heading = ngettext_f("Delete {n} Game?", "Delete {n} Games?", n, &[]);
        let dialog = ask::confirm(self, &heading, &gettext("_Delete"), move |place| {
            let store = place.store().clone();
            let games = games.clone();
            place.run(async move { Some(store.delete(games).await.err()?.to_string()) });
        });
        dialog.set_body(&ngettext_f(
            "Its replay and any high score will be deleted too. This cannot be undone.",
            "Their replays and any high scores will be deleted too. This cannot be undone.",
            n,
            &[],
        ));
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.present();
    }
}
