//! Reading on in a history that has just been set aside, so that an export gives all that is whole.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::Connection;

use super::pages::Pages;
use super::salvage::salvage;
use crate::store::error::Result;
use crate::store::history::History;
use crate::store::history::schema::Schemas;
use crate::store::scores::tables::Tables;

/// The file that was salvaged last, with what it gave. Its clones share that.
#[derive(Clone, Default)]
pub struct Remains(Arc<Mutex<Option<(PathBuf, Connection)>>>);

impl Remains {
    /// Runs a job on what is left of the file that `history` has set aside. Returns `None` if it has
    /// set none aside, or if that fails too.
    pub fn read<T>(
        &self,
        history: &History,
        job: impl FnOnce(&Connection) -> Result<T>,
    ) -> Option<T> {
        let path = history.last_set_aside()?;
        let mut salvaged = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if salvaged.as_ref().is_none_or(|(earlier, _)| earlier != path) {
            let pages = Pages::open(path).ok()?;
            let (db, _) = salvage(pages, Schemas::released(), &Tables::default()).ok()?;
            *salvaged = Some((path.to_owned(), db));
        }
        job(&salvaged.as_ref()?.1).ok()
    }
}
