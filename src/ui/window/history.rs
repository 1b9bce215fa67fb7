//! The way to the statistics, and the offer to import other games' scores.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use adw::prelude::*;
use gtk::glib;

use super::Window;
use crate::session::GameState;
use crate::store::{Program, settings};
use crate::text::{gettext, gettext_f, history};
use crate::ui::statistics::{Statistics, import_found};
use crate::ui::weak::Weakly;

/// Long enough for the first frames to be out of the way.
const AFTER_START: Duration = Duration::from_millis(700);

impl Window {
    pub(super) fn show_statistics(&self) {
        let open =
            gtk::Window::list_toplevels().into_iter().find_map(|window| window.downcast().ok());
        open.unwrap_or_else(|| Statistics::new(self.store(), self.session().usual())).present();
    }

    pub(super) fn offer_import_later(&self) {
        let store = self.store().clone();
        if !store.settings.boolean("import-offered") {
            let found = async move {
                glib::timeout_future(AFTER_START).await;
                store.transfer().find_other_scores().await
            };
            self.after(found, Self::offer_import);
        }
    }

    fn offer_import(&self, files: Vec<(Program, PathBuf)>) {
        let programs: BTreeSet<_> = files.iter().map(|file| history::program(file.0)).collect();
        let question = match Vec::from_iter(programs)[..] {
            [] => return,
            [program] => gettext_f("Scores from {program} were found", &[("program", &program)]),
            _ => gettext("Scores from GNOME Mines and KMines were found"),
        };
        // A toast covers cells, so it waits for a moment between games.
        if self.session().game().state() == GameState::Playing && !self.session().game().paused() {
            let again = self.weakly_with(Self::offer_import);
            glib::timeout_add_seconds_local_once(1, move || again(files));
            return;
        }
        settings::set(&self.store().settings, "import-offered", true);
        let toast = self.toast(&question);
        toast.set_button_label(Some(&gettext("_Import")));
        toast.set_action_name(Some("win.import-others"));
    }

    pub(super) fn import_others(&self) {
        let store = self.store().clone();
        self.after(async move { import_found(&store).await }, |window, report| {
            let toast = window.toast(&report);
            toast.set_button_label(Some(&gettext("Scores")));
            toast.set_action_name(Some("win.scores"));
        });
    }
}
