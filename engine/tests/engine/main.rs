//! The engine's behaviour, through its public interface.

mod generate;
mod mouse;
mod round;
mod rules;
mod support;
