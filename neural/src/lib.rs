//! A convolutional network that plays from the visible board. `docs/neural.md` is its model card.
//!
//! Nothing here calls the engine's solver or logic, so what it finds is belief, never proof.

mod attention;
mod finished;
mod network;
mod plane;
mod player;
mod sheet;

pub use plane::Plane;
pub use player::{Beliefs, Decision, NeuralPlayer};
