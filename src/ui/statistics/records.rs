//! The overview's records, folded away for a player who has shown no interest in speed.

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib::markup_escape_text;

use super::Statistics;
use crate::present::{gettext, gettext_f, history, names};
use crate::store::{Holder, RecordKind, Records};
use crate::ui::weak::Weakly;
use crate::ui::widgets::{self, label};

/// The most 3BVs that get a row. Expert's run to about 150.
const ROWS: usize = 400;

impl Statistics {
    pub(super) fn records(&self, records: Records, has_archive: bool) -> adw::PreferencesGroup {
        let (group, Records { best, by_bbbv }) = (widgets::group("", ""), records);
        let is_keen = has_archive || self.store().settings.boolean("counters");
        let feats = move || {
            let row = |(&(feat, no_flags), holder): (&(RecordKind, bool), &Holder)| {
                row(&history::feat(feat, no_flags), &history::feat_value(feat, holder.0), holder)
            };
            best.iter().map(row).collect()
        };
        let feats = self.fold(0, is_keen, &gettext("Records"), feats);
        group.add(&feats);
        let times = move || {
            let row = |(bbbv, holder): (&usize, &Holder)| {
                row(&gettext_f("3BV {bbbv}", &[("bbbv", bbbv)]), &names::time(holder.0.ms), holder)
            };
            by_bbbv.iter().take(ROWS).map(row).collect()
        };
        let times = self.fold(1, false, &gettext("Best Time for Each 3BV"), times);
        if !is_keen {
            feats.bind_property("expanded", &times, "visible").sync_create().build();
        }
        group.add(&times);
        group
    }

    /// Its rows are made when it is first unfolded, and it stays so when the page is made again.
    fn fold(
        &self,
        place: usize,
        usual: bool,
        title: &str,
        rows: impl Fn() -> Vec<adw::ActionRow> + 'static,
    ) -> adw::ExpanderRow {
        let fold = adw::ExpanderRow::builder().title(markup_escape_text(title)).build();
        let rows = std::cell::Cell::new(Some(rows));
        fold.connect_expanded_notify(move |fold| {
            rows.take().into_iter().flat_map(|rows| rows()).for_each(|row| fold.add_row(&row))
        });
        fold.set_expanded(self.imp().unfolded[place].get().unwrap_or(usual));
        let keep = self
            .weakly_with(move |window, unfolded| window.imp().unfolded[place].set(Some(unfolded)));
        fold.connect_expanded_notify(move |fold| keep(fold.is_expanded()));
        fold
    }
}

fn row(title: &str, value: &str, holder: &Holder) -> adw::ActionRow {
    let (row, game) = (widgets::row(title, &history::held(holder)), holder.0.game);
    row.add_suffix(&label(value, &["numeric", "heading"]));
    row.set_tooltip_text(Some(&gettext("Watch Replay")));
    widgets::lead_on(&row, move || widgets::open_replay(game, None));
    row
}
