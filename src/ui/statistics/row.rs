//! One game in the list. Rows are made once, and filled again as they scroll.

use gtk::{glib, pango, prelude::*};

use crate::present::{gettext_f, history, names, ngettext_f};
use crate::store::{Entry, Outcome};
use crate::ui::widgets::label;

/// The grid's column and row for the result, the speed, the circumstances and the other figures.
const LABELS: [(i32, i32); 4] = [(1, 0), (2, 0), (1, 1), (2, 1)];

pub fn factory() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| item.set_property("child", build()));
    factory.connect_bind(|_, item| {
        let entry: glib::BoxedAnyObject = item.property("item");
        let grid: gtk::Grid = item.property("child");
        let spoken = fill(&grid, &entry.borrow());
        // A screen reader speaks the list's own row. From GTK 4.12 that has no owner yet, and
        // would be freed by a look at it, but it can be named through the item.
        if item.has_property("accessible-label") {
            item.set_property("accessible-label", spoken);
        } else if let Some(row) = grid.parent() {
            row.update_property(&[gtk::accessible::Property::Label(&spoken)]);
        }
    });
    factory
}

fn build() -> gtk::Grid {
    let grid = gtk::Grid::builder()
        .column_spacing(12)
        .row_spacing(2)
        .margin_top(7)
        .margin_bottom(7)
        .build();
    grid.attach(
        &gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).build(),
        0,
        0,
        1,
        2,
    );
    for (column, row) in LABELS {
        let label =
            label("", if row == 0 { &["numeric"] } else { &["numeric", "caption", "dim-label"] });
        if column == 1 {
            label.set_ellipsize(pango::EllipsizeMode::End);
        }
        label.set_hexpand(column == 1);
        label.set_xalign(if column == 1 { 0.0 } else { 1.0 });
        grid.attach(&label, column, row, 1, 1);
    }
    grid
}

/// Returns all that the row shows, as one line.
fn fill(grid: &gtk::Grid, entry: &Entry) -> String {
    let (icon, class) = match entry.outcome {
        Outcome::Won => ("flagstone-flag-symbolic", "success"),
        Outcome::Lost => ("flagstone-mine-symbolic", "error"),
        Outcome::Abandoned => ("media-playback-stop-symbolic", "dim-label"),
    };
    let image: gtk::Image = grid.child_at(0, 0).and_downcast().expect("built above");
    image.set_icon_name(Some(icon));
    image.set_css_classes(&[class]);

    let figures = entry.figures;
    let result = [vec![history::result(entry)], history::remarks(entry)].concat().join(" · ");
    let efficiency = figures.efficiency().map_or(history::NONE.to_owned(), names::percent);
    let texts = [
        result,
        figures.bbbv_per_second().map(history::speed).unwrap_or_default(),
        format!("{} · {}", history::moment(entry.started), names::category(entry.setup)),
        gettext_f(
            "3BV {bbbv} · {efficiency}",
            &[("bbbv", &history::bbbv(figures)), ("efficiency", &efficiency)],
        ),
    ];
    for ((column, row), text) in LABELS.into_iter().zip(&texts) {
        grid.child_at(column, row)
            .and_downcast::<gtk::Label>()
            .expect("built above")
            .set_text(text);
    }

    let clicks = figures.clicks;
    let mut details = vec![
        texts[0].clone(),
        texts[2].clone(),
        gettext_f(
            "Needed clicks (3BV) made: {solved} of {bbbv}. Efficiency, those against all clicks: {efficiency}",
            &[
                ("solved", &figures.bbbv_solved),
                ("bbbv", &figures.bbbv),
                ("efficiency", &efficiency),
            ],
        ),
        gettext_f(
            "Clicks: {left} left, {right} right, {double} double",
            &[("left", &clicks.left), ("right", &clicks.right), ("double", &clicks.double)],
        ),
        ngettext_f("{n} opening", "{n} openings", figures.openings, &[]),
    ];
    if let Some(guesses) = entry.guesses {
        details.push(ngettext_f("{n} guess", "{n} guesses", guesses as usize, &[]));
    }
    grid.set_tooltip_text(Some(&details.join("\n")));
    texts.join(", ")
}
