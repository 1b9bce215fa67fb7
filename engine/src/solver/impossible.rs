//! The one way in which solving a position can fail.

use crate::Error;

/// No layout fits a position. Unlike [`Error`] it has no size, so the inner loops return it freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("no layout of mines fits these numbers and this mine count")]
pub struct Impossible;

impl From<Impossible> for Error {
    fn from(_: Impossible) -> Self {
        Self::Impossible
    }
}
