//! The engine's behaviour, through its public interface.

mod generate;
mod luck;
mod mouse;
mod notation;
mod round;
mod rules;
mod support;
