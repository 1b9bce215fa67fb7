//! Saving a game or a position as a file.

use flagstone_engine::formats::{Content, Format};
use flagstone_engine::play::{Record, Round};
use gtk::{gio, prelude::*};

use super::ask::{self, Files};
use super::weak::Weakly;
use crate::files::{replay_name, signed, write_later};
use crate::jobs::guarded;
use crate::present::{gettext, printable};
use crate::store::{Entry, settings};

pub fn title() -> String {
    gettext("Save as .flagstone, .evf, .rawvf, .mbf, .board or .txt")
}

/// Asks for a file, and has `tell` say what came of it.
pub fn replay<W: IsA<gtk::Window>>(
    window: &W,
    settings: &gio::Settings,
    record: Record,
    tell: fn(&W, &str),
) {
    let record = signed(record, settings::player_name(settings));
    let name = move || {
        let round = Round::new(record).ok()?;
        let game = Entry::new(&round, None, round.record().player.clone().unwrap_or_default());
        Some((replay_name(&game, Format::Json), round.into_record()))
    };
    window.after(gio::spawn_blocking(move || guarded(name)?), move |window, named| {
        let Ok(Some((name, record))) = named else { return };
        content(window, &title(), &name, Content::Replay(record), tell);
    });
}

/// As [`replay`], for anything that has a name to suggest.
pub fn content<W: IsA<gtk::Window>>(
    window: &W,
    title: &str,
    name: &str,
    content: Content,
    tell: fn(&W, &str),
) {
    ask::files(window, title, Files::New(name), move |window, mut paths| {
        window.after(write_later(paths.remove(0), content.clone()), move |window, written| {
            tell(
                window,
                &written
                    .map_or_else(|error| printable(&format!("{error:#}")), |()| gettext("Saved")),
            );
        });
    });
}
