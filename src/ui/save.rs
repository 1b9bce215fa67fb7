//! Saving a game or a position as a file.

use flagstone_engine::formats::{Content, Format};
use flagstone_engine::play::{Record, Round};
use gtk::{gio, glib, prelude::*};

use super::ask::{self, Files};
use crate::files::{replay_name, signed, write_later};
use crate::jobs::guarded;
use crate::present::{gettext, printable};
use crate::store::{Entry, settings};

pub fn title() -> String {
    gettext("Save as .flagstone, .evf, .rawvf, .mbf, .board or .txt")
}

/// Asks for a file to save a game in, and has `report` say what came of it.
pub fn replay<W: IsA<gtk::Widget>>(
    window: &W,
    settings: &gio::Settings,
    record: Record,
    report: fn(&W, &str),
) {
    let record = signed(record, settings::player_name(settings));
    let named = gio::spawn_blocking(move || guarded(|| with_file_name(record)).flatten());
    let window = window.downgrade();
    glib::spawn_future_local(async move {
        if let Ok(Some((record, name))) = named.await
            && let Some(window) = window.upgrade()
        {
            content(&window, &title(), &name, Content::Replay(record), report);
        }
    });
}

/// Plays a record through, since the name to suggest for its file holds its figures.
fn with_file_name(record: Record) -> Option<(Record, String)> {
    let round = Round::new(record).ok()?;
    let game = Entry::new(&round, None, round.record().player.clone().unwrap_or_default());
    Some((round.into_record(), replay_name(&game, Format::Json)))
}

/// Does what [`replay`] does, for anything that has a name to suggest.
pub fn content<W: IsA<gtk::Widget>>(
    window: &W,
    title: &str,
    name: &str,
    content: Content,
    report: fn(&W, &str),
) {
    ask::files(window, title, Files::New(name), move |window, mut paths| {
        let written = write_later(paths.remove(0), content.clone());
        let window = window.downgrade();
        glib::spawn_future_local(async move {
            let outcome = match written.await {
                Ok(()) => gettext("Saved"),
                Err(error) => printable(&format!("{error:#}")),
            };
            if let Some(window) = window.upgrade() {
                report(&window, &outcome);
            }
        });
    });
}
