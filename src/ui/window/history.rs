//! The way to the statistics, and the offer to import other games' scores.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use adw::prelude::*;
use gtk::glib;

use super::Window;
use crate::live::game::GameState;
use crate::store::{Program, settings};
use crate::text::{gettext, gettext_f, history, printable};
use crate::ui::statistics::{Statistics, import_found};
use crate::ui::weak::Weakly;

/// Long enough for the first frames to be out of the way.
const AFTER_START: Duration = Duration::from_millis(700);

impl Window {
    pub(super) fn set_up_history(&self) {
        self.command("statistics", |window| {
            let new = || Statistics::new(window.library(), window.game().setup());
            statistics().unwrap_or_else(new).present();
        });
        self.command("import-others", Self::import_others);
        if !self.library().settings.boolean("import-offered") {
            glib::timeout_add_local_once(AFTER_START, self.weakly(Self::look_for_others));
        }
    }

    /// Imports a backup or another game's score file, and says what came of it. For any other
    /// file it does nothing, and answers false.
    pub async fn import_history_file(&self, path: &Path) -> bool {
        let message = match self.library().import_file(path).await {
            Ok(None) => return false,
            Ok(Some(added)) => [history::added(&added)]
                .into_iter()
                .chain(added.notes.iter().map(|it| printable(it)))
                .collect::<Vec<_>>()
                .join("\n"),
            Err(error) => printable(&format!("{error:#}")),
        };
        self.toast(&message);
        true
    }

    fn look_for_others(&self) {
        let library = self.library().clone();
        self.after(async move { library.find_other_scores().await }, Self::offer_import);
    }

    fn offer_import(&self, files: Vec<(Program, PathBuf)>) {
        let programs: BTreeSet<_> = files.iter().map(|file| history::program(file.0)).collect();
        let question = match Vec::from_iter(programs)[..] {
            [] => return,
            [program] => gettext_f("Scores from {program} were found", &[("program", &program)]),
            _ => gettext("Scores from GNOME Mines and KMines were found"),
        };
        // A toast covers cells, so it waits for a moment between games.
        if self.game().state() == GameState::Playing && !self.game().paused() {
            let again = self.weakly_with(Self::offer_import);
            glib::timeout_add_seconds_local_once(1, move || again(files));
            return;
        }
        settings::set(&self.library().settings, "import-offered", true);
        let toast = self.toast(&question);
        toast.set_button_label(Some(&gettext("_Import")));
        toast.set_action_name(Some("win.import-others"));
    }

    fn import_others(&self) {
        let library = self.library().clone();
        self.after(async move { import_found(&library).await }, |window, report| {
            let toast = window.toast(&report);
            toast.set_button_label(Some(&gettext("Scores")));
            toast.set_action_name(Some("win.scores"));
        });
    }
}

/// The statistics window, if it is open.
fn statistics() -> Option<Statistics> {
    gtk::Window::list_toplevels().into_iter().find_map(|window| window.downcast().ok())
}
