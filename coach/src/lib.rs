#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod analysis;
pub mod daily;
pub mod draft;
pub mod drill;
pub mod hint;
pub mod puzzle;
pub mod review;
pub mod study;
pub mod verdict;

pub use daily::Challenge;
pub use drill::{Drill, Subject, Topic};
pub use hint::{Hint, hint};
pub use review::{Cause, Evidence, Grade, GradedMove, Review, review};
pub use study::{Report, Study};
pub use verdict::Guess;
