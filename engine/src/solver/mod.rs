//! Exact analysis of a position, and the players built on it.
//!
//! All of it sees only a [`Position`](crate::rules::Position). The steps of an analysis are
//! `knowledge` (single numbers) → `clues` → `groups` → `diagram` → `count`; `overlap`, a
//! person's logic, `bounds` and `estimate` take over past the work budget.
//! `docs/solver.md` has the method.

mod analysis;
mod bounds;
mod budget;
mod clues;
mod coin_flips;
mod conflict;
mod count;
mod diagram;
mod endgame;
mod estimate;
mod fitted;
mod groups;
mod guess;
mod impossible;
mod knowledge;
mod layouts;
mod lookahead;
mod overlap;
mod player;
mod pocket;
mod reason;
mod redraw;
mod regions;
pub mod rollout;
mod signs;
mod threats;
mod tracker;
mod weight;
mod worth;

pub use analysis::{Analysis, analyse};
pub(crate) use analysis::{analyse_by_counting, is_quick};
pub use conflict::Conflict;
pub use guess::{best_move, first_move, winning_chances};
pub use impossible::Impossible;
pub use player::{Played, Policy, play_policy, play_with_luck};
pub use reason::{Edge, GuessReason};
pub use redraw::{any_layout, plant, redraw};
pub use tracker::Tracker;
pub use worth::worths;
