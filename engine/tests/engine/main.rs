//! The engine's behaviour, through its public interface.

mod cancelling;
mod generate;
mod mouse;
mod notation;
mod playback;
mod round;
mod rules;
mod support;
