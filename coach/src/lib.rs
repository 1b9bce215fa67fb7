//! What to tell a player of Minesweeper: hints, reviews, drills and weaknesses.

pub mod analysis;
pub mod daily;
pub mod draft;
pub mod drill;
pub mod hint;
pub mod review;
pub mod study;
pub mod verdict;
