//! Saving the games that are selected in the list as replays.

use std::path::PathBuf;

use adw::prelude::*;
use flagstone_engine::formats::Format;
use gtk::{gio, glib};

use super::Statistics;
use super::transfer::outcome;
use crate::files::{OutputFile, export_game, replay_name, signed};
use crate::present::{files, gettext, ngettext_f};
use crate::store::{Entry, Store, settings};
use crate::ui::ask::{self, Files};
use crate::ui::save;

impl Statistics {
    /// Asks for a file for one game, or for a folder for several, and writes their replays.
    pub(super) fn save_games(&self, games: Vec<Entry>) {
        match <[Entry; 1]>::try_from(games) {
            Ok([game]) => self.save_game(game),
            Err(games) => self.save_in_folder(games),
        }
    }

    fn save_game(&self, game: Entry) {
        let record = self.store().record(game.id);
        let place = self.downgrade();
        glib::spawn_future_local(async move {
            let record = record.await;
            let Some(place) = place.upgrade() else { return };
            let Some(mut record) = record else {
                place.report(&gettext("That game has no replay"));
                return;
            };
            record.started.get_or_insert(game.started);
            save::replay(&place, &place.store().settings, signed(record, game.name), Self::report);
        });
    }

    fn save_in_folder(&self, games: Vec<Entry>) {
        const CHOICE: &str = "format";
        let chooser = ask::chooser(self, &gettext("Save Replays in a Folder"), Files::Folder);
        let is_able =
            |format: &Format| games.iter().all(|game| format.check(game.setup.grid()).is_ok());
        let formats = save::REPLAY_FORMATS.into_iter().filter(is_able);
        let named: Vec<(String, String)> = formats
            .map(|format| (format.to_string(), files::format_with_extension(format)))
            .collect();
        let options: Vec<(&str, &str)> =
            named.iter().map(|(id, name)| (id.as_str(), name.as_str())).collect();
        chooser.set_accept_label(Some(&gettext("_Save")));
        chooser.add_choice(CHOICE, gettext("Format"), &options);
        chooser.set_choice(CHOICE, &Format::Json.to_string());
        ask::show_chooser(&chooser, self, move |place, chooser, mut paths| {
            let format = chooser.choice(CHOICE).and_then(|id| id.parse().ok());
            place.write_unless_taken(
                games.clone(),
                paths.remove(0),
                format.unwrap_or(Format::Json),
            );
        });
    }

    /// A chooser of folders asks about no file, so any that would be replaced is asked about here.
    fn write_unless_taken(&self, mut games: Vec<Entry>, folder: PathBuf, format: Format) {
        // The player's name is a part of the file's.
        for game in games.iter_mut().filter(|game| game.name.is_empty() && !game.is_imported()) {
            game.name = settings::player_name(&self.store().settings);
        }
        let place = self.downgrade();
        glib::spawn_future_local(async move {
            let counted = gio::spawn_blocking(move || {
                let paths = games.iter().map(|game| folder.join(replay_name(game, format)));
                let taken = paths.filter(|path| path.symlink_metadata().is_ok()).count();
                (taken, games, OutputFile::Folder(folder, format))
            });
            let Ok((taken, games, target)) = counted.await else { return };
            let Some(place) = place.upgrade() else { return };
            let write = move |place: &Self| {
                let store = place.store().clone();
                let (games, target) = (games.clone(), target.clone());
                place.run(async move { Some(export_report(&store, games, target).await) });
            };
            if taken == 0 {
                write(&place);
                return;
            }
            let heading = ngettext_f("Replace {n} File?", "Replace {n} Files?", taken, &[]);
            let dialog = ask::confirm(&place, &heading, &gettext("_Replace"), write);
            dialog.set_body(&gettext("Some of these games have been saved in this folder before."));
            dialog.set_response_appearance("confirm", adw::ResponseAppearance::Destructive);
            dialog.present();
        });
    }
}

async fn export_report(store: &Store, games: Vec<Entry>, target: OutputFile) -> String {
    let mut exported = 0;
    let mut errors = Vec::new();
    for game in games {
        match export_game(store, game, target.clone()).await {
            Ok(_) => exported += 1,
            Err(error) => errors.push(error),
        }
    }
    let mut lines = Vec::new();
    if exported > 0 {
        lines.push(ngettext_f("Saved {n} replay", "Saved {n} replays", exported, &[]));
    }
    outcome(lines, &errors)
}
