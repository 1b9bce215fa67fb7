//! Importing many files: the progress, what came of it, and which names are the player's.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use adw::prelude::*;
use flagstone_engine::formats::Format;
use flagstone_engine::rules::Setup;
use gtk::glib::{self, clone};

use super::navigation::{Navigator, Place};
use super::widgets::{self, group, row};
use crate::disk::PathError;
use crate::import::{ImportError, ImportReport, import_all};
use crate::present::{gettext, gettext_f, history, printable};
use crate::store::{Ownership, Signature, Store, categories, settings};

/// The most files of a list, and the most names, that get a row.
const MAX_ROWS: usize = 100;

/// Any file up to this size is imported in a moment.
const QUICK_BYTES: u64 = 16 << 20;

/// Whether an import may take long enough to need [`run`], which can be cancelled. A replay is
/// read in one step, whatever its size.
pub fn may_take_long(path: &Path) -> bool {
    let is_replay = Format::from_name(&path.to_string_lossy()).is_some_and(Format::is_replay);
    path.metadata().is_ok_and(|data| data.is_dir() || (data.len() > QUICK_BYTES && !is_replay))
}

/// Shows the player's games on a board, once they have said which names are theirs.
pub type ShowGames = fn(&Navigator, &Rc<Store>, Setup);

/// Imports files and folders on a page of its own. Leaving that page cancels the import.
pub fn run(
    parent: &impl IsA<gtk::Widget>,
    store: &Rc<Store>,
    paths: Vec<PathBuf>,
    show_games: ShowGames,
) {
    let Some(navigator) = Navigator::of(parent) else { return };
    let (place, page) = new_place(&gettext("Import"));
    let bar =
        gtk::ProgressBar::builder().show_text(true).text(gettext("Looking for files…")).build();
    let is_cancelled = Rc::new(Cell::new(false));
    let cancel = pill(&gettext("_Cancel"));
    cancel.connect_clicked(clone!(
        #[strong]
        is_cancelled,
        move |cancel| {
            is_cancelled.set(true);
            cancel.set_sensitive(false);
        }
    ));
    let progress = group(&gettext("Importing…"), "");
    progress.add(&bar);
    progress.add(&cancel);
    page.add(&progress);
    navigator.show(&place);

    let should_continue = clone!(
        #[weak]
        place,
        #[upgrade_or]
        false,
        move |report: &ImportReport| {
            show_progress(&bar, report);
            !is_cancelled.get() && Navigator::of(&place).is_some()
        }
    );
    // The import must not keep the page alive, so it is looked for again at the end.
    let place = place.downgrade();
    let store = store.clone();
    glib::spawn_future_local(async move {
        let report = import_all(&store, &paths, Ownership::ByName, should_continue).await;
        let names = store.signatures().await.unwrap_or_default();
        store.start_reviews();
        let Some(place) = place.upgrade() else { return };
        page.remove(&progress);
        page.add(&summary(&report));
        if report.added.games + report.added.known + report.added.claimed > 0 && !names.is_empty() {
            add_names(&place, &page, &store, names, show_games);
        }
    });
}

fn new_place(title: &str) -> (Place, adw::PreferencesPage) {
    let page = adw::PreferencesPage::new();
    (Place::new(title, &page), page)
}

fn show_progress(bar: &gtk::ProgressBar, report: &ImportReport) {
    if report.files <= 1 {
        bar.pulse();
    } else {
        bar.set_fraction(report.done as f64 / report.files as f64);
    }
    if report.files > 0 {
        let text =
            gettext_f("Files: {done} of {all}", &[("done", &report.done), ("all", &report.files)]);
        bar.set_text(Some(&text));
    }
}

/// Lets the player change which names are theirs.
pub fn choose_names(parent: &impl IsA<gtk::Widget>, store: &Rc<Store>, show_games: ShowGames) {
    let Some(navigator) = Navigator::of(parent) else { return };
    let (place, page) = new_place(&gettext("Your Names"));
    navigator.show(&place);
    let place = place.downgrade();
    let store = store.clone();
    glib::spawn_future_local(async move {
        let names = store.signatures().await.unwrap_or_default();
        let Some(place) = place.upgrade() else { return };
        if names.is_empty() {
            page.add(&group(&gettext("No replays have been imported"), ""));
        } else {
            add_names(&place, &page, &store, names, show_games);
        }
    });
}

