//! The neural player.
