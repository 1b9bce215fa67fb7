//! The menu of boards, which chooses what every tab shows.

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::rules::Setup;
use gtk::glib::{self, clone};

use super::{HistoryState, Scroll, Statistics};
use crate::present::{gettext, names};
use crate::store::Tables;
use crate::ui::{spoken, widgets};

impl Statistics {
    pub(super) fn set_up_boards(&self) {
        widgets::ellipsize(&self.imp().category);
        spoken::tell_choice(&self.imp().category, &gettext("Board"));
        for child in widgets::children(self.imp().category.upcast_ref()) {
            if let Some(menu) = child.downcast_ref() {
                widgets::guard_clicks_after(menu);
            }
        }
        self.imp().category.connect_selected_notify(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.choose_category()
        ));
    }

    /// Offers every board that has games or scores, and brings the page up to date.
    pub(super) fn relist(&self) {
        let imp = self.imp();
        let tables = Tables::read(&self.store().settings);
        let mut categories: Vec<Setup> =
            imp.summaries.borrow().iter().map(|game| game.setup).collect();
        categories.dedup();
        categories.extend(tables.iter().map(|(category, _)| category));
        let is_empty = categories.is_empty() && imp.tables.others.borrow().is_empty();
        let history = imp.history.borrow().clone();
        match history {
            HistoryState::Unread if is_empty => {}
            HistoryState::Read if is_empty => imp.states.set_visible_child(&*imp.empty),
            _ => imp.states.set_visible_child(&*imp.filled),
        }
        imp.switcher
            .set_view_switcher_enabled(imp.states.visible_child().as_ref() == Some(&*imp.filled));
        if let Some(chosen) = imp.chosen.get() {
            categories.push(chosen);
        }
        categories.push(imp.current.get());
        widgets::sort_categories(&mut categories);
        // The list is taken out for now, so that `choose_category` ignores the menu's changes.
        if imp.categories.take() != categories {
            let labels = categories.iter().map(|&category| names::category(category));
            let labels: gtk::StringList =
                std::iter::once(gettext("All Boards")).chain(labels).collect();
            imp.category.set_model(Some(&labels));
        }
        let index = categories.iter().position(|&category| Some(category) == imp.chosen.get());
        imp.category.set_selected(index.map_or(0, |index| index as u32 + 1));
        imp.categories.replace(categories);
        self.refresh(Scroll::Keep);
    }

    /// Turns to one board, or with `None` to all of them.
    pub(super) fn show_category(&self, category: Option<Setup>) {
        let imp = self.imp();
        let index = imp.categories.borrow().iter().position(|&other| Some(other) == category);
        imp.category.set_selected(index.map_or(0, |index| index as u32 + 1));
        imp.category.grab_focus();
    }

    fn choose_category(&self) {
        let imp = self.imp();
        if !imp.categories.borrow().is_empty() {
            let index = (imp.category.selected() as usize).checked_sub(1);
            imp.chosen.set(index.and_then(|index| imp.categories.borrow().get(index).copied()));
            self.choose();
        }
    }

    /// Makes a row the way to one board.
    pub(super) fn lead_to_board(&self, row: &adw::ActionRow, category: Setup) {
        let show = clone!(
            #[weak(rename_to = place)]
            self,
            move || place.show_category(Some(category))
        );
        widgets::make_link(row, show);
    }
}
