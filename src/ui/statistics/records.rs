//! The overview's records, folded away for a player who has shown no interest in speed.

use std::cell::Cell;
use std::rc::Rc;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib::markup_escape_text;

use super::Statistics;
use crate::present::{gettext, gettext_f, history, names};
use crate::store::{Holder, RecordClass, Records};
use crate::ui::widgets::{self, label};

/// The most 3BVs that get a row. Expert's run to about 150.
const MAX_ROWS: usize = 400;

impl Statistics {
    pub(super) fn records(&self, records: Records, has_archive: bool) -> adw::PreferencesGroup {
        let imp = self.imp();
        let Records { best, by_bbbv } = records;
        let is_keen = has_archive || self.store().settings.boolean("counters");
        let best = expander(&gettext("Records"), &imp.records_unfolded, is_keen, move || {
            best.iter().map(|(&class, holder)| record_row(class, holder)).collect()
        });
        let title = gettext("Best Time for Each 3BV");
        let times = expander(&title, &imp.times_unfolded, false, move || {
            by_bbbv.values().take(MAX_ROWS).map(time_row).collect()
        });
        if !is_keen {
            best.bind_property("expanded", &times, "visible").sync_create().build();
        }
        let group = widgets::group("", "");
        group.add(&best);
        group.add(&times);
        group
    }
}

/// A row whose own rows are made when it is first unfolded. Whether the player has unfolded it is
/// kept in `choice`, so that it stays so when the page is made again.
fn expander(
    title: &str,
    choice: &Rc<Cell<Option<bool>>>,
    starts_unfolded: bool,
    make_rows: impl FnOnce() -> Vec<adw::ActionRow> + 'static,
) -> adw::ExpanderRow {
    let expander = adw::ExpanderRow::builder().title(markup_escape_text(title)).build();
    let make_rows = Cell::new(Some(make_rows));
    expander.connect_expanded_notify(move |expander| {
        if let Some(make_rows) = make_rows.take() {
            for row in make_rows() {
                expander.add_row(&row);
            }
        }
    });
    expander.set_expanded(choice.get().unwrap_or(starts_unfolded));
    let choice = choice.clone();
    expander.connect_expanded_notify(move |expander| choice.set(Some(expander.is_expanded())));
    expander
}

fn record_row(class: RecordClass, holder: &Holder) -> adw::ActionRow {
    row(&history::record_title(class), &history::record_value(class.kind, holder.win), holder)
}

fn time_row(holder: &Holder) -> adw::ActionRow {
    let title = gettext_f("3BV {bbbv}", &[("bbbv", &holder.win.bbbv)]);
    row(&title, &names::time(holder.win.ms), holder)
}

fn row(title: &str, value: &str, holder: &Holder) -> adw::ActionRow {
    let row = widgets::row(title, &history::record_details(holder));
    let game = holder.win.game;
    row.add_suffix(&label(value, &["numeric", "heading"]));
    row.set_tooltip_text(Some(&gettext("Watch Replay")));
    widgets::make_link(&row, move || widgets::open_replay(game, None));
    row
}
