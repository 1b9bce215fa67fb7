//! Free play: a board of the player's choice, from a seed, a code or a file, or played again.

pub struct Free;

impl super::Rules for Free {}
