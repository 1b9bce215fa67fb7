//! The engine's behaviour, through its public interface.

mod cancelling;
mod generate;
mod library;
mod luck;
mod mouse;
mod notation;
mod origin;
mod playback;
mod round;
mod rules;
mod support;
