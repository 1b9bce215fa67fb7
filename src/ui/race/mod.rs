//! The window's views of a race.

mod bars;
mod page;

pub use bars::RaceBars;
pub use page::{RacePage, RaceRequest};