fn pill(text: &str) -> gtk::Button {
    let button = gtk::Button::builder().label(text).use_underline(true).halign(gtk::Align::Center);
    button.margin_top(12).css_classes(["pill"]).build()
}

fn summary(report: &ImportReport) -> adw::PreferencesGroup {
    let mut lines = history::imported(report);
    let notes = report.added.notes.iter().take(MAX_ROWS);
    lines.extend(notes.map(|note| printable(&note.to_string())));
    let summary = group(&lines[0], &lines[1..].join("\n"));
    if !report.errors.is_empty() {
        summary.add(&error_list(&history::failed(report.errors.len()), &report.errors));
    }
    if !report.strays.is_empty() {
        summary.add(&error_list(&history::skipped(report.strays.len()), &report.strays));
    }
    summary
}

fn error_list(title: &str, errors: &[PathError<ImportError>]) -> adw::ExpanderRow {
    let list = adw::ExpanderRow::builder().title(glib::markup_escape_text(title)).build();
    for PathError { path, cause } in errors.iter().take(MAX_ROWS) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let row = row(&printable(&name), &printable(&cause.to_string()));
        row.set_tooltip_text(Some(&printable(&path.to_string_lossy())));
        list.add_row(&row);
    }
    if let more @ 1.. = errors.len().saturating_sub(MAX_ROWS) {
        list.add_row(&row(&gettext_f("{count} more", &[("count", &more)]), ""));
    }
    list
}

fn add_names(
    place: &Place,
    page: &adw::PreferencesPage,
    store: &Rc<Store>,
    mut names: Vec<Signature>,
    show_games: ShowGames,
) {
    let group = group(
        &gettext("Which Names Are Yours?"),
        &gettext("Games under them count in your plots, records and weaknesses."),
    );
    let own = settings::own_names(&store.settings);
    let is_own = |signature: &Signature| signature.own > 0 || own.contains(&signature.name);
    names.sort_by_key(|signature| !is_own(signature));
    let mut checks = Vec::new();
    for signature in names.iter().take(MAX_ROWS) {
        let name = signature.name.clone();
        let title = if name.is_empty() { gettext("No name") } else { printable(&name) };
        let check = super::check::button(is_own(signature));
        check.connect_toggled(clone!(
            #[strong]
            store,
            move |check| {
                glib::spawn_future_local(
                    store.set_own_names(vec![name.clone()], check.is_active()),
                );
            }
        ));
        group.add(&widgets::toggle_row(&title, &history::games(signature.games), &check));
        checks.push(check.downgrade());
    }
    let all = gtk::Button::builder()
        .label(gettext("Select _All"))
        .use_underline(true)
        .valign(gtk::Align::Center)
        .build();
    all.connect_clicked(move |_| {
        for check in checks.iter().filter_map(glib::WeakRef::upgrade) {
            check.set_active(true);
        }
    });
    group.set_header_suffix(Some(&all));

    let show = pill(&gettext("_Show My Games"));
    show.add_css_class("suggested-action");
    show.connect_clicked(clone!(
        #[weak]
        place,
        #[strong]
        store,
        move |_| {
            glib::spawn_future_local(leave(place.downgrade(), store.clone(), show_games));
        }
    ));
    // The button goes under the page, where a long list of names cannot hide it.
    show.set_margin_bottom(12);
    if let Some(column) = page.parent().and_downcast::<gtk::Box>() {
        column.append(&show);
    }
    page.add(&group);
}

/// Leaves the page, and shows the board of which the player has imported the most games.
async fn leave(place: glib::WeakRef<Place>, store: Rc<Store>, show_games: ShowGames) {
    let summaries = categories(&store.summaries().await.unwrap_or_default());
    let Some(place) = place.upgrade() else { return };
    if summaries.get(&Setup::small_beginner()).is_some_and(|summary| summary.archive > 0) {
        settings::set(&store.settings, "small-beginner", true);
    }
    let commonest =
        summaries.into_iter().max_by_key(|(_, summary)| (summary.archive, summary.imported));
    let Some(navigator) = Navigator::of(&place) else { return };
    show_games(&navigator, &store, commonest.map(|(setup, _)| setup).unwrap_or_default());
    navigator.remove(&place);
}
