//! The window's pages. The board lies at the bottom, every other [`Place`] is laid over it, and
//! Back takes the topmost away again.

mod navigator;
mod place;

pub use self::navigator::Navigator;
pub use self::place::{Place, PlaceAction, PlaceExt, PlaceImpl};
