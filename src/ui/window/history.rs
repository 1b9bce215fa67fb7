//! The way to the scores, and the offer to import other games' scores.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::Window;
use crate::present::message::{Destination, Message, Offer};
use crate::present::{gettext, gettext_f, history};
use crate::store::{Program, settings};
use crate::ui::statistics::{Statistics, import_found};

/// The search for other games' scores waits until the first frames are out of the way.
const SEARCH_DELAY: Duration = Duration::from_millis(700);

impl Window {
    /// Shows a part of the Scores page for this board or, if that page is on top, for the one it shows.
    pub(super) fn show_scores(&self, page: &str) {
        if let Some(open) = self.navigator().current().and_downcast::<Statistics>() {
            open.turn_to_tab(page);
            return;
        }
        let session = self.session();
        let latest_win = session.table().latest_placing().map(|(id, _)| id);
        Statistics::open(self.navigator(), self.store(), page, session.usual(), latest_win);
    }

    pub(super) fn offer_import_later(&self) {
        if self.settings().boolean("import-offered") {
            return;
        }
        let store = self.store().clone();
        let window = self.downgrade();
        glib::spawn_future_local(async move {
            glib::timeout_future(SEARCH_DELAY).await;
            let files = store.transfer().find_other_scores().await;
            if let Some(window) = window.upgrade() {
                window.offer_import(&files);
            }
        });
    }

    fn offer_import(&self, files: &[(Program, PathBuf)]) {
        let programs: BTreeSet<_> =
            files.iter().map(|&(program, _)| history::program(program)).collect();
        let Some(program) = programs.first() else { return };
        let text = if programs.len() == 1 {
            gettext_f("Scores from {program} were found", &[("program", program)])
        } else {
            gettext("Scores from GNOME Mines and KMines were found")
        };
        self.imp().found_scores.replace(Some(text));
        self.update_text();
    }

    /// Beside a board that is not begun, the offer takes the place of any other suggestion, once.
    pub(super) fn with_import_offer(&self, message: Message) -> Message {
        let found_scores = &self.imp().found_scores;
        let Some(detail) = found_scores.borrow().clone() else { return message };
        let session = self.session();
        let is_idle = session.game().moves() == 0
            && message.title.is_empty()
            && session.shelved_cost().is_none();
        if !is_idle {
            if self.settings().boolean("import-offered") {
                found_scores.take();
            }
            return message;
        }
        settings::set(self.settings(), "import-offered", true);
        let offers = vec![Offer::show(gettext("Import Them"), Destination::OtherScores)];
        Message { detail, offers, ..message }
    }

    pub(super) fn import_others(&self) {
        let store = self.store().clone();
        let window = self.downgrade();
        glib::spawn_future_local(async move {
            let report = import_found(&store).await;
            let Some(window) = window.upgrade() else { return };
            window.imp().found_scores.take();
            window.update_text();
            let scores = Offer::show(gettext("Scores"), Destination::Scores);
            window.imp().footer.show_in_passing(&report, Some(scores));
        });
    }
}
