//! Importing, exporting and backing up from the statistics window.

use std::path::PathBuf;

use adw::subclass::prelude::*;

use super::Statistics;
use crate::files::import_all;
use crate::store::Store;
use crate::text::{gettext, gettext_f, history, ngettext_f, printable};
use crate::ui::ask::{self, Files};
use crate::ui::weak::Weakly;

/// Imports this account's scores from other games, and says what came of it.
pub async fn import_found(store: &Store) -> String {
    let files: Vec<_> =
        store.transfer().find_other_scores().await.into_iter().map(|file| file.1).collect();
    match files.is_empty() {
        true => gettext("No scores from GNOME Mines or KMines were found"),
        false => import_report(store, &files).await,
    }
}

async fn import_report(store: &Store, files: &[PathBuf]) -> String {
    let (added, errors) = import_all(store, files).await;
    let mut lines = Vec::from_iter((errors.len() < files.len()).then(|| history::added(&added)));
    lines.extend(added.notes.first().map(|note| printable(note)));
    lines.extend(errors.first().map(|error| printable(&format!("{error:#}"))));
    if let n @ 2.. = errors.len() {
        lines.push(ngettext_f("{n} other file failed", "{n} other files failed", n - 1, &[]));
    }
    lines.join("\n")
}

impl Statistics {
    pub(super) fn set_up_transfer(&self) {
        self.command("import", |window| {
            let title = gettext("Import Replays, Backups or Scores");
            ask::files(window, &title, Files::Several, |window, files| {
                let store = window.store().clone();
                window.run(async move { Some(import_report(&store, &files).await) });
            });
        });
        self.command("import-others", |window| {
            let store = window.store().clone();
            window.run(async move { Some(import_found(&store).await) });
        });
        self.command("export", |window| {
            window.save(&gettext("Export as CSV"), "csv", async |store, path| {
                store.transfer().export_csv(path).await
            });
        });
        self.command("back-up", |window| {
            window.save(&gettext("Back Up"), "sqlite", async |store, path| {
                // The file dialog has asked.
                store.transfer().back_up(path, crate::store::Fuller::Replace).await
            });
        });
    }

    /// Runs a change to the history or a long job, and shows whatever it has to say.
    pub(super) fn run(&self, job: impl Future<Output = Option<String>> + 'static) {
        self.imp().spinner.start();
        self.after(job, |window, message| {
            let imp = window.imp();
            imp.spinner.stop();
            if let Some(message) = message {
                crate::ui::toast(&imp.toasts, &message);
            }
            window.reload();
            window.read_scores();
            window.store().start_reviews();
        });
    }

    fn save(
        &self,
        title: &str,
        extension: &str,
        write: impl AsyncFn(&Store, &PathBuf) -> anyhow::Result<()> + Copy + 'static,
    ) {
        let name = format!("flagstone-{}.{extension}", jiff::Zoned::now().date());
        ask::files(self, title, Files::New(&name), move |window, mut files| {
            let (store, path) = (window.store().clone(), files.remove(0));
            window.run(async move {
                let file = path.file_name().unwrap_or_default().display();
                Some(match write(&store, &path).await {
                    Ok(()) => gettext_f("Saved as {file}", &[("file", &file)]),
                    Err(error) => format!("{error:#}"),
                })
            });
        });
    }
}
