//! Keeping a replay: in a file, or in the history.

use std::path::PathBuf;

use adw::subclass::prelude::*;
use flagstone_engine::replay::Content;
use gtk::gio;

use super::ReplayWindow;
use crate::files::write_game;
use crate::text::gettext;
use crate::ui::ask::{self, Files};

use crate::ui::weak::Weakly;

impl ReplayWindow {
    pub(super) fn save_as(&self) {
        self.set_playing(false);
        let title = gettext("Save as .flagstone, .evf, .rawvf, .mbf or .txt");
        let name = format!("{}.flagstone", self.record().setup);
        ask::files(self, &title, Files::New(&name), |window, mut paths| {
            window.save(paths.remove(0))
        });
    }

    fn save(&self, path: PathBuf) {
        let content = Content::Replay(self.record().clone());
        self.after(
            gio::spawn_blocking(move || crate::jobs::guarded(|| write_game(&path, &content))),
            |window, written| {
                if let Ok(Some(written)) = written {
                    window.tell(written.map(|()| gettext("Saved")));
                }
            },
        );
    }

    pub(super) fn import(&self) {
        let (store, record) = (self.store().clone(), self.record().clone());
        self.after(async move { store.transfer().import_replay(record).await }, |window, added| {
            window.tell(added.map(|new| match new {
                true => gettext("Added to the history"),
                false => gettext("It is in the history already"),
            }));
        });
    }

    fn tell(&self, outcome: anyhow::Result<String>) {
        self.imp().footer.tell(&outcome.unwrap_or_else(|error| format!("{error:#}")), None);
    }
}
