//! Keeping a replay: in a file, or in the history.

use std::path::Path;

use adw::{prelude::*, subclass::prelude::*};
use flagstone_engine::replay::Content;
use gtk::{gio, glib};

use super::ReplayWindow;
use crate::files::write_game;
use crate::text::gettext;
use crate::ui::toast;

impl ReplayWindow {
    pub(super) fn save_as(&self) {
        let chooser = gtk::FileChooserNative::builder()
            .title(gettext("Save as .flagstone, .evf, .rawvf, .mbf or .txt"));
        let chooser =
            chooser.action(gtk::FileChooserAction::Save).transient_for(self).modal(true).build();
        chooser.set_current_name(&format!("{}.flagstone", self.record().setup));
        chooser.connect_response(glib::clone!(
            #[weak(rename_to = window)]
            self,
            move |chooser, response| {
                let file = chooser.file().filter(|_| response == gtk::ResponseType::Accept);
                file.and_then(|file| file.path()).inspect(|path| window.save(path));
            }
        ));
        self.set_playing(false);
        chooser.show();
        self.imp().chooser.replace(Some(chooser));
    }

    fn save(&self, path: &Path) {
        let (path, content) = (path.to_owned(), Content::Replay(self.record().clone()));
        let (written, toasts) =
            (gio::spawn_blocking(move || write_game(&path, &content)), self.imp().toasts.get());
        glib::spawn_future_local(async move {
            if let Ok(written) = written.await {
                toast(
                    &toasts,
                    &written.map_or_else(|error| format!("{error:#}"), |()| gettext("Saved")),
                );
            }
        });
    }

    pub(super) fn import(&self) {
        let (new, toasts) =
            (self.library().import_replay(self.record().clone()), self.imp().toasts.get());
        glib::spawn_future_local(async move {
            let text = match new.await {
                Ok(Ok(true)) => gettext("Added to the history"),
                Ok(Ok(false)) => gettext("It is in the history already"),
                Ok(Err(error)) => format!("{error:#}"),
                Err(_) => return,
            };
            toast(&toasts, &text);
        });
    }
}
