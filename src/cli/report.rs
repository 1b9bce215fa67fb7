//! Failures that do not stop a command.

use anyhow::{Error, Result};
use gtk::glib;

use crate::store::{Library, Trouble};
use crate::terminal::complain;

/// Runs a command's work on the library to its end, and reports the troubles on the way.
pub fn with_library<T>(job: impl AsyncFnOnce(&Library) -> T) -> Result<T> {
    let (library, mut troubles) = Library::open()?;
    library.recover();
    let result = glib::MainContext::default().block_on(job(&library));
    library.close();
    gtk::gio::Settings::sync();
    let mut told: Vec<Trouble> = std::iter::from_fn(|| troubles.try_recv().ok()).collect();
    told.dedup();
    told.iter().for_each(|trouble| complain(&trouble.to_string()));
    Ok(result)
}

/// Ends a batch of files. Each failure gets a line, and the last is the command's own error.
pub fn failures(mut errors: Vec<Error>) -> Result<()> {
    let last = errors.pop();
    errors.iter().for_each(|error| complain(&format!("{error:#}")));
    last.map_or(Ok(()), Err)
}
