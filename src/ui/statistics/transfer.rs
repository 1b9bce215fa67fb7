//! Importing, exporting and backing up from the statistics window.

use std::path::{Path, PathBuf};

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::formats::Format;

use super::Statistics;
use crate::files::{OutputFile, export_game, replay_name};
use crate::import::import_all;
use crate::present::{gettext, gettext_f, history, ngettext_f, printable};
use crate::store::{Entry, OnDataLoss, Ownership, Store, WouldLose};
use crate::ui::announce::{Urgency, announce};
use crate::ui::ask::{self, Files};
use crate::ui::paste::{self, Offered};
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
    let report = import_all(store, files, Ownership::ByName, |_| true).await;
    let done = report.has_result().then(|| history::added(&report.added));
    outcome(done.into_iter().chain(report.added.notes.into_iter().take(1)), &report.errors)
}

/// What went well, and then the first failure and how many more there were.
fn outcome(done: impl IntoIterator<Item = String>, errors: &[anyhow::Error]) -> String {
    let mut lines =
        Vec::from_iter(done.into_iter().chain(errors.first().map(|error| format!("{error:#}"))));
    if let n @ 2.. = errors.len() {
        lines.push(ngettext_f("{n} other file failed", "{n} other files failed", n - 1, &[]));
    }
    Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
}

impl Statistics {
    pub(super) fn set_up_transfer(&self) {
        self.command("import", |window| {
            let title = gettext("Import Replays, Backups or Scores");
            ask::files(window, &title, Files::Several, Self::import);
        });
        self.command("import-folder", |window| {
            ask::files(window, &gettext("Import a Folder"), Files::Folder, Self::import)
        });
        self.command("names", |window| crate::ui::import::choose_names(window, window.store()));
        self.add_controller(paste::drop_target(self.weakly_with(|window, offered| {
            if let Offered::Files(paths) = offered {
                window.import(paths);
            }
        })));
        self.command("import-others", |window| {
            let store = window.store().clone();
            window.run(async move { Some(import_found(&store).await) });
        });
        self.command("export", |window| {
            window.choose_target(&gettext("Export as CSV"), "csv", Self::export_csv);
        });
        self.command("back-up", |window| {
            window.choose_target(&gettext("Back Up"), "sqlite", |window, path| {
                window.back_up(path, OnDataLoss::Keep);
            });
        });
    }

    /// One small file needs no way to cancel, and its report fits the bar.
    fn import(&self, paths: Vec<PathBuf>) {
        let store = self.store().clone();
        match &paths[..] {
            [file] if !crate::ui::import::may_take_long(file) => {
                self.run(async move { Some(import_report(&store, &paths).await) })
            }
            _ => crate::ui::import::run(self, &store, paths),
        }
    }

    pub(super) fn export_games(&self, games: Vec<Entry>, format: Format) {
        let name = if let [game] = &games[..] { Some(replay_name(game, format)) } else { None };
        let is_one = name.is_some();
        let title = if is_one { crate::ui::save::title() } else { gettext("Export to a Folder") };
        ask::files(
            self,
            &title,
            name.as_deref().map_or(Files::Folder, Files::New),
            move |window, mut paths| {
                let (store, games, path) = (window.store().clone(), games.clone(), paths.remove(0));
                let target =
                    if is_one { OutputFile::File(path) } else { OutputFile::Folder(path, format) };
                window.run(async move {
                    let (all, mut errors) = (games.len(), Vec::new());
                    for game in games {
                        errors.extend(export_game(&store, game, target.clone()).await.err());
                    }
                    let n = all - errors.len();
                    Some(outcome(
                        (n > 0)
                            .then(|| ngettext_f("Exported {n} game", "Exported {n} games", n, &[])),
                        &errors,
                    ))
                });
            },
        );
    }

    /// Runs a change to the history or a long job, and shows whatever it has to say.
    pub(super) fn run(&self, job: impl Future<Output = Option<String>> + 'static) {
        self.imp().spinner.start();
        self.after(job, |window, message| {
            let imp = window.imp();
            imp.spinner.stop();
            imp.report.set_revealed(message.is_some());
            if let Some(message) = message {
                imp.report_text.set_text(&message);
                announce(window, &message, Urgency::Queue);
            }
            window.reload();
            window.read_scores();
            window.store().start_reviews();
        });
    }

    fn choose_target(&self, title: &str, extension: &str, write: fn(&Self, PathBuf)) {
        let name = format!("flagstone-{}.{extension}", jiff::Zoned::now().date());
        ask::files(self, title, Files::New(&name), move |window, mut paths| {
            write(window, paths.remove(0));
        });
    }

    fn export_csv(&self, path: PathBuf) {
        let store = self.store().clone();
        self.run(async move { Some(saved(&path, store.transfer().export_csv(&path).await)) });
    }

    /// The file chooser has asked about replacing a file, but could not know what that would lose.
    fn back_up(&self, path: PathBuf, fuller: OnDataLoss) {
        let (store, window) = (self.store().clone(), self.downgrade());
        self.run(async move {
            let result = store.transfer().back_up(&path, fuller).await;
            match result.as_ref().err().and_then(|error| error.downcast_ref()) {
                Some(&loss) => {
                    window.upgrade()?.ask_to_replace(path, loss);
                    None
                }
                None => Some(saved(&path, result)),
            }
        });
    }

    fn ask_to_replace(&self, path: PathBuf, loss: WouldLose) {
        let heading = gettext_f("Replace “{file}”?", &[("file", &file_name(&path))]);
        let dialog = ask::confirm(self, &heading, &gettext("_Replace"), move |window| {
            window.back_up(path.clone(), OnDataLoss::Replace);
        });
        dialog.set_body(&match loss {
            WouldLose::More => gettext(
                "It holds games, replays, names, scores or drills that your history does not. Import it first to keep them.",
            ),
            WouldLose::Damaged => gettext(
                "This old backup is damaged, and may hold games that your history does not.",
            ),
            WouldLose::Unknown => {
                gettext("It is not a backup that this release of Flagstone can read.")
            }
        });
        dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
        dialog.set_default_response(Some("cancel"));
        dialog.present();
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn saved(path: &Path, result: anyhow::Result<()>) -> String {
    match result {
        Ok(()) => gettext_f("Saved as {file}", &[("file", &file_name(path))]),
        Err(error) => printable(&format!("{error:#}")),
    }
}
