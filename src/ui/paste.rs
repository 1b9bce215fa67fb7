//! Taking in whatever is pasted, dropped or opened, and asking where it can be read in two ways.

use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use anyhow::{Error, anyhow};
use flagstone_engine::formats::{self, Content, FileError};
use flagstone_engine::notation::{Given, NotationError};
use flagstone_engine::play::MAX_RECORD_BYTES;
use flagstone_engine::rules::{Shape, Tile};
use gtk::glib::{self, Priority};
use gtk::{gdk, gio};

use super::weak::Weakly;
use crate::disk;
use crate::jobs::guarded;
use crate::present::{files, gettext, gettext_f, names, printable};

#[derive(Clone)]
pub enum Offered {
    /// At least one.
    Files(Vec<PathBuf>),
    /// The address of a file that has no path on this computer.
    Unreachable(String),
    Text(String),
}

impl Offered {
    /// What a drop or the clipboard holds: a list of files, or a text.
    async fn of(value: glib::Value) -> Self {
        let Ok(list) = value.get::<gdk::FileList>() else {
            return Self::Text(value.get().unwrap_or_default());
        };
        let addresses = list.files().iter().map(|file| file.uri().to_string()).collect();
        // Asking about a file on a network share waits for the network.
        let offered = gio::spawn_blocking(move || Self::of_addresses(addresses)).await;
        offered.unwrap_or(Self::Text(String::new()))
    }

    fn of_addresses(addresses: Vec<String>) -> Self {
        let mut paths = Vec::new();
        for address in &addresses {
            let file = gio::File::for_uri(address);
            // A link that is dragged from a browser comes as a file too.
            if file.has_uri_scheme("http") || file.has_uri_scheme("https") {
                continue;
            }
            // A mounted share has a path, though its files are not native. For an address that it
            // does not know, an older GLib makes one up.
            match file.path() {
                Some(path) if file.is_native() || file.query_exists(gio::Cancellable::NONE) => {
                    paths.push(path)
                }
                _ => return Self::Unreachable(address.clone()),
            }
        }
        if paths.is_empty() { Self::Text(addresses.join("\n")) } else { Self::Files(paths) }
    }
}

/// It takes a drag that offers only a move too, but never moves anything.
pub fn drop_target(dropped: impl Fn(Offered) + 'static) -> gtk::DropTargetAsync {
    let formats = gdk::ContentFormats::builder()
        .add_type(gdk::FileList::static_type())
        .add_type(String::static_type())
        .build();
    let actions = gdk::DragAction::COPY | gdk::DragAction::MOVE | gdk::DragAction::LINK;
    let (target, dropped) = (gtk::DropTargetAsync::new(Some(formats), actions), Rc::new(dropped));
    target.connect_drop(move |_, drop, _, _| {
        let (drop, dropped) = (drop.clone(), dropped.clone());
        glib::spawn_future_local(async move {
            let files = gdk::FileList::static_type();
            let kind = if drop.formats().contains_type(files) { files } else { glib::Type::STRING };
            let value = drop.read_value_future(kind, Priority::DEFAULT).await;
            finish_without_moving(&drop);
            if let Ok(value) = value {
                dropped(Offered::of(value).await);
            }
        });
        true
    });
    target
}

/// After a move the source would delete what it gave. So unless a copy is on offer, it is told that
/// nothing was taken.
fn finish_without_moving(drop: &gdk::Drop) {
    let action = drop.actions() & gdk::DragAction::COPY;
    // Under X11, GTK's sources go by the last status, whatever the drop finishes with.
    drop.status(action, action);
    drop.finish(action);
}

/// With nothing of use on it, the text is empty.
pub async fn clipboard(clipboard: gdk::Clipboard) -> Offered {
    let files = gdk::FileList::static_type();
    if clipboard.formats().contains_type(files)
        && let Ok(value) = clipboard.read_value_future(files, Priority::DEFAULT).await
    {
        return Offered::of(value).await;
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
                .map(|()| formats::read(text.as_bytes(), "", given.clone()))
                .map_err(Error::from),
            Offered::Files(paths) => disk::read_bytes(&paths[0], MAX_RECORD_BYTES)
                .map(|bytes| formats::read(&bytes, &paths[0].to_string_lossy(), given.clone()))
                .map_err(Error::from),
            Offered::Unreachable(address) => Err(anyhow!(gettext_f(
                "Copy “{file}” to this computer first. It cannot be read where it is.",
                &[("file", &gio::File::for_uri(address).basename().unwrap_or_default().display())]
            ))),
        };
        (offered, given, read)
    };
    window.after(gio::spawn_blocking(move || guarded(work)), move |window, result| {
        let Ok(Some((offered, given, read))) = result else { return };
        let answers = read.as_ref().ok().and_then(|read| question(read.as_ref().err()?, &given));
        let Some((heading, answers)) = answers else {
            return done(
                window,
                read.and_then(|read| read.map_err(|error| fault(&offered, error)))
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

fn fault(offered: &Offered, error: FileError) -> Error {
    match (offered, &error) {
        (Offered::Files(paths), _) => crate::files::format_error(&paths[0], error).into(),
        (_, FileError::Empty) => anyhow!(gettext("There is no text to paste")),
        _ => anyhow!(gettext_f(
            "The text cannot be read: {cause}",
            &[("cause", &files::error(&error))]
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
