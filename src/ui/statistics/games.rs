//! The page that lists games: its order and filter, and watching and deleting.

use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Format;
use gtk::{gio, glib};

use super::{Statistics, row};
use crate::present::{gettext, history, ngettext_f};
use crate::store::{Entry, Kind, Sort, SortOrder};
use crate::ui::weak::Weakly;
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
            let choose = self.weakly(Self::choose);
            action.connect_state_notify(move |_| choose());
            imp.actions.add_action(&action);
        }
        self.command("watch", |window| window.watch(window.selected().minimum()));
        let export = gio::SimpleAction::new("export-games", Some(glib::VariantTy::STRING));
        let run =
            self.weakly_with(|window, format| window.export_games(window.selected_games(), format));
        export.connect_activate(move |_, name| {
            name.and_then(|name| Format::from_name(name.str()?)).into_iter().for_each(&run)
        });
        imp.actions.add_action(&export);
        self.command("delete", Self::ask_to_delete);

        let selection = gtk::MultiSelection::new(Some(imp.games.clone()));
        let count = self.weakly(Self::count_games);
        selection.connect_selection_changed(move |_, _, _| count());
        imp.list.set_factory(Some(&row::factory()));
        imp.list.set_model(Some(&selection));
        let watch = self.weakly_with(Self::watch);
        imp.list.connect_activate(move |_, row| watch(row));
        self.count_games();
    }

    /// Unless reversed, the newest or the best comes first.
    pub(super) fn list_view(&self) -> (Kind, SortOrder) {
        let state = |name| self.action(name).state().expect("these actions have a state");
        let sort = str::parse::<Sort>(state("sort").str().unwrap_or_default()).unwrap_or_default();
        let kind = str::parse::<Kind>(state("only").str().unwrap_or_default()).unwrap_or_default();
        let reversed = state("reverse").get() == Some(true);
        (kind, SortOrder { sort, descending: (sort != Sort::Time) != reversed })
    }

    pub(super) fn show_games(&self, entries: Arc<Vec<Entry>>, places: Vec<usize>, from_top: bool) {
        let imp = self.imp();
        let at_top = imp.list.vadjustment().is_none_or(|scroll| scroll.value() < 1.0);
        let any = !places.is_empty();
        imp.no_match.set_visible(!any);
        imp.games.show(entries, places);
        // GTK keeps the first row in its place, which would hide a new game above it.
        if any && (from_top || at_top) {
            let _ = imp.list.activate_action("list.scroll-to-item", Some(&0_u32.to_variant()));
        }
        self.count_games();
    }

    fn selected(&self) -> gtk::Bitset {
        self.imp().list.model().map_or_else(gtk::Bitset::new_empty, |model| model.selection())
    }

    fn count_games(&self) {
        let (imp, selected) = (self.imp(), self.selected().size() as usize);
        self.action("watch").set_enabled(selected == 1);
        self.action("delete").set_enabled(selected > 0);
        imp.export_button.set_sensitive(selected > 0);
        imp.count.set_text(&match selected {
            0 | 1 => history::games(imp.games.n_items() as usize),
            n => ngettext_f("{n} game selected", "{n} games selected", n, &[]),
        });
    }

    fn watch(&self, row: u32) {
        self.imp()
            .games
            .entry(row)
            .into_iter()
            .for_each(|entry| widgets::open_replay(entry.id, None));
    }

    fn selected_games(&self) -> Vec<Entry> {
        let selected = self.selected();
        let rows = gtk::BitsetIter::init_first(&selected).into_iter();
        let rows = rows.flat_map(|(rest, first)| std::iter::once(first).chain(rest));
        rows.filter_map(|row| self.imp().games.entry(row)).collect()
    }

    fn ask_to_delete(&self) {
        let games = Vec::from_iter(self.selected_games().iter().map(|game| game.id));
        let n = games.len();
        let heading = ngettext_f("Delete {n} Game?", "Delete {n} Games?", n, &[]);
        let dialog = ask::confirm(self, &heading, &gettext("_Delete"), move |window| {
            let (store, games) = (window.store().clone(), games.clone());
            window.run(async move { Some(store.delete(games).await.err()?.to_string()) });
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
