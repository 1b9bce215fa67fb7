//! Keeping a replay: in a file, or in the history.

use adw::subclass::prelude::*;

use super::ReplayWindow;
use crate::present::gettext;
use crate::store::{IncomingReplay, Ownership};
use crate::ui::weak::Weakly;

impl ReplayWindow {
    pub(super) fn save_as(&self) {
        self.set_playing(false);
        crate::ui::save::replay(self, &self.store().settings, self.record().clone(), Self::tell);
    }

    pub(super) fn import(&self) {
        let (store, record) = (self.store().clone(), self.record().clone());
        let import = async move {
            let replay = IncomingReplay { record, file_modified: None };
            store.transfer().import_replays(Ownership::ByName, || vec![replay]).await
        };
        self.after(import, |window, added| {
            window.tell(&match added {
                Ok(added) if added.games > 0 => gettext("Added to the history"),
                Ok(_) => gettext("It is in the history already"),
                Err(error) => format!("{error:#}"),
            });
        });
    }

    pub(super) fn tell(&self, text: &str) {
        self.imp().footer.tell(text, None);
    }
}
