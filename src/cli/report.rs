//! Failures that do not stop a command.

use anyhow::{Error, Result};
use gtk::glib;

use crate::store::{Store, StoreError};
use crate::terminal::complain;

/// Runs a command's work on the store to its end, and reports the errors on the way.
pub fn with_library<T>(job: impl AsyncFnOnce(&Store) -> T) -> Result<T> {
    let (store, mut errors) = Store::open()?;
    store.recover();
    let result = glib::MainContext::default().block_on(job(&store));
    store.close();

    let mut told: Vec<StoreError> = std::iter::from_fn(|| errors.try_recv().ok()).collect();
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
