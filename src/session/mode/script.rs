//! A script's game, which gives the same output whatever the player's preferences and saves.

use super::{Keeping, Rules};

pub struct Script;

impl Rules for Script {
    fn keeping(&self) -> Keeping {
        Keeping::History
    }

    fn follows_preferences(&self) -> bool {
        false
    }
}
