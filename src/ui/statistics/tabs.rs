//! Keeping the tab in view up to date. The others wait until they are turned to.

use std::sync::Arc;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib::{self, clone};

use super::overview::Overview;
use super::{HistoryState, Scroll, Statistics};
use crate::present::gettext;
use crate::store::Entry;

/// The widest that an overview with plots gets.
const PLOTS_WIDTH: i32 = 2400;

/// What the tab in view needs, worked out off the main loop.
enum TabData {
    Overview(Box<Overview>),
    Games(Arc<Vec<Entry>>, Vec<usize>),
}

impl Statistics {
    pub(super) fn follow_tabs(&self) {
        self.imp().pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = place)]
            self,
            move |_| place.refresh(Scroll::Keep)
        ));
    }

    pub(super) fn lists_games(&self) -> bool {
        self.shows("games")
    }

    pub(super) fn shows(&self, tab: &str) -> bool {
        self.imp().pages.visible_child_name().as_deref() == Some(tab)
    }

    /// Follows a choice of other games to show.
    pub(super) fn choose(&self) {
        self.refresh(Scroll::ToTop);
    }

    pub(super) fn refresh(&self, scroll: Scroll) {
        let imp = self.imp();
        self.show_controls();
        if self.shows("scores") {
            if scroll == Scroll::ToTop {
                imp.scores_scroller.vadjustment().set_value(0.0);
            }
            self.show_scores();
            return;
        }
        let history = imp.history.borrow().clone();
        match history {
            HistoryState::Unread => {}
            HistoryState::Read => self.work_out_tab(scroll),
            HistoryState::Failed(message) => {
                let page = adw::StatusPage::builder()
                    .icon_name("dialog-warning-symbolic")
                    .title(gettext("Cannot Read the History"))
                    .description(glib::markup_escape_text(&message))
                    .build();
                imp.overview.set_child(Some(&page));
            }
        }
    }

    /// Shows the controls of the tab in view, in line with its edges.
    fn show_controls(&self) {
        let imp = self.imp();
        let has_table = self.shows("scores") && !self.chosen_table().is_empty();
        self.action("clear").set_enabled(has_table);
        imp.race_button.set_visible(has_table);
        imp.overview_filters.set_visible(self.shows("overview"));
        imp.list_filters.set_visible(self.lists_games());
        imp.wins_only.set_visible(self.lists_games());
        // Only one board has plots, which are what fills a wide window.
        let width =
            if imp.chosen.get().is_some() { PLOTS_WIDTH } else { imp.scores.maximum_size() };
        imp.overview.set_maximum_size(width);
        imp.overview.set_tightening_threshold(width);
        self.fit();
        let content = if self.shows("scores") {
            &imp.scores
        } else if self.lists_games() {
            &imp.heading
        } else {
            &imp.overview
        };
        imp.controls.set_maximum_size(content.maximum_size());
        imp.controls.set_tightening_threshold(content.tightening_threshold());
    }

    /// Works out the overview or the list off the main loop, and then shows it.
    fn work_out_tab(&self, scroll: Scroll) {
        let imp = self.imp();
        let show = clone!(
            #[weak(rename_to = place)]
            self,
            move |data| {
                if let Some(data) = data {
                    place.show_tab(data, scroll);
                }
            }
        );
        if !self.lists_games() {
            let summaries = imp.summaries.borrow().clone();
            let filter = self.overview_filter();
            let sum_up =
                move || Some(TabData::Overview(Box::new(Overview::of(&summaries, filter))));
            imp.task.run(sum_up, show);
            return;
        }
        let Some(entries) = imp.entries.borrow().clone() else {
            self.read_entries();
            return;
        };
        let (order, filter) = (self.order(), self.list_filter());
        let arrange = move || {
            let indices = order.arrange(&entries, filter);
            Some(TabData::Games(entries, indices))
        };
        imp.task.run(arrange, show);
    }

    fn show_tab(&self, data: TabData, scroll: Scroll) {
        match data {
            TabData::Games(entries, indices) => self.show_games(entries, indices, scroll),
            TabData::Overview(overview) => self.show_overview(*overview),
        }
        // Reading would hold up the painting of the tab, so it comes afterwards.
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = place)]
            self,
            move || place.read_entries()
        ));
    }
}
