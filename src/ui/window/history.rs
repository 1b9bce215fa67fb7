//! The way to the scores, and the offer to import other games' scores.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use adw::{prelude::*, subclass::prelude::*};
use gtk::glib;

use super::Window;
use crate::present::status::{Destination, Message, Offer};
use crate::present::{gettext, gettext_f, history};
use crate::store::{Program, settings};
use crate::ui::statistics::{Statistics, import_found};
use crate::ui::weak::Weakly;

/// Long enough for the first frames to be out of the way.
const AFTER_START: Duration = Duration::from_millis(700);

impl Window {
    /// Opens a page of the Scores window for this board.
    pub(super) fn show_scores(&self, page: &str) {
        let session = self.session();
        Statistics::open(
            self.store(),
            page,
            session.usual(),
            session.placing().map(|(game, _)| game),
        );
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
        self.imp().found_scores.replace(Some(question));
        self.update_text();
    }

    /// Beside a board that is not begun, the offer takes the place of any other suggestion, once.
    pub(super) fn with_import_offer(&self, message: Message) -> Message {
        let (found, session) = (&self.imp().found_scores, self.session());
        let is_idle =
            session.game().moves() == 0 && message.title.is_empty() && session.shelved().is_none();
        if !is_idle && found.borrow().is_some() && self.store().settings.boolean("import-offered") {
            found.take();
        }
        let Some(detail) = found.borrow().clone().filter(|_| is_idle) else { return message };
        settings::set(&self.store().settings, "import-offered", true);
        Message {
            detail,
            offers: vec![Offer::show(gettext("Import Them"), Destination::OtherScores)],
            ..message
        }
    }

    pub(super) fn import_others(&self) {
        let store = self.store().clone();
        self.after(async move { import_found(&store).await }, |window, report| {
            window.imp().found_scores.take();
            window.update_text();
            window
                .imp()
                .footer
                .tell(&report, Some(Offer::show(gettext("Scores"), Destination::Scores)));
        });
    }
}
