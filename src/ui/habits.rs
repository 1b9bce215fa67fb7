//! The preferences of speed players, on a page that nobody else has to see.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use adw::prelude::*;
use flagstone_engine::rules::Setup;
use gtk::{gio, glib};

use super::board::{MAX_CELL, MIN_CELL};
use super::shortcuts;
use super::widgets::{self, group, row, toggle_row};
use crate::present::{gettext, gettext_f, names};
use crate::store::keys::Binding;
use crate::store::settings;

/// The size that cells get when it is first fixed.
const USUAL_CELL: i32 = 24;

pub fn show(parent: &impl IsA<gtk::Window>, settings: &gio::Settings) {
    let (window, page) = widgets::sheet(parent, &gettext("Speed Play"));

    let view = group("", "");
    view.add(&switch_row(
        settings,
        "counters",
        &gettext("Counters"),
        &gettext("Figures beside the board, your pace in replays, and the fewest clicks"),
    ));
    view.add(&cell_size_row(settings));
    page.add(&view);

    let play = group("", "");
    play.add(&first_click_row(settings));
    play.add(&switch_row(
        settings,
        "no-flags",
        &gettext("No Flags"),
        &gettext("A slip of the hand cannot place one"),
    ));
    let restart = row(
        &gettext("Restart Key"),
        &gettext("One key for a new game, such as Q under the left hand"),
    );
    shortcuts::make_editable(&restart, settings, Binding::NewGame);
    play.add(&restart);
    play.add(&switch_row(
        settings,
        "small-beginner",
        &names::small_beginner(),
        &gettext("Among the levels, as in other programs"),
    ));
    page.add(&play);

    let practice = group("", "");
    practice.add(&bbbv_range_row(settings, settings::last_board(settings)));
    page.add(&practice);
    window.present();
}

fn switch_row(settings: &gio::Settings, key: &str, title: &str, subtitle: &str) -> adw::ActionRow {
    let switch = gtk::Switch::new();
    settings.bind(key, &switch, "active").build();
    toggle_row(title, subtitle, &switch)
}

fn first_click_row(settings: &gio::Settings) -> adw::ActionRow {
    let switch = gtk::Switch::new();
    settings
        .bind("first-click", &switch, "active")
        .mapping(|rule, _| {
            let is_classic = rule.str() == Some("classic");
            Some(is_classic.to_value())
        })
        .set_mapping(|active, _| {
            let is_classic: bool = active.get().ok()?;
            let rule = if is_classic { "classic" } else { "opening" };
            Some(rule.to_variant())
        })
        .build();
    toggle_row(
        &gettext("Classic First Click"),
        &gettext("Safe, but it may be a number. Its scores are marked"),
        &switch,
    )
}

fn cell_size_row(settings: &gio::Settings) -> adw::ExpanderRow {
    let size = settings.int("cell-size");
    let is_fixed = size > 0;
    let shown_size = if is_fixed { size } else { USUAL_CELL };
    let row = NumbersRow {
        title: gettext("Fixed Cell Size"),
        subtitle: gettext("Cells stay the same, whatever the window"),
        fields: [(gettext("Pixels"), shown_size as u32)],
        limits: MIN_CELL as u32..=MAX_CELL as u32,
        is_on: is_fixed,
    };
    let settings = settings.clone();
    row.build(move |values| {
        let size = values.map_or(0, |[size]| size as i32);
        settings::set(&settings, "cell-size", size);
    })
}

fn bbbv_range_row(settings: &gio::Settings, setup: Setup) -> adw::ExpanderRow {
    let range = settings::bbbv_range(settings, setup);
    let safe_cells = (setup.grid().cells() - setup.mines()) as u32;
    let (min, max) = range.unwrap_or((1, safe_cells));
    let category = names::category(setup);
    let row = NumbersRow {
        title: gettext("3BV Range"),
        subtitle: gettext_f("For {board}. Such games are practice", &[("board", &category)]),
        fields: [(gettext("At Least"), min), (gettext("At Most"), max)],
        limits: 1..=safe_cells,
        is_on: range.is_some(),
    };
    let settings = settings.clone();
    row.build(move |values| {
        let range = values.map(|[first, second]| (first.min(second), first.max(second)));
        settings::set_bbbv_range(&settings, setup, range);
    })
}

/// A row that is switched on to show some numbers.
struct NumbersRow<const N: usize> {
    title: String,
    subtitle: String,
    /// Each number's name and first value.
    fields: [(String, u32); N],
    limits: RangeInclusive<u32>,
    is_on: bool,
}

impl<const N: usize> NumbersRow<N> {
    /// `changed` gets the numbers at each change, or `None` once the row is switched off.
    fn build(self, changed: impl Fn(Option<[u32; N]>) + 'static) -> adw::ExpanderRow {
        let expander = adw::ExpanderRow::builder()
            .title(glib::markup_escape_text(&self.title))
            .subtitle(glib::markup_escape_text(&self.subtitle))
            .show_enable_switch(true)
            .enable_expansion(self.is_on)
            .expanded(self.is_on)
            .build();
        let values = Rc::new(RefCell::new([0; N]));
        let report = Rc::new(glib::clone!(
            #[weak]
            expander,
            #[strong]
            values,
            move || {
                let values = *values.borrow();
                changed(if expander.enables_expansion() { Some(values) } else { None });
            }
        ));

        let (min, max) = self.limits.into_inner();
        for (index, (name, value)) in self.fields.into_iter().enumerate() {
            let spin = gtk::SpinButton::with_range(min.into(), max.into(), 1.0);
            spin.set_value(value.into());
            expander.add_row(&toggle_row(&name, "", &spin));
            values.borrow_mut()[index] = spin.value() as u32;
            spin.connect_value_changed(glib::clone!(
                #[strong]
                values,
                #[strong]
                report,
                move |spin| {
                    values.borrow_mut()[index] = spin.value() as u32;
                    report();
                }
            ));
        }
        expander.connect_enable_expansion_notify(move |_| report());
        expander
    }
}
