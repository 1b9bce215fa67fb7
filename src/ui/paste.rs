//! Taking in whatever is pasted, dropped or opened, and asking where it can be read in two ways.

use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use anyhow::{Error, anyhow};
use flagstone_engine::notation::{Given, NotationError};
use flagstone_engine::play::MAX_RECORD_BYTES;
use flagstone_engine::replay::{self, Content, FileError};
use flagstone_engine::rules::{Shape, Tile};
use gtk::{gdk, gio};

use super::weak::Weakly;
use crate::disk;
use crate::jobs::guarded;
use crate::text::{files, gettext, gettext_f, names, printable};

#[derive(Clone)]
pub enum Offered {
    /// At least one.
    Files(Vec<PathBuf>),
    Text(String),
}

impl Offered {
    /// A link that is dragged from a browser comes as a file with no path.
    fn of(files: &gdk::FileList) -> Self {
        let paths = Vec::from_iter(
            files.files().iter().filter(|file| file.is_native()).filter_map(gio::File::path),
        );
        if paths.is_empty() {
            Self::Text(Vec::from_iter(files.files().iter().map(|file| file.uri())).join("\n"))
        } else {
            Self::Files(paths)
        }
    }
}

pub fn drop_target(dropped: impl Fn(Offered) + 'static) -> gtk::DropTarget {
    let target = gtk::DropTarget::new(gtk::glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gdk::FileList::static_type(), String::static_type()]);
    target.connect_drop(move |_, value, _, _| {
        let offered = value
            .get()
            .map(|files| Offered::of(&files))
            .or_else(|_| value.get().map(Offered::Text));
        offered.map(&dropped).is_ok()
    });
    target
}

/// With nothing of use on it, the text is empty.
pub async fn clipboard(clipboard: gdk::Clipboard) -> Offered {
    if clipboard.formats().contains_type(gdk::FileList::static_type()) {
        let files = clipboard
            .read_value_future(gdk::FileList::static_type(), gtk::glib::Priority::DEFAULT)
            .await;
        if let Some(files) = files.ok().and_then(|files| files.get().ok()) {
            return Offered::of(&files);
        }
    }
    Offered::Text(clipboard.read_text_future().await.ok().flatten().unwrap_or_default().into())
}

/// Gets what was read, or a sentence on why nothing was.
type Done<W> = Rc<dyn Fn(&W, Result<Content, String>)>;

/// Reads a text, or the first of some files, off the main loop.
pub fn read<W: IsA<gtk::Window>>(
    window: &W,
    offered: Offered,
    given: Given,
    done: impl Fn(&W, Result<Content, String>) + 'static,
) {
    read_again(window, offered, given, Rc::new(done));
}

fn read_again<W: IsA<gtk::Window>>(window: &W, offered: Offered, given: Given, done: Done<W>) {
    let work = move || {
        let read = match &offered {
            Offered::Text(text) => disk::check_size(text.as_bytes(), disk::MAX_TEXT)
                .map(|()| replay::read(text.as_bytes(), "", given.clone())),
            Offered::Files(paths) => disk::read_bytes(&paths[0], MAX_RECORD_BYTES)
                .map(|bytes| replay::read(&bytes, &paths[0].to_string_lossy(), given.clone())),
        };
        (offered, given, read)
    };
    window.after(gio::spawn_blocking(move || guarded(work)), move |window, result| {
        let Ok(Some((offered, given, read))) = result else { return };
        let answers = read.as_ref().ok().and_then(|read| question(read.as_ref().err()?, &given));
        let Some((heading, answers)) = answers else {
            return done(
                window,
                read.and_then(|read| read.map_err(|error| fault(&offered, &error)))
                    .map(|read| read.1)
                    .map_err(|error| printable(&format!("{error:#}"))),
            );
        };
        let dialog = adw::MessageDialog::new(Some(window), Some(&heading), None);
        dialog.add_response("close", &gettext("_Cancel"));
        for (id, (label, given)) in ["first", "second"].into_iter().zip(answers) {
            let (offered, done) = (offered.clone(), done.clone());
            let again = window.weakly(move |window| {
                read_again(window, offered.clone(), given.clone(), done.clone())
            });
            dialog.add_response(id, &label);
            dialog.connect_response(Some(id), move |_, _| again());
        }
        dialog.present();
    });
}

fn fault(offered: &Offered, error: &FileError) -> Error {
    match (offered, error) {
        (Offered::Files(paths), _) => crate::files::fault(&paths[0], error),
        (_, FileError::Empty) => anyhow!(gettext("There is no text to paste")),
        _ => anyhow!(gettext_f(
            "The text cannot be read: {cause}",
            &[("cause", &files::error(error))]
        )),
    }
}

/// What to ask, if that can settle an error, and what is given with each answer.
fn question(error: &FileError, given: &Given) -> Option<(String, [(String, Given); 2])> {
    let shape = |shape| (names::shape(shape), Given { shape: Some(shape), ..given.clone() });
    match *error {
        FileError::Notation(NotationError::Either { symbol }) => {
            let means = |tile| Given {
                symbols: [&given.symbols[..], &[(symbol, tile)]].concat(),
                ..given.clone()
            };
            let answers = [
                (gettext("A _Zero"), means(Tile::Open(0))),
                (gettext("A C_overed Cell"), means(Tile::Covered)),
            ];
            Some((gettext_f("What Does “{symbol}” Stand For?", &[("symbol", &symbol)]), answers))
        }
        _ if given.shape.is_some() => None,
        FileError::Notation(NotationError::Ambiguous { .. }) => {
            Some((gettext("Which Grid Is It?"), [Shape::Square, Shape::Cube].map(shape)))
        }
        FileError::Notation(NotationError::StatedGrid {
            shape: stated @ (Shape::Hex | Shape::Cube),
            ..
        }) => Some((gettext("Which Grid Is It?"), [Shape::Square, stated].map(shape))),
        _ => None,
    }
}
