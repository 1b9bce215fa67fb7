//! What an import has brought.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// Those that were new.
    pub games: usize,
    /// Replays whose games were there already: those that now count as the player's, and the rest.
    pub claimed: usize,
    pub known: usize,
    /// Other games' scores, and ranks that were restored without a new game.
    pub scores: usize,
    /// Answers to drills.
    pub drills: usize,
    /// What was left out of files that were otherwise read.
    pub notes: Vec<String>,
}

impl std::ops::AddAssign for Added {
    fn add_assign(&mut self, more: Self) {
        (self.games, self.scores) = (self.games + more.games, self.scores + more.scores);
        (self.claimed, self.known) = (self.claimed + more.claimed, self.known + more.known);
        self.drills += more.drills;
        self.notes.extend(more.notes);
    }
}
