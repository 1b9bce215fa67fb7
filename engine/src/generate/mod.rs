//! Laying mines.

mod uniform;

pub use uniform::{Spare, uniform};
