//! Asking the player for a confirmation or for files.

use std::cell::Cell;
use std::path::PathBuf;

use adw::prelude::*;
use gtk::gio;

use super::weak::Weakly;
use crate::present::gettext;

/// A question with Cancel and one other answer, `confirm`, which runs `confirmed`.
pub fn confirm<W: IsA<gtk::Window>>(
    window: &W,
    heading: &str,
    answer: &str,
    confirmed: impl Fn(&W) + 'static,
) -> adw::MessageDialog {
    let dialog = adw::MessageDialog::new(Some(window), Some(heading), None);
    dialog.add_responses(&[("cancel", &gettext("_Cancel")), ("confirm", answer)]);
    dialog.set_close_response("cancel");
    let confirm = window.weakly(confirmed);
    dialog.connect_response(Some("confirm"), move |_, _| confirm());
    dialog
}

#[derive(Clone, Copy)]
pub enum Files<'a> {
    One,
    Several,
    Folder,
    /// One to write, with a name to suggest.
    New(&'a str),
}

/// `chosen` gets at least one path, and does not run if the player cancels.
pub fn files<W: IsA<gtk::Window>>(
    window: &W,
    title: &str,
    wanted: Files,
    chosen: impl Fn(&W, Vec<PathBuf>) + 'static,
) {
    let chooser =
        gtk::FileChooserNative::builder().title(title).transient_for(window).modal(true).build();
    match wanted {
        Files::One => {}
        Files::Several => chooser.set_select_multiple(true),
        Files::Folder => chooser.set_action(gtk::FileChooserAction::SelectFolder),
        Files::New(name) => {
            chooser.set_action(gtk::FileChooserAction::Save);
            chooser.set_current_name(name);
        }
    }
    // GTK does not keep a native dialog alive, so it holds itself until it is answered.
    let (alive, chosen) = (Cell::new(Some(chooser.clone())), window.weakly_with(chosen));
    chooser.connect_response(move |chooser, response| {
        alive.take();
        if response == gtk::ResponseType::Accept {
            let files = chooser.files();
            let paths: Vec<_> =
                files.iter::<gio::File>().filter_map(|file| file.ok()?.path()).collect();
            if !paths.is_empty() {
                chosen(paths);
            }
        }
    });
    chooser.show();
}
