//! The preferences of speed players, on a page of their own.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;

use adw::prelude::*;
use flagstone_engine::counters::Counter;
use flagstone_engine::rules::Setup;
use gtk::{gio, glib};
use strum::VariantArray;

use crate::present::names::Definition;
use crate::present::{counters, gettext, gettext_f, names};
use crate::store::keys::Binding;
use crate::store::settings;
use crate::ui::board::{MAX_CELL, MIN_CELL};
use crate::ui::widgets::{group, row, toggle_row};
use crate::ui::{check, shortcuts};

/// The size that cells get when it is first fixed.
const USUAL_CELL: i32 = 24;

/// Adds the rows that follow the Speed Play switch, and returns the one that lists the counters.
pub fn fill(page: &adw::PreferencesPage, settings: &gio::Settings) -> adw::ExpanderRow {
    let view = group("", "");
    view.add(&switch_row(
        settings,
        "counters",
        &gettext("Counters"),
        &gettext("Figures beside the board"),
    ));
    let picker = counter_picker(settings);
    view.add(&picker);
    view.add(&cell_size_row(settings));
    page.add(&view);

    let play = group("", "");
    play.add(&first_click_row(settings));
    play.add(&switch_row(settings, "no-flags", &gettext("No Flags"), ""));
    let restart = row(&gettext("Restart Key"), "");
    shortcuts::make_editable(&restart, settings, Binding::NewGame);
    play.add(&restart);
    play.add(&switch_row(
        settings,
        "small-beginner",
        &names::small_beginner(),
        &gettext("List it among the levels"),
    ));
    play.add(&bbbv_range_row(settings, settings::last_board(settings)));
    page.add(&play);
    picker
}

/// A row that unfolds into every counter. They are many, so it is filled only then.
fn counter_picker(settings: &gio::Settings) -> adw::ExpanderRow {
    let picker = adw::ExpanderRow::builder().title(gettext("Choose Counters")).build();
    let is_filled = Cell::new(false);
    let settings = settings.clone();
    picker.connect_expanded_notify(move |picker| {
        if !is_filled.replace(true) {
            let (secret, open): (Vec<Counter>, Vec<Counter>) =
                Counter::VARIANTS.iter().partition(|counter| counter.leaks());
            for counter in open {
                picker.add_row(&counter_row(&settings, counter));
            }
            let note = row("", &gettext("In a game that counts, the rest wait for the end."));
            note.set_focusable(false);
            picker.add_row(&note);
            for counter in secret {
                picker.add_row(&counter_row(&settings, counter));
            }
        }
    });
    picker
}

fn counter_row(settings: &gio::Settings, counter: Counter) -> adw::ActionRow {
    let button = check::button(settings::counters(settings).contains(&counter));
    let settings = settings.clone();
    button.connect_toggled(move |button| {
        settings::pick_counter(&settings, counter, button.is_active());
    });
    let Definition { name, meaning } = counters::name(counter);
    toggle_row(&name, &meaning, &button)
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
        subtitle: String::new(),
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
            .enable_expansion(self.is_on)
            .expanded(self.is_on)
            .build();
        // The row's own switch would have no name for a screen reader.
        let switch = gtk::Switch::builder().valign(gtk::Align::Center).active(self.is_on).build();
        switch.update_property(&[gtk::accessible::Property::Label(&self.title)]);
        switch.bind_property("active", &expander, "enable-expansion").build();
        expander.add_action(&switch);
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
