//! The tab that lists games, and watching, saving and deleting those that are selected.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib::{self, clone};

use super::columns::Column;
use super::model::Games;
use super::{Scroll, Statistics};
use crate::present::{gettext, history, ngettext_f};
use crate::store::{Entry, SortOrder};
use crate::ui::{ask, widgets};

#[derive(Default)]
pub struct GamesTab {
    model: Games,
    /// The columns that the rows have, and whether they were made for Speed Play.
    pub columns: RefCell<(Vec<Column>, bool)>,
    /// The order, once the player has chosen one.
    pub order: Cell<Option<SortOrder>>,
}

impl Statistics {
    pub(super) fn set_up_games(&self) {
        let imp = self.imp();
        self.command("watch", |place| place.watch(place.selected().minimum()));
        self.command("save-games", |place| place.save_games(place.selected_games()));
        self.command("delete", Self::ask_to_delete);

        let selection = gtk::MultiSelection::new(Some(imp.games.model.clone()));
        selection.connect_selection_changed(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, _, _| place.count_games()
        ));
        imp.list.set_model(Some(&selection));
        imp.list.connect_activate(clone!(
            #[weak(rename_to = place)]
            self,
            move |_, row| place.watch(row)
        ));
        self.count_games();
    }

    pub(super) fn show_games(&self, entries: Arc<Vec<Entry>>, indices: Vec<usize>, scroll: Scroll) {
        let imp = self.imp();
        let at_top = imp.list.vadjustment().is_none_or(|adjustment| adjustment.value() < 1.0);
        let has_games = !indices.is_empty();
        imp.no_match.set_visible(!has_games);
        imp.games.model.show(entries, indices);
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
        self.action("save-games").set_enabled(selected > 0);
        // The bar keeps its height, or the rows would move between the clicks of a double click.
        widgets::set_shown_in_place(&*imp.watch_button, selected == 1);
        widgets::set_shown_in_place(&*imp.delete_button, selected > 0);
        widgets::set_shown_in_place(&*imp.save_button, selected > 0);
        imp.count.set_text(&match selected {
            0 | 1 => history::games(imp.games.model.n_items() as usize),
            n => ngettext_f("{n} selected", "{n} selected", n, &[]),
        });
    }

    fn watch(&self, row: u32) {
        if let Some(entry) = self.imp().games.model.entry(row) {
            widgets::open_replay(entry.id, None);
        }
    }

    fn selected_games(&self) -> Vec<Entry> {
        let selected = self.selected();
        let Some((rest, first)) = gtk::BitsetIter::init_first(&selected) else { return Vec::new() };
        let rows = std::iter::once(first).chain(rest);
        rows.filter_map(|row| self.imp().games.model.entry(row)).collect()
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
