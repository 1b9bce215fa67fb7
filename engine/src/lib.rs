#![doc = include_str!("../README.md")]
#![deny(missing_docs)]

mod api;
mod decode;

pub use api::*;

// The rest is public for Flagstone's own crates, and changes freely. docs/architecture.md has its layers.
#[doc(hidden)]
pub use decode::decode;
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod clicks;
#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod counters;
#[doc(hidden)]
pub mod drill;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod graded;
#[doc(hidden)]
pub mod logic;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod playback;
#[doc(hidden)]
pub mod proof;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod review;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod share;
#[doc(hidden)]
pub mod solver;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod work;
