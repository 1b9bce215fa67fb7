//! The file chooser that offers formats.
//!
//! Each format is one of the chooser's filters. Unlike a choice, a filter tells when it changes, so
//! in GTK's own chooser the name's extension follows it at once. A portal's chooser is another
//! program's window, which tells the filter only with its answer. The name is corrected then.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use adw::prelude::*;
use flagstone_engine::formats::Format;
use gtk::{gio, glib};

use crate::present::{files, gettext};
use crate::ui::ask::{self, Files};

#[derive(Clone)]
pub struct SaveRequest {
    pub title: String,
    /// The name to suggest. It is given the first format's extension.
    pub name: PathBuf,
    /// There is at least one.
    pub formats: Vec<Format>,
}

type ChosenHandler<W> = Rc<dyn Fn(&W, PathBuf)>;

/// `chosen` gets a path whose extension names a format. If a file is there, the player has agreed
/// to replace it.
pub fn ask<W: IsA<gtk::Widget>>(
    parent: &W,
    request: SaveRequest,
    chosen: impl Fn(&W, PathBuf) + 'static,
) {
    let format = request.formats[0];
    show(parent, request, format, Rc::new(chosen));
}

fn show<W: IsA<gtk::Widget>>(
    parent: &W,
    request: SaveRequest,
    format: Format,
    chosen: ChosenHandler<W>,
) {
    let name = with_extension(&request.name, format);
    let chooser = ask::chooser(parent, &request.title, Files::New(&name.to_string_lossy()));
    for &offered in &request.formats {
        let filter = filter(offered);
        chooser.add_filter(&filter);
        if offered == format {
            chooser.set_filter(&filter);
        }
    }
    // This is the format whose extension was last put in the name for the player.
    let suggested = Rc::new(Cell::new(format));
    let formats = request.formats.clone();
    let latest = suggested.clone();
    ask::show_chooser(&chooser, parent, move |parent, chooser, mut paths| {
        let answer = paths.remove(0);
        let format = format_of(chooser.upcast_ref(), &request.formats).unwrap_or(latest.get());
        let path = corrected(&answer, latest.get(), format);
        if path == answer {
            chosen(parent, path);
        } else if path.starts_with(glib::user_runtime_dir().join("doc")) {
            // A sandbox may write only the very file that the portal has handed to it.
            let name = path.file_name().unwrap_or_default().into();
            show(parent, SaveRequest { name, ..request.clone() }, format, chosen.clone());
        } else {
            glib::spawn_future_local(confirm_if_taken(parent.downgrade(), path, chosen.clone()));
        }
    });
    if let Some(dialog) = own_dialog() {
        follow_filter(&dialog, formats, suggested);
    }
}

fn filter(format: Format) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(&files::format_with_extension(format)));
    for extension in format.extensions() {
        filter.add_pattern(&format!("*.{extension}"));
    }
    filter
}

/// A portal answers with a copy of the filter, so it is known by its name.
fn format_of(chooser: &gtk::FileChooser, formats: &[Format]) -> Option<Format> {
    let name = chooser.filter()?.name()?;
    formats.iter().copied().find(|&format| files::format_with_extension(format) == name)
}

/// The dialog that GTK shows where there is no portal. The native chooser passes on none of its
/// signals.
fn own_dialog() -> Option<gtk::FileChooser> {
    let shown = gtk::Window::list_toplevels().into_iter().filter(WidgetExt::is_visible);
    shown.map(|window| window.dynamic_cast()).find_map(Result::ok)
}

fn follow_filter(dialog: &gtk::FileChooser, formats: Vec<Format>, suggested: Rc<Cell<Format>>) {
    dialog.connect_filter_notify(move |dialog| {
        let Some(format) = format_of(dialog, &formats) else { return };
        if suggested.replace(format) != format
            && let Some(name) = dialog.current_name()
            && !name.is_empty()
        {
            dialog.set_current_name(&with_extension(Path::new(&name), format).to_string_lossy());
        }
    });
}

/// The chooser has asked about replacing a file only under the name that it was given.
async fn confirm_if_taken<W: IsA<gtk::Widget>>(
    parent: glib::WeakRef<W>,
    path: PathBuf,
    chosen: ChosenHandler<W>,
) {
    let target = path.clone();
    let is_taken = gio::spawn_blocking(move || target.symlink_metadata().is_ok()).await;
    let Some(parent) = parent.upgrade() else { return };
    if is_taken.unwrap_or(true) {
        let reason = gettext("A file of that name is already in this folder.");
        ask::to_replace(&parent, &path.clone(), &reason, move |parent| {
            chosen(parent, path.clone());
        });
    } else {
        chosen(&parent, path);
    }
}

/// An extension that the player has typed wins over the chosen format.
fn corrected(answer: &Path, suggested: Format, chosen: Format) -> PathBuf {
    match Format::from_name(&answer.to_string_lossy()) {
        Some(typed) if typed != suggested || typed == chosen => answer.to_owned(),
        _ => with_extension(answer, chosen),
    }
}

/// Only a known extension is replaced, since a name may have a dot of its own, as in a time.
fn with_extension(path: &Path, format: Format) -> PathBuf {
    let extension = format.extensions()[0];
    if Format::from_name(&path.to_string_lossy()).is_some() {
        return path.with_extension(extension);
    }
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_follows_the_format_unless_another_was_typed() {
        for (answer, chosen, expected) in [
            ("a.flagstone", Format::Json, "a.flagstone"),
            ("a.json", Format::Json, "a.json"),
            ("a.flagstone", Format::Evf, "a.evf"),
            ("a.RAWVF", Format::Evf, "a.RAWVF"),
            ("a.mbf", Format::Json, "a.mbf"),
            ("best", Format::Evf, "best.evf"),
            ("expert_61.250s", Format::Json, "expert_61.250s.flagstone"),
        ] {
            assert_eq!(corrected(Path::new(answer), Format::Json, chosen), Path::new(expected));
        }
    }
}
