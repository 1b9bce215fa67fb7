//! Importing many files: the progress, what came of it, and which names are the player's.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use adw::prelude::*;
use flagstone_engine::formats::Format;
use flagstone_engine::rules::Setup;
use gtk::glib;

use super::statistics::Statistics;
use super::weak::Weakly;
use super::widgets::{self, group, row};
use crate::import::{ImportReport, import_all};
use crate::present::{gettext, gettext_f, history, printable};
use crate::store::{Ownership, Signature, Store, categories, settings};

/// The most files of a list, and the most names, that get a row.
const ROWS: usize = 100;

/// Any file up to this size is imported in a moment.
const QUICK_BYTES: u64 = 16 << 20;

/// Whether an import may take long enough to need [`run`], which can be cancelled. A replay is
/// read in one step, whatever its size.
pub fn may_take_long(path: &Path) -> bool {
    let is_replay = Format::from_name(&path.to_string_lossy()).is_some_and(Format::is_replay);
    path.metadata().is_ok_and(|data| data.is_dir() || (data.len() > QUICK_BYTES && !is_replay))
}

/// To close the window is to cancel.
pub fn run(parent: &impl IsA<gtk::Window>, store: &Rc<Store>, paths: Vec<PathBuf>) {
    let (window, page) = widgets::sheet(parent, &gettext("Import"));
    let bar =
        gtk::ProgressBar::builder().show_text(true).text(gettext("Looking for files…")).build();
    let (cancel, progress) = (pill(&gettext("_Cancel")), group(&gettext("Importing…"), ""));
    let is_cancelled = Rc::new(Cell::new(false));
    let stop = is_cancelled.clone();
    cancel.connect_clicked(move |cancel| {
        stop.set(true);
        cancel.set_sensitive(false);
    });
    progress.add(&bar);
    progress.add(&cancel);
    page.add(&progress);
    window.present();

    let (store, weak) = (store.clone(), window.downgrade());
    let go_on = move |report: &ImportReport| {
        if report.files <= 1 {
            bar.pulse();
        } else {
            bar.set_fraction(report.done as f64 / report.files as f64);
        }
        if report.files > 0 {
            bar.set_text(Some(&gettext_f(
                "Files: {done} of {all}",
                &[("done", &report.done), ("all", &report.files)],
            )));
        }
        !is_cancelled.get() && weak.upgrade().is_some_and(|window| window.is_visible())
    };
    let import = async move {
        let report = import_all(&store, &paths, Ownership::ByName, go_on).await;
        let names = store.signatures().await.unwrap_or_default();
        store.start_reviews();
        (store, report, names)
    };
    window.after(import, move |window, (store, report, names)| {
        page.remove(&progress);
        page.add(&summary(&report));
        if report.added.games + report.added.known + report.added.claimed > 0 && !names.is_empty() {
            add_names(window, &page, &store, names);
        }
    });
}

/// Lets the player change which names are theirs.
pub fn choose_names(parent: &impl IsA<gtk::Window>, store: &Rc<Store>) {
    let ((window, page), store) = (widgets::sheet(parent, &gettext("Your Names")), store.clone());
    window.present();
    window.after(store.signatures(), move |window, names| match names.unwrap_or_default() {
        names if names.is_empty() => {
            page.add(&group(&gettext("No replays have been imported"), ""))
        }
        names => add_names(window, &page, &store, names),
    });
}

fn pill(text: &str) -> gtk::Button {
    let button = gtk::Button::builder().label(text).use_underline(true).halign(gtk::Align::Center);
    button.margin_top(12).css_classes(["pill"]).build()
}

fn summary(report: &ImportReport) -> adw::PreferencesGroup {
    let lists = [
        (history::failed(report.errors.len()), &report.errors),
        (history::skipped(report.strays.len()), &report.strays),
    ];
    let mut lines = history::imported(report);
    lines.retain(|line| lists.iter().all(|list| list.0 != *line));
    lines.extend(report.added.notes.iter().take(ROWS).map(|note| printable(note)));
    let summary = group(&lines[0], &lines[1..].join("\n"));
    for (title, errors) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        let list = adw::ExpanderRow::builder().title(glib::markup_escape_text(&title)).build();
        for error in errors.iter().take(ROWS) {
            // An error begins with its file's path.
            let (path, cause) =
                (error.to_string(), Vec::from_iter(error.chain().skip(1).map(ToString::to_string)));
            let row = row(
                &printable(path.rsplit('/').next().unwrap_or_default()),
                &printable(&cause.join(": ")),
            );
            row.set_tooltip_text(Some(&printable(&path)));
            list.add_row(&row);
        }
        if let more @ 1.. = errors.len().saturating_sub(ROWS) {
            list.add_row(&row(&gettext_f("{count} more", &[("count", &more)]), ""));
        }
        summary.add(&list);
    }
    summary
}

fn add_names(
    window: &adw::Window,
    page: &adw::PreferencesPage,
    store: &Rc<Store>,
    mut names: Vec<Signature>,
) {
    let group = group(
        &gettext("Which Names Are Yours?"),
        &gettext("Games under them count in your plots, records and weaknesses."),
    );
    let own = settings::own_names(&store.settings);
    let is_own = |signature: &Signature| signature.own > 0 || own.contains(&signature.name);
    names.sort_by_key(|signature| !is_own(signature));
    let checks = names.iter().take(ROWS).map(|signature| {
        let check = super::check::button(is_own(signature));
        let (store, name) = (store.clone(), signature.name.clone());
        let title = if name.is_empty() { gettext("No name") } else { printable(&name) };
        check
            .connect_toggled(move |check| drop(store.claim(vec![name.clone()], check.is_active())));
        group.add(&widgets::toggle_row(&title, &history::games(signature.games), &check));
        check.downgrade()
    });
    let checks = Vec::from_iter(checks);
    let all = gtk::Button::builder()
        .label(gettext("_All Mine"))
        .use_underline(true)
        .valign(gtk::Align::Center)
        .build();
    all.connect_clicked(move |_| {
        checks.iter().filter_map(glib::WeakRef::upgrade).for_each(|it| it.set_active(true))
    });
    group.set_header_suffix(Some(&all));

    let (show, store) = (pill(&gettext("_Show My Games")), store.clone());
    show.add_css_class("suggested-action");
    let show_games = window.weakly(move |window| show_games(window, store.clone()));
    show.connect_clicked(move |_| show_games());
    // Under the page, where a long list of names cannot hide it.
    show.set_margin_bottom(12);
    page.parent().and_downcast::<gtk::Box>().inspect(|column| column.append(&show));
    page.add(&group);
}

/// On the board of which the player has imported most.
fn show_games(window: &adw::Window, store: Rc<Store>) {
    window.after(store.summaries(), move |window, games| {
        let boards = categories(&games.unwrap_or_default());
        if boards.get(&Setup::small_beginner()).is_some_and(|summary| summary.archive > 0) {
            settings::set(&store.settings, "small-beginner", true);
        }
        let most =
            boards.into_iter().max_by_key(|(_, summary)| (summary.archive, summary.imported));
        window.close();
        Statistics::open(
            &store,
            "overview",
            most.map(|(board, _)| board).unwrap_or_default(),
            None,
        );
    });
}
