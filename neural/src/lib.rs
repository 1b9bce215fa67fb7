//! A convolutional network that plays from the visible board. `docs/neural.md` is its model card.
//!
//! Nothing here calls the engine's solver or logic, so the cells that it opens rest on belief, never
//! on proof. Only the mines in a large board's `finished` ground are found by counting.

mod attention;
mod finished;
mod network;
mod plane;
mod player;
mod sheet;

pub use plane::Plane;
pub use player::{Beliefs, Decision, NeuralPlayer};
