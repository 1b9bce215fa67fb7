//! The preferences of speed players, on a page that nobody else has to see.

use adw::prelude::*;
use flagstone_engine::rules::Setup;
use gtk::gio;

use super::board::{MAX_CELL, MIN_CELL};
use super::widgets::{self, group, row, toggle_row};
use crate::present::{gettext, gettext_f, names};
use crate::store::keys::Binding;
use crate::store::settings;

/// The size that cells get when it is first fixed.
const USUAL_CELL: i32 = 24;

pub fn show(parent: &impl IsA<gtk::Window>, settings: &gio::Settings) {
    let (window, page) = widgets::sheet(parent, &gettext("Speed Play"));
    let switch = |key: &str, title: String, subtitle: String| {
        let switch = gtk::Switch::new();
        settings.bind(key, &switch, "active").build();
        toggle_row(&title, &subtitle, &switch)
    };
    let view = group("", "");
    view.add(&switch(
        "counters",
        gettext("Counters"),
        gettext("Figures beside the board, your pace in replays, and the fewest clicks"),
    ));
    view.add(&cell_size(settings));
    page.add(&view);

    let (play, restart) = (
        group("", ""),
        row(
            &gettext("Restart Key"),
            &gettext("One key for a new game, such as Q under the left hand"),
        ),
    );
    super::shortcuts::let_change(&restart, settings, Binding::NewGame);
    play.add(&first_click(settings));
    play.add(&switch(
        "no-flags",
        gettext("No Flags"),
        gettext("A slip of the hand cannot place one"),
    ));
    play.add(&restart);
    play.add(&switch(
        "small-beginner",
        names::small_beginner(),
        gettext("Among the levels, as in other programs"),
    ));
    page.add(&play);

    let practice = group("", "");
    practice.add(&bbbv_range(settings, settings::last_board(settings)));
    page.add(&practice);
    window.present();
}

fn first_click(settings: &gio::Settings) -> adw::ActionRow {
    let switch = gtk::Switch::new();
    settings
        .bind("first-click", &switch, "active")
        .mapping(|rule, _| Some((rule.str() == Some("classic")).to_value()))
        .set_mapping(|on, _| Some(if on.get().ok()? { "classic" } else { "opening" }.to_variant()))
        .build();
    toggle_row(
        &gettext("Classic First Click"),
        &gettext("Safe, but it may be a number. Its scores are marked"),
        &switch,
    )
}

/// A row that is switched on to show some numbers. `changed` gets them, or `None` once it is off.
fn numbers<const N: usize>(
    [title, subtitle]: [String; 2],
    fields: [(String, u32); N],
    (is_on, least, most): (bool, u32, u32),
    changed: impl Fn(Option<[u32; N]>) + 'static,
) -> adw::ExpanderRow {
    let [title, subtitle] = [title, subtitle].map(|text| gtk::glib::markup_escape_text(&text));
    let expander =
        adw::ExpanderRow::builder().title(title).subtitle(subtitle).show_enable_switch(true);
    let expander = expander.enable_expansion(is_on).expanded(is_on).build();
    let values = fields.map(|(name, value)| {
        let spin = gtk::SpinButton::with_range(least.into(), most.into(), 1.0);
        spin.set_value(value.into());
        expander.add_row(&toggle_row(&name, "", &spin));
        spin.adjustment()
    });
    let (weak, spins) = (expander.downgrade(), values.each_ref().map(ObjectExt::downgrade));
    let tell = std::rc::Rc::new(move || {
        let values =
            spins.each_ref().map(|spin| spin.upgrade().map_or(0, |spin| spin.value() as u32));
        weak.upgrade().inspect(|expander| changed(expander.enables_expansion().then_some(values)));
    });
    for value in values {
        let tell = tell.clone();
        value.connect_value_changed(move |_| tell());
    }
    expander.connect_enable_expansion_notify(move |_| tell());
    expander
}

fn cell_size(settings: &gio::Settings) -> adw::ExpanderRow {
    let (size, settings) = (settings.int("cell-size"), settings.clone());
    numbers(
        [gettext("Fixed Cell Size"), gettext("Cells stay the same, whatever the window")],
        [(gettext("Pixels"), if size > 0 { size } else { USUAL_CELL } as u32)],
        (size > 0, MIN_CELL as u32, MAX_CELL as u32),
        move |size| settings::set(&settings, "cell-size", size.map_or(0, |[size]| size as i32)),
    )
}

fn bbbv_range(settings: &gio::Settings, board: Setup) -> adw::ExpanderRow {
    let (range, settings) = (settings::bbbv_range(settings, board), settings.clone());
    let safe = (board.grid().cells() - board.mines()) as u32;
    let (least, most) = range.unwrap_or((1, safe));
    let subtitle =
        gettext_f("For {board}. Such games are practice", &[("board", &names::category(board))]);
    numbers(
        [gettext("3BV Range"), subtitle],
        [(gettext("At Least"), least), (gettext("At Most"), most)],
        (range.is_some(), 1, safe),
        move |range| {
            settings::set_bbbv_range(&settings, board, range.map(|[a, b]| (a.min(b), a.max(b))))
        },
    )
}
